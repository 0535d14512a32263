//! Makes sure that a program under test, every process that it starts, and its temporary folder do
//! not outlive `nrooks`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::TempDir;

use super::limits::MemoryWatch;
use super::orphans;

/// The child process to kill and the temporary folder to delete when `nrooks` exits. The Ctrl-C
/// handler must reach both, so they are kept in a static and not in `ProcessTree` and `Scratch`.
struct Running {
    child: Option<Child>,
    folder: Option<TempDir>,
}

fn running() -> MutexGuard<'static, Running> {
    static RUNNING: Mutex<Running> = Mutex::new(Running { child: None, folder: None });
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        orphans::adopt();
        // The program runs in its own process group, which does not get the terminal's Ctrl-C, so
        // we must kill it ourselves.
        _ = ctrlc::set_handler(|| {
            let mut running = running();
            kill(running.child.take());
            running.folder = None;
            std::process::exit(130);
        });
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder that is deleted when this value is dropped. Only one may exist at a time.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut running = running();
        let folder = TempDir::with_prefix("nrooks-")?;
        // Tools name files by their canonical paths, so we use the same form. On Windows we do not,
        // because few tools there accept a canonical path.
        let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().into() };
        running.folder = Some(folder);
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        running().folder = None;
    }
}

/// A running program and every process that it starts. Dropping this value kills them all. Only one
/// may exist at a time.
pub struct ProcessTree {
    pub memory: MemoryWatch,
}

impl ProcessTree {
    /// Starts `command`, in a process group of its own on Unix. It takes `command` by value, so
    /// that our copies of its pipes close.
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        running.child = Some(command.spawn()?);
        Ok(Self { memory: MemoryWatch::start() })
    }

    /// The exit status of the process that we started, or `None` if it is still running. Its
    /// descendants are not considered.
    #[expect(
        clippy::unused_self,
        reason = "holding a `ProcessTree` is what shows that one is running"
    )]
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        running().child.as_mut().map_or(Ok(None), Child::try_wait)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let mut running = running();
        kill(running.child.take());
    }
}

fn kill(child: Option<Child>) {
    let Some(mut child) = child else { return };
    // Errors are ignored below, because each call fails only if its target is already gone.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    // Windows has no process groups to kill, so `taskkill` kills the tree. Otherwise a process that
    // the program started would hold the pipes open.
    if cfg!(windows) && matches!(child.try_wait(), Ok(None)) {
        _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
    }
    _ = child.kill();
    _ = child.wait();
    orphans::kill();
}

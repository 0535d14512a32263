//! A program and all that it starts, none of which outlives its run or this command.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The program that is running. The signal handler must reach it, so it cannot be in `Family`.
static RUNNING: Mutex<Option<Child>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills them all when it is dropped. There is one at a time.
pub struct Family(());

impl Family {
    /// Consumes `command`, so that our copies of its pipes close.
    pub fn start(mut command: Command) -> io::Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(|| {
            orphans::adopt();
            // A process group of its own does not get the terminal's Ctrl-C.
            _ = ctrlc::set_handler(|| {
                let mut running = running();
                kill(running.take());
                std::process::exit(130);
            });
        });
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        *running = Some(command.spawn()?);
        Ok(Self(()))
    }

    /// How the program itself ended, if it has.
    #[expect(clippy::unused_self, reason = "holding a `Family` is what shows that one is running")]
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        running().as_mut().map_or(Ok(None), Child::try_wait)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let mut running = running();
        kill(running.take());
    }
}

fn kill(child: Option<Child>) {
    let Some(mut child) = child else { return };
    // Each of these fails only if its target is gone already.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    _ = child.kill();
    _ = child.wait();
    orphans::kill();
}

/// Processes that left the group, as `setsid` and `timeout` do.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Makes them our children when their parent dies.
    pub fn adopt() {
        _ = process::set_child_subreaper(Some(process::getpid()));
    }

    pub fn kill() {
        // Waiting fails when there is no child, which is the usual case and spares the search.
        while process::wait(WaitOptions::NOHANG).is_ok() {
            let killed: Vec<Pid> = children()
                .filter(|&child| process::kill_process(child, Signal::KILL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            for child in killed {
                _ = process::waitpid(Some(child), WaitOptions::empty());
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let ours = format!("\nPPid:\t{}\n", std::process::id());
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            fs::read_to_string(entry.path().join("status")).ok()?.contains(&ours).then_some(pid)
        })
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    pub fn adopt() {}
    pub fn kill() {}
}

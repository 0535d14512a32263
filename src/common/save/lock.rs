//! A lock that lets only one writer at a time replace a file.
//!
//! The lock cannot be on the file itself, because a rename replaces that file while the lock is
//! held. So the lock is on a hidden file in the same folder, and the lock's holder removes the
//! hidden file when done. The system frees the lock of a process that is killed, so a hidden file
//! that is left behind blocks nobody.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use same_file::Handle;

use super::target::target;

/// How long a process sleeps between attempts to lock a file that it wants to replace. The process
/// polls, because Python could not respond to Ctrl-C during a blocking call.
const PATIENCE: Duration = Duration::from_millis(5);

/// An exclusive lock that a process holds while it replaces a file. Dropping this value releases
/// the lock.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for the lock on the file at `path`, and calls `waiting` before each sleep.
    ///
    /// # Errors
    ///
    /// Fails if the lock file cannot be created in the file's folder, or if `waiting` fails.
    pub fn wait_for(path: &Path, mut waiting: impl FnMut() -> io::Result<()>) -> io::Result<Self> {
        loop {
            if let Some(lock) = Self::if_free(path)? {
                return Ok(lock);
            }
            waiting()?;
            thread::sleep(PATIENCE);
        }
    }

    /// Takes the lock on the file at `path` without waiting. Returns `None` if another writer holds
    /// the lock.
    ///
    /// # Errors
    ///
    /// Fails if the lock file cannot be created in the file's folder.
    pub fn if_free(path: &Path) -> io::Result<Option<Self>> {
        let path = lock_path(&target(path)?);
        // Another user may have left a lock file that this process cannot write to. Opening that
        // file for reading is enough to lock it.
        let created = File::options().create(true).read(true).append(true).open(&path);
        let file = created.or_else(|error| File::open(&path).map_err(|_| error))?;
        // A file system without locks gives a different error, which is ignored. On such a system a
        // writer still notices another writer's change, and refuses to replace the file.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The previous holder may have removed the lock file since it was opened above. A lock on a
        // removed file keeps nobody out.
        let held = Handle::from_file(file)?;
        let is_current = Handle::from_path(&path).is_ok_and(|current| current == held);
        Ok(is_current.then(|| Self { path, _held: held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

fn lock_path(target: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend(target.file_name());
    name.push(".writing");
    target.with_file_name(name)
}

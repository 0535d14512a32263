//! One writer at a time for a file.
//!
//! The lock cannot be on the file itself, since that is replaced by a rename while the lock is held.
//! It is on a hidden file beside it, which its holder removes. The system frees the lock of a
//! process that is killed, so a hidden file that is left over stops nobody.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use same_file::Handle;

use super::target::target;

/// How long a writer sleeps between tries. A call that blocks could not answer Ctrl-C in Python.
const PATIENCE: Duration = Duration::from_millis(5);

/// The right to replace a file, until this is dropped.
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
    /// If no file can be made beside it, or `waiting` fails.
    pub fn wait_for(path: &Path, mut waiting: impl FnMut() -> io::Result<()>) -> io::Result<Self> {
        loop {
            if let Some(lock) = Self::if_free(path)? {
                return Ok(lock);
            }
            waiting()?;
            thread::sleep(PATIENCE);
        }
    }

    /// `None` if another writer has it.
    ///
    /// # Errors
    ///
    /// If no file can be made beside it.
    pub fn if_free(path: &Path) -> io::Result<Option<Self>> {
        let path = lock_path(&target(path)?);
        // Another user may have left one that we cannot write to, and reading is enough to lock it.
        let created = File::options().create(true).read(true).append(true).open(&path);
        let file = created.or_else(|error| File::open(&path).map_err(|_| error))?;
        // A file system with no locks gives another error. There a change is still seen, and refused.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder may have removed this file since we opened it, and then it locks nothing.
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

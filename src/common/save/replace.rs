//! Puts a new file in the place of an old one, in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::kinds::check_no_workbook;
use super::target::{is_descriptor, target};

/// Replaces the file at `path` in one step, unless it is read-only or a workbook.
///
/// On Linux the new file has no name until it is complete, so not even a signal leaves it behind.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = replaceable(path)? else { return overwrite(path, write) };
    let mut new = AtomicWriteFile::open(&target)?;
    write(&mut new)?;
    new.commit()
}

/// Where a new file for `path` is to go, or `None` if that is a device, a pipe or a descriptor.
pub(super) fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    let target = target(path)?;
    check_no_workbook(&target)?;
    if let Ok(old) = fs::metadata(&target) {
        if !old.is_file() || is_descriptor(&target) {
            return Ok(None);
        }
        // A rename asks only the folder for permission.
        File::options().append(true).open(&target)?;
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
    }
    Ok(Some(target))
}

/// Writes into the file itself. One that a shell opened, as `/dev/stdout` is, keeps what it has.
pub fn overwrite(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = target(path)?;
    let is_ours =
        |number| fs::canonicalize("/dev/fd").is_ok_and(|ours| target == ours.join(number));
    if is_ours("1") {
        write(&mut io::stdout().lock())
    } else if is_ours("2") {
        write(&mut io::stderr().lock())
    } else if is_descriptor(&target) {
        write(&mut File::options().append(true).open(&target)?)
    } else {
        write(&mut File::create(&target)?)
    }
}

//! Puts a new file in the place of an old one, in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::kinds::check_no_workbook;
use super::target::{is_descriptor, target};

/// Replaces the file at `path` in one step, unless it is read-only or a workbook.
///
/// On Linux the new file has no name until it is complete, so no partial file is left behind even
/// if a signal kills the process.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = replaceable(path)? else { return overwrite(path, write) };
    let mut new = AtomicWriteFile::open(&target)?;
    write(&mut new)?;
    new.commit()
}

/// Returns the path of the file to replace, after following links. Returns `None` if `path` leads
/// to a device, a pipe or a file descriptor. Refuses a workbook or a read-only file.
pub(super) fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    let target = target(path)?;
    check_no_workbook(&target)?;
    if let Ok(old) = fs::metadata(&target) {
        if !old.is_file() || is_descriptor(&target) {
            return Ok(None);
        }
        // A rename needs only permission to write to the folder, so the file's own permissions are
        // checked here.
        File::options().append(true).open(&target)?;
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
    }
    Ok(Some(target))
}

/// Writes directly into the file at `path`, without replacing the file. If the path names an open
/// descriptor, as `/dev/stdout` does, the file's existing content is kept.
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

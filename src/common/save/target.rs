//! Finds the file that a path really leads to, through symbolic links and paths such as `/dev/fd/1`
//! that name a file descriptor.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Whether `path` leads to an existing regular file, which `replace` would exchange for a new file.
#[must_use]
pub fn would_replace(path: &Path) -> bool {
    target(path).is_ok_and(|target| target.is_file() && !is_descriptor(&target))
}

/// Whether two paths lead to the same regular file, or will do so once the file is written.
#[must_use]
pub fn is_same_file(paths: [&Path; 2]) -> bool {
    let [a, b] = paths.map(|path| fs::canonicalize(path).or_else(|_| target(path)).ok());
    a == b && a.is_some_and(|path| path.is_file() || !path.exists() && !is_descriptor(&path))
}

/// Follows symbolic links from `path`, and returns the final path, even if no file is there yet.
/// Stops early at a file descriptor, such as `/dev/fd/1`.
pub(super) fn target(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path = folder.join(link),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links go in a circle"))
}

pub(super) fn is_descriptor(path: &Path) -> bool {
    let is_listing = |folder: &Path| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == "/dev/fd")
    };
    path.parent().is_some_and(is_listing)
}

//! Finds other processes that are writing to a file.

use std::path::Path;
use std::{fs, io, process};

use super::target::would_replace;

/// Refuses a file that another process has begun to write and still has open. If the file were
/// replaced, that process would go on writing to the old file, and its output would be lost. Linux
/// lists such processes in `/proc`, and Windows itself refuses to replace most such files.
pub(super) fn check_no_writer(path: &Path) -> io::Result<()> {
    let has_begun = would_replace(path) && fs::metadata(path).is_ok_and(|file| file.len() > 0);
    let (true, Ok(file)) = (has_begun, fs::canonicalize(path)) else { return Ok(()) };
    let entries = |folder: String| fs::read_dir(folder).into_iter().flatten().flatten();
    // The permissions of a descriptor's link in `/proc` show whether the file was opened for
    // writing.
    let writes = |link: fs::DirEntry| {
        fs::read_link(link.path()).is_ok_and(|opened| opened == file)
            && link.metadata().is_ok_and(|mode| !mode.permissions().readonly())
    };
    let ids = entries("/proc".into()).filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut others = ids.filter(|&id: &u32| id != process::id());
    others.find(|id| entries(format!("/proc/{id}/fd")).any(writes)).map_or(Ok(()), |id| {
        let why = format!("process {id} has it open, and what that writes next would be lost");
        Err(io::Error::other(why))
    })
}

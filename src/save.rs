//! Writes a file so that nothing is lost: whole or not at all, and never over someone else's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

/// What shows that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, SystemTime);

impl Stamp {
    /// `None` unless there is a regular file at `path`.
    #[must_use]
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self(file.len(), file.modified().ok()?))
    }
}

/// Whether there is a path, and its name has this extension in any case.
#[must_use]
pub fn has_extension(path: Option<&Path>, extension: &str) -> bool {
    path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// `path` without a last `.gz`, so that its extension tells what it holds.
#[must_use]
pub fn unpacked(path: &Path) -> &Path {
    path.file_stem().filter(|_| has_extension(Some(path), "gz")).map_or(path, Path::new)
}

/// What separates the cells of a new table at `path`.
#[must_use]
pub fn separator_for(path: Option<&Path>) -> char {
    if has_extension(path.map(unpacked), "tsv") { '\t' } else { ',' }
}

/// Refuses a path at which no table can be written.
pub fn check_takes_table(path: &Path) -> io::Result<()> {
    check_no_workbook(path)?;
    if is_workbook(path) && !has_extension(Some(path), "xlsx") {
        return Err(io::Error::other("of workbooks, only .xlsx can be written"));
    }
    Ok(())
}

/// Whether `path` has the name of a workbook.
#[must_use]
pub fn is_workbook(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["xlsx", "xlsm", "xlsb", "xls", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Refuses a path at which there is a workbook.
pub fn check_no_workbook(path: &Path) -> io::Result<()> {
    if is_workbook(path) && path.is_file() {
        let why = "a workbook is never replaced, since its formulas and other sheets would be lost";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, why));
    }
    Ok(())
}

/// Replaces the file at `path` in one step, unless it is read-only, a workbook, or no longer has
/// its `stamp`.
///
/// On Linux the new file has no name until it is complete, so not even a signal leaves it behind.
pub fn replace(
    path: &Path,
    stamp: Option<Stamp>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = target(path)?;
    check_no_workbook(&target)?;
    if let Ok(old) = fs::metadata(&target) {
        if !old.is_file() || is_descriptor(&target) {
            return overwrite(path, write);
        }
        // A rename asks only the folder for permission.
        File::options().append(true).open(&target)?;
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
    }
    let mut new = AtomicWriteFile::open(&target)?;
    write(&mut new)?;
    new.sync_all()?;
    if stamp.is_some() && Stamp::of(&target) != stamp {
        return Err(io::Error::other(
            "it has changed since it was read, and that change would be lost",
        ));
    }
    new.commit()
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

/// Whether [`replace`] would put a new file in the place of one that is there.
#[must_use]
pub fn would_replace(path: &Path) -> bool {
    target(path).is_ok_and(|target| target.is_file() && !is_descriptor(&target))
}

/// Whether two paths lead to one regular file, or would once it is written.
#[must_use]
pub fn is_same_file(paths: [&Path; 2]) -> bool {
    let [a, b] = paths.map(|path| fs::canonicalize(path).or_else(|_| target(path)).ok());
    a == b && a.is_some_and(|path| path.is_file() || !path.exists() && !is_descriptor(&path))
}

/// Where the links from `path` end, even if no file is there yet, or the descriptor that they reach.
fn target(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let is_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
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

fn is_descriptor(path: &Path) -> bool {
    let is_listing = |folder: &Path| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == "/dev/fd")
    };
    path.parent().is_some_and(is_listing)
}

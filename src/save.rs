//! Writes a file so that nothing is lost: whole or not at all, and never over someone else's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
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
    check_no_writer(path)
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

/// Refuses a file that another process has begun to write to, and would go on to do unseen once it
/// is replaced. Linux lists such processes in `/proc`, and Windows refuses most such files itself.
fn check_no_writer(path: &Path) -> io::Result<()> {
    let has_begun = would_replace(path) && Stamp::of(path).is_some_and(|Stamp(bytes, _)| bytes > 0);
    let (true, Ok(file)) = (has_begun, fs::canonicalize(path)) else { return Ok(()) };
    let entries = |folder: String| fs::read_dir(folder).into_iter().flatten().flatten();
    // The link of a descriptor has the permissions that it was opened with.
    let writes = |link: fs::DirEntry| {
        fs::read_link(link.path()).is_ok_and(|own| own == file)
            && link.metadata().is_ok_and(|own| !own.permissions().readonly())
    };
    let ids = entries("/proc".into()).filter_map(|own| own.file_name().to_str()?.parse().ok());
    let mut others = ids.filter(|&id: &u32| id != process::id());
    others.find(|id| entries(format!("/proc/{id}/fd")).any(writes)).map_or(Ok(()), |id| {
        let why = format!("process {id} has it open, and what that writes next would be lost");
        Err(io::Error::other(why))
    })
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

fn is_descriptor(path: &Path) -> bool {
    let is_listing = |folder: &Path| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == "/dev/fd")
    };
    path.parent().is_some_and(is_listing)
}

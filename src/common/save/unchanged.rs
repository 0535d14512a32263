//! Replaces a file only if nobody has saved it since it was read.
//!
//! An editor takes no lock, so it may save the file between the last check and the rename. Where
//! the system allows, the old and the new file are therefore exchanged in one step, and the old
//! file is checked afterwards. If the old file has changed, the two files are exchanged back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, process};

use atomic_write_file::AtomicWriteFile;

use super::replace::{overwrite, replaceable};
use super::stamp::Stamp;
use super::writers::check_no_writer;

/// Replaces the file at `path` atomically, as `replace` does, but only if the file's modification
/// time and hash still equal `before`. A `before` of `None` means that there was no file.
pub fn replace_unchanged(
    path: &Path,
    before: Option<Stamp>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = replaceable(path)? else { return overwrite(path, write) };
    let spare = Spare::written(&target, write)?;
    if Stamp::of(&target) != before {
        return Err(changed());
    }
    spare.put_in_place(&target, before)?;
    // Syncs the folder, because a table must reach the disk before its record does. A failure is
    // ignored, because not every system can sync a folder.
    _ = target.parent().map(|folder| fs::File::open(folder)?.sync_all());
    Ok(())
}

fn changed() -> io::Error {
    io::Error::other("it has changed since it was read, and that change would be lost")
}

/// A hidden temporary path in the folder of a file that is being replaced. The path holds the new
/// file until the two files are swapped, and the old file afterwards. Dropping this value removes
/// the file at that path.
struct Spare(PathBuf);

impl Spare {
    fn written(
        target: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!(".nrooks-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let spare = Self(target.with_file_name(name));
        let mut new = AtomicWriteFile::open(&spare.0)?;
        if let Ok(old) = fs::metadata(target) {
            // Copies the old file's owner and permissions. Failures are ignored, because only root
            // may change a file's owner, and some file systems have no permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&*new, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&*new, None, Some(old.gid())));
            }
            _ = new.set_permissions(old.permissions());
        }
        write(&mut new)?;
        new.commit().map(|()| spare)
    }

    fn put_in_place(&self, target: &Path, before: Option<Stamp>) -> io::Result<()> {
        let ours = Stamp::of(&self.0);
        let how = if before.is_some() { Rename::Exchange } else { Rename::IfAbsent };
        match how.apply(&self.0, target) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists
                ) =>
            {
                return Err(changed());
            }
            // Not every system or file system supports these kinds of rename, so a plain rename is
            // the fallback.
            Err(_) => return fs::rename(&self.0, target),
            Ok(()) if before.is_none() => return Ok(()),
            Ok(()) => {}
        }
        let Err(change) = self.check_is(before) else { return Ok(()) };
        let is_undone = Rename::Exchange.apply(&self.0, target).is_ok();
        if is_undone && self.check_is(ours).is_ok() {
            return Err(change);
        }
        // Another program may have saved to both files, so neither file may be removed.
        let mut kept = target.as_os_str().to_owned();
        kept.push(format!(".saved-{}", process::id()));
        fs::rename(&self.0, &kept)?;
        Err(io::Error::other(format!(
            "another program saved it twice just now, and one of those versions is in {}",
            kept.display()
        )))
    }

    /// Checks that nobody has changed the file at this temporary path. Fails if its modification
    /// time or hash differs from `stamp`, or if another process still has the file open for
    /// writing.
    fn check_is(&self, stamp: Option<Stamp>) -> io::Result<()> {
        check_no_writer(&self.0)?;
        if Stamp::of(&self.0) == stamp { Ok(()) } else { Err(changed()) }
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

#[derive(Clone, Copy)]
enum Rename {
    /// A rename that swaps two files atomically, so that each gets the name of the other.
    Exchange,
    /// A rename that fails if a file with the new name already exists.
    IfAbsent,
}

impl Rename {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn apply(self, from: &Path, to: &Path) -> io::Result<()> {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        let flags = match self {
            Self::Exchange => RenameFlags::EXCHANGE,
            Self::IfAbsent => RenameFlags::NOREPLACE,
        };
        Ok(renameat_with(CWD, from, CWD, to, flags)?)
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    #[expect(clippy::unused_self, reason = "other systems have neither")]
    fn apply(self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Tests that we do not overwrite what another program saves at the last moment: after our last
    /// check that the file is unchanged, but before our rename. Only the atomic rename itself can
    /// notice such a save. The other program either writes into the file or renames a new file over
    /// it.
    #[test]
    fn a_save_in_the_last_moment_is_kept() {
        let in_place = |path: &Path| fs::write(path, "1,7");
        let by_rename = |path: &Path| {
            fs::write(path.with_extension("tmp"), "1,7")?;
            fs::rename(path.with_extension("tmp"), path)
        };
        for save in [&in_place as &dyn Fn(&Path) -> io::Result<()>, &by_rename] {
            for existed in [true, false] {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("s.csv");
                if existed {
                    fs::write(&path, "1, ").unwrap();
                }
                let before = Stamp::of(&path);
                let spare = Spare::written(&path, |out| out.write_all(b"ours")).unwrap();
                save(&path).unwrap();
                assert!(spare.put_in_place(&path, before).is_err());
                drop(spare);
                assert_eq!(fs::read_to_string(&path).unwrap(), "1,7");
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
            }
        }
    }
}

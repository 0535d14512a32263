//! The file that a table is about to be written to, and the checks that may refuse to replace it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::lost::{Replaced, Survivor};
use super::record_file::RecordFile;
use super::text::Table;
use crate::common::save::{self, Lock, Stamp};
use crate::common::text::{Advice, ReadError, Remedy, Result};
use crate::designs::study::{Lag, Record, Study};

/// The file that a table will be written to, which is a regular file or does not exist yet,
/// together with the record (the study's metadata file) beside it. The state of both files is noted
/// when this value is made, so that later changes can be detected.
#[doc(hidden)]
#[derive(Debug)]
pub struct TableFile {
    path: PathBuf,
    /// The file's modification time and hash when it was first seen, or `None` if there was no
    /// file.
    stamp: Option<Stamp>,
    record_file: RecordFile,
    lock: Option<Lock>,
}

/// The earlier states of the study that is about to be written, used to check that the write does
/// not replace a newer state.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Ancestry<'a> {
    /// The record (the study's metadata) that will be saved beside the new table.
    pub record: &'a Record,
    /// Hashes that identify the state of the study being written and the earlier states that it
    /// came from. Each is the hash of a record (the study's metadata).
    pub fingerprints: &'a [u64],
    /// Whether the study has been in the file that is being replaced: that is, whether it was read
    /// from that file or written to it, in its current state or an earlier one.
    pub was_here: bool,
}

#[doc(hidden)]
impl TableFile {
    /// Notes the state of the file at `path`, so it must be called before the file is read. Returns
    /// `None` for a pipe or a device.
    ///
    /// With a `lock`, no other nrooks call changes the file until this `TableFile` is dropped.
    /// Without a `lock`, the file is locked only for writing, and the write is refused if the file
    /// has changed in the meantime.
    #[must_use]
    pub fn at(path: &Path, lock: Option<Lock>) -> Option<Self> {
        let record_file = RecordFile::beside(path)?;
        Some(Self { path: path.to_owned(), stamp: Stamp::of(path), record_file, lock })
    }

    #[must_use]
    pub fn record_file(&self) -> &RecordFile {
        &self.record_file
    }

    /// Finishes or reports an interrupted write of the table and its record file, as
    /// [`RecordFile::settle`] does, but does not try to take the lock if this `TableFile` already
    /// holds it.
    pub fn settle(&self, applied: Option<&Record>, notes: &mut Vec<Advice>) {
        match self.lock {
            Some(_) => self.record_file.settle_locked(applied, notes),
            None => self.record_file.settle(applied, notes),
        }
    }

    /// Refuses to replace the file if it holds a run's result that is in none of the `survivors`, the
    /// studies that will still exist afterwards. `successor` has the factors of the new table.
    /// Returns the file's record (the study's metadata), if there is one.
    pub fn check_keeps_results(
        &self,
        successor: &Study<Table>,
        survivors: &[Survivor],
    ) -> Result<Option<Record>> {
        if self.stamp.is_none() {
            return Ok(None);
        }
        let records = self.record_file.read(&mut Vec::new()).unwrap_or_default();
        let read = || Replaced::read(File::open(&self.path)?, &records, successor);
        let cause = match read().map(|old| (old.first_lost_result(survivors), old)) {
            Ok((None, old)) => return Ok(old.into_record()),
            Ok((Some(place), _)) => format!("holds results {place}, which would be lost"),
            Err(error) => format!("may hold results, which would be lost: {error}"),
        };
        Err(self.refusal(&cause, "name another file, or add runs to this one with `extend`"))
    }

    /// Refuses to overwrite a newer version of a study with an older one. `stored` is the record
    /// (the study's metadata) of the version now in the file. `study` is the version to be written,
    /// before or after its edit.
    ///
    /// Running the same nrooks command twice is allowed. If its output file is not its input file,
    /// it may replace the runs that it planned the first time, unless `next` has given them out.
    pub fn check_keeps_progress(
        &self,
        stored: &Record,
        study: &Study<Table>,
        Ancestry { record, fingerprints, was_here }: Ancestry,
    ) -> Result<()> {
        let revision = record.table.revision;
        let is_new_study = revision == 1;
        let has_moved_on = stored.table.changed_in_place || stored.table.revision > revision;
        let is_later = || match study.lag_behind(stored) {
            Lag::None => false,
            Lag::Runs => has_moved_on,
            Lag::Failures => true,
        };
        let fingerprint = stored.fingerprint();
        if fingerprints.contains(&fingerprint) {
            return Ok(());
        }
        if was_here || !is_new_study && is_later() {
            return Err(self.refusal(
                "holds a later state of this study, whose runs and failures would be undone",
                "go on from that file, or name another",
            ));
        }
        // Another plan would use the same ids, and `fill` would take the old plan's results for it.
        if stored.table.given_out && fingerprint != record.fingerprint() {
            return Err(self.refusal(
                "holds another plan, and jobs may still be making the runs that `next` gave out from it",
                "name another file, so that their results cannot be taken for those of the new plan",
            ));
        }
        Ok(())
    }

    fn refusal(&self, cause: &str, advice: &str) -> ReadError {
        ReadError::new(format!("{} {cause}", self.path.display())).advise([
            Advice::plain(advice),
            Advice::plain("to replace it all the same").with(Remedy::Force),
        ])
    }

    /// Waits for the lock that is needed to write the table's file. Returns `None` if this
    /// `TableFile` already holds the lock.
    pub fn lock_to_write(
        &self,
        waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Lock>> {
        self.lock.is_none().then(|| Lock::wait_for(&self.path, waiting)).transpose()
    }

    /// Replaces the table's file, but not the record (the study's metadata file) beside it. Fails
    /// if the file has changed since this `TableFile` was made.
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        save::replace_unchanged(&self.path, self.stamp, write)
    }
}

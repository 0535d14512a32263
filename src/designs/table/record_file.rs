//! Reads and writes a table's record: the TOML file beside the table that stores the study's
//! factors and history.
//!
//! Two files cannot be replaced in one step. So nrooks first writes the new record under a
//! temporary name, where it waits, then writes the table, and then writes the record under its
//! proper name. If an nrooks call was stopped part of the way through, the waiting record applies
//! only if the table has the batch of runs that the call added.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::common::save::{self, Lock, Stamp};
use crate::common::text::{Advice, ReadError, Result};
use crate::designs::study::{MAX_RECORD_BYTES, Record, Setup, is_record};

/// The file beside a table that holds its record, which is the study's factors and history:
/// `study.csv.toml` for `study.csv`.
///
/// ```
/// use nrooks::latin::Sampler;
/// use nrooks::study::{Bounds, Factors, Setup};
/// use nrooks::table::{self, Edited, Layout, RecordFile};
/// use std::fs::File;
///
/// let (folder, notes) = (tempfile::tempdir()?, &mut Vec::new());
/// let path = folder.path().join("study.csv");
/// let setup = Factors::from_iter([("speed", "10:15".parse()?)]).into();
/// let study = table::read(&b"speed\n11.2\n"[..], &setup, &Layout::default(), notes)?;
/// let outcome = study.extend(&[4], &Sampler::default(), notes)?;
/// let edited = Edited::new(&study, &outcome.edit, None)?;
/// let beside = RecordFile::beside(&path).unwrap();
/// beside.write(&outcome.record, notes, || edited.write(&mut File::create(&path)?))??;
///
/// // Later, nothing has to be said again.
/// let setup = Setup { records: beside.read(notes)?, ..Factors::Numeric(Bounds::Assumed).into() };
/// let study = table::read(File::open(&path)?, &setup, &Layout::default(), notes)?;
/// beside.settle(study.record(), notes);
/// assert!(study.check(None, notes)?.is_latin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordFile {
    table: PathBuf,
    path: PathBuf,
    /// The temporary path at which a new record (the study's metadata) is kept until its table has
    /// been written.
    waiting: PathBuf,
    /// The modification time and hash of the record file, and of the temporary file in which a new
    /// record waits. They are taken before anything is read, to detect later changes. A record file
    /// that matches either counts as unchanged, because the temporary file may have been renamed to
    /// it since.
    stamps: [Option<Stamp>; 2],
}

impl RecordFile {
    /// Locates the record (the study's metadata file) beside `table`. Returns `None` if `table` is
    /// not a regular file and will not become one, as with a pipe or a device.
    #[must_use]
    pub fn beside(table: &Path) -> Option<Self> {
        let named = |ending: &str| {
            let mut name = table.as_os_str().to_owned();
            name.push(ending);
            PathBuf::from(name)
        };
        let path = named(".toml");
        let waiting = named(".toml.new");
        let is_regular = save::would_replace(table) || !table.exists();
        is_regular.then(|| {
            let stamps = [Stamp::of(&path), Stamp::of(&waiting)];
            Self { table: table.to_owned(), path, waiting, stamps }
        })
    }

    /// Reads the records (the study's metadata) that may belong to the table: any that an
    /// interrupted write left under a temporary name, and then the usual one. They are for use in
    /// its [`Setup`](crate::study::Setup).
    ///
    /// # Errors
    ///
    /// As for [`Record::read`], and if the file is there but cannot be read.
    pub fn read(&self, notes: &mut Vec<Advice>) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for path in [&self.waiting, &self.path] {
            let name = path.display().to_string();
            let bytes = contents(path).map_err(|error| ReadError::from(error).in_file(&name))?;
            match bytes.map(|bytes| Record::read(&bytes, &name)).transpose()? {
                Some(Some(record)) if *path == self.waiting => records.push(record.waiting()),
                Some(Some(record)) => records.push(record),
                Some(None) => {
                    notes.push(Advice::plain(format!("{name} is no record, and is passed over")));
                }
                None => {}
            }
        }
        Ok(records)
    }

    /// Opens the table and reads its records (the study's metadata), making sure that the same
    /// nrooks call wrote both. Reading takes no lock, so this starts again if the table was
    /// replaced between the two steps.
    #[doc(hidden)]
    pub fn open_table(&self, notes: &mut Vec<Advice>) -> io::Result<(File, Result<Vec<Record>>)> {
        loop {
            let table = File::open(&self.table)?;
            let mut said = Vec::new();
            let records = self.read(&mut said);
            if Handle::from_file(table.try_clone()?)? == Handle::from_path(&self.table)? {
                notes.append(&mut said);
                return Ok((table, records));
            }
        }
    }

    /// Adds advice to an `error` from reading the table, saying that no record (the study's
    /// metadata file) was found. The advice is added only if the record is missing and nothing in
    /// `setup` says what the factors are.
    #[doc(hidden)]
    #[must_use]
    pub fn blame_absence(&self, error: ReadError, setup: &Setup) -> ReadError {
        if !setup.says_nothing() || self.path.exists() {
            return error;
        }
        error.advise_first(Advice::plain(format!(
            "no record was found at {}, so each column of numbers was taken for a factor from 0 to 1; if the table was renamed or copied, do the same to its record",
            self.path.display()
        )))
    }

    /// Recovers from an interrupted nrooks call that left a new record (the study's metadata) under
    /// its temporary name. Moves the record into place if the call wrote its table, and otherwise
    /// warns that the call changed nothing. `applied` is the record that turned out to belong to
    /// the table. Does nothing while another call is writing the table.
    pub fn settle(&self, applied: Option<&Record>, notes: &mut Vec<Advice>) {
        let [_, waited] = self.stamps;
        if waited.is_some() {
            let lock = Lock::if_free(&self.table);
            if !matches!(lock, Ok(None)) && Stamp::of(&self.waiting) == waited {
                self.settle_locked(applied, notes);
            }
        }
    }

    /// Finishes or reports an interrupted write of the table and its record file, as `settle` does,
    /// for a caller that already holds the table's lock.
    pub(super) fn settle_locked(&self, applied: Option<&Record>, notes: &mut Vec<Advice>) {
        let path = self.path.display();
        let waiting = self.waiting.display();
        if applied.is_some_and(|record| record.name == waiting.to_string()) {
            let is_moved =
                !holds_no_record(&self.path) && fs::rename(&self.waiting, &self.path).is_ok();
            let fate = if is_moved {
                format!("has now become {path}")
            } else {
                "is read in its place".into()
            };
            notes.push(Advice::plain(format!(
                "a call was stopped after it wrote the table and before its record; {waiting} {fate}"
            )));
        } else if self.waiting.is_file() && !holds_no_record(&self.waiting) {
            notes.push(Advice::warning(format!(
                "{waiting} is left from a call that was stopped before it wrote the table, so that call changed nothing"
            )));
        }
    }

    /// Writes `record` (the study's metadata) to its file, calls `write_table` to write the table,
    /// and returns the result of that call. If `write_table` fails, the old record stays. A file
    /// that is not a record is never replaced.
    ///
    /// # Errors
    ///
    /// If the record is too large or cannot be written, or if its file has been edited since this
    /// `RecordFile` was made.
    pub fn write<E>(
        &self,
        record: &Record,
        notes: &mut Vec<Advice>,
        write_table: impl FnOnce() -> std::result::Result<(), E>,
    ) -> io::Result<std::result::Result<(), E>> {
        if let Some(path) =
            [&self.path, &self.waiting].into_iter().find(|path| holds_no_record(path))
        {
            notes.push(Advice::warning(format!(
                "{} is no record and was left alone, so nothing is remembered of this table",
                path.display()
            )));
            return Ok(write_table());
        }
        let text = record.clone().replacing(self.stored().as_ref()).to_string();
        self.check_may_become(&text)?;
        let put = |path| save::replace(path, |out| out.write_all(text.as_bytes()));
        put(&self.waiting)?;
        let written = write_table();
        if written.is_ok() {
            put(&self.path)?;
        }
        _ = fs::remove_file(&self.waiting);
        Ok(written)
    }

    /// Notes in the record that runs were given out, so that another plan replaces them only by force.
    /// `waiting` is called while another command is writing the table.
    ///
    /// It does nothing if there is no record, or if the record cannot be written: a user may list
    /// the runs of a study that they may only read.
    #[doc(hidden)]
    pub fn note_given_out(&self, waiting: impl FnMut() -> io::Result<()>) {
        let unmarked = || self.stored().filter(|record| !record.table.given_out);
        if unmarked().is_none() {
            return;
        }
        // The record is read again under the lock, since the wait may have been for its writer.
        if let Ok(_lock) = Lock::wait_for(&self.table, waiting)
            && let Some(mut record) = unmarked()
        {
            record.table.given_out = true;
            _ = save::replace(&self.path, |out| write!(out, "{record}"));
        }
    }

    /// The record that is in the file now, if there is one and it can be read.
    fn stored(&self) -> Option<Record> {
        Record::read(&contents(&self.path).ok()??, "").ok()?
    }

    /// The path of the record (the study's metadata file), such as `study.csv.toml`.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn check_may_become(&self, text: &str) -> io::Result<()> {
        let now = Stamp::of(&self.path);
        let limit = MAX_RECORD_BYTES >> 20;
        let cause = if text.len() > MAX_RECORD_BYTES {
            format!(
                "it would be past the limit of {limit} MiB; name failed runs by a column, or write to a pipe"
            )
        } else if now.is_some() && fs::metadata(&self.path)?.permissions().readonly() {
            "it is read-only".into()
        } else if now.is_some() && !self.stamps.contains(&now) {
            "it has changed since it was read, and that change would be lost".into()
        } else {
            return Ok(());
        };
        Err(io::Error::other(cause))
    }
}

/// Reads the file at `path`, or returns `None` if nothing is there. Anything but a regular file
/// reads as empty, and a long file is cut off one byte past the size limit for a study's record
/// file.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    }
    Ok(path.symlink_metadata().is_ok().then_some(bytes))
}

/// Whether something exists at `path` that cannot be read or is not a record, the metadata file
/// that nrooks keeps beside a table.
fn holds_no_record(path: &Path) -> bool {
    contents(path).map_or(true, |bytes| bytes.is_some_and(|bytes| !is_record(&bytes)))
}

//! Writes the table that a `latin` subcommand produces, and refuses paths for the table or its plot
//! that would destroy an input or measured results.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::input::Input;
use crate::cli::input::check_keeps;
use crate::common::save::{self, Lock};
use crate::common::terminal::report::{self, Failure, Result};
use crate::common::terminal::{output, progress};
use crate::designs::study::{Record, Study};
use crate::designs::table::{Ancestry, Edited, RecordFile, Survivor, Table, TableFile};

#[derive(Args, Default)]
pub struct OutputOptions {
    /// Write to FILE in place of standard output, and its record to FILE.toml; its name may end in .gz or .xlsx
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace FILE even if it holds results or later runs that would be lost
    #[arg(long)]
    pub force: bool,
}

impl OutputOptions {
    /// The options that write a table back to the file at `path`.
    pub fn in_place(path: &Path) -> Self {
        Self { output: Some(path.to_owned()), force: false }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }
}

/// The files that a command reads.
#[derive(Clone, Copy, Default)]
pub struct Inputs<'a> {
    /// The input table of a study's runs that the command extends or changes, if any.
    pub table: Option<&'a Input>,
    /// The input that lists the study's factors and their ranges, if `--factors` gives one.
    pub list: Option<&'a Input>,
    /// The command's input files besides the study and its list of factors, such as the pool of
    /// candidate runs that `select` chooses from.
    pub others: &'a [&'a Input],
}

pub struct Destination<'a> {
    /// The path to which the command writes its table, or `None` for standard output.
    path: Option<&'a Path>,
    /// The output file, for locking it and replacing it safely. This is `None` unless the command
    /// writes its table to a regular file.
    file: Option<TableFile>,
    /// Whether the output file is also the input table. If so, the new table carries over
    /// everything in the file.
    is_in_place: bool,
    is_forced: bool,
    /// The path of the input table from which the output table is made, if that input is a file.
    source: Option<PathBuf>,
}

impl<'a> Destination<'a> {
    /// Prepares to write a command's table and plot: checks their paths, and locks the output file
    /// unless an input is a stream such as a pipe. Call this before reading any input, because it
    /// waits for other commands that are writing the output file.
    pub fn new(options: &'a OutputOptions, plot: Option<&'a Path>, inputs: Inputs) -> Result<Self> {
        let Inputs { table, list, others } = inputs;
        let path = options.path();
        table.into_iter().chain(list).try_for_each(|input| check_keeps(plot, input))?;
        list.into_iter().try_for_each(|list| check_keeps(path, list))?;
        let result = path.unwrap_or(Path::new("/dev/stdout"));
        if plot.is_some_and(|plot| save::is_same_file([plot, result])) {
            return Err(Failure::new("the result and --plot would go to the same file"));
        }
        // The program that feeds a pipe may need the lock itself, so the lock must not be held
        // while a pipe is read.
        let mut every_input = table.into_iter().chain(list).chain(others.iter().copied());
        let has_stream = every_input.any(Input::is_stream);
        let locked = path.filter(|path| !has_stream && RecordFile::beside(path).is_some());
        let lock = locked.map(|path| Lock::wait_for(path, waiting_for(path))).transpose();
        let lock = lock.map_err(|error| Failure::writing(result.display(), &error))?;
        save::check_takes_table(result)
            .map_err(|error| Failure::writing(result.display(), &error).help("name a new file"))?;
        let is_table = table.zip(path).is_some_and(|(table, path)| table.is_at(path));
        Ok(Self {
            path,
            file: path.and_then(|path| TableFile::at(path, lock)),
            is_in_place: is_table,
            is_forced: options.force,
            source: table.and_then(Input::path).map(Path::to_owned),
        })
    }

    pub fn file(&self) -> Option<&TableFile> {
        self.file.as_ref()
    }

    /// Returns the output file, if `input` names that same file.
    pub fn file_at(&self, input: &Input) -> Option<&TableFile> {
        self.file().filter(|_| self.path.is_some_and(|path| input.is_at(path)))
    }

    /// Refuses to replace the output file if that would lose a measured result. `survivors` are the
    /// tables of runs that will still exist afterwards, so a result that is in one of them is safe.
    /// `study` supplies the factors of the new table.
    ///
    /// Returns the metadata that is saved beside the output file, if any. Nothing is checked or
    /// returned if the output file is also the input table, or if `--force` is given.
    pub fn check_keeps_results(
        &self,
        study: &Study<Table>,
        survivors: &[Survivor],
    ) -> Result<Option<Record>> {
        let Some(file) = self.file().filter(|_| !self.is_in_place && !self.is_forced) else {
            return Ok(None);
        };
        progress::during("reading", || {
            report::noting(|_| file.check_keeps_results(study, survivors))
        })
    }

    /// Refuses to replace the output file if it holds a later version of `study`. Replacing it
    /// would lose the runs that were added since, or the notes of which runs failed. It also
    /// refuses to replace another plan whose runs were given out.
    ///
    /// `stored` is the metadata that is saved beside the output file. `record` is the metadata that
    /// is about to be written.
    pub fn check_keeps_progress(
        &self,
        stored: Option<&Record>,
        study: &Study<Table>,
        record: &Record,
    ) -> Result<()> {
        let Some((file, stored)) = self.file().zip(stored) else { return Ok(()) };
        // A new study may take its factors from a record, but does not descend from it.
        let parent = study.record().filter(|_| record.table.revision > 1);
        let fingerprints = Vec::from_iter(parent.map(Record::fingerprint));
        let ancestry = Ancestry { record, fingerprints: &fingerprints, was_here: false };
        report::noting(|_| file.check_keeps_progress(stored, study, ancestry))
    }

    /// Writes a study's whole table, and beside it the `.toml` file that holds `record`, the
    /// study's metadata. `from` is the study that the table was made from, if any.
    ///
    /// Call this after writing the plot. Then, if the plot fails, the input is still unchanged and
    /// the command can be run again.
    pub fn write_study(
        &self,
        edited: &Edited,
        record: &Record,
        from: Option<&Study<Table>>,
    ) -> Result<()> {
        let Some(file) = self.file() else {
            if from.is_some_and(|study| study.record().is_some()) {
                report::note(
                    "the study was printed, and its files are unchanged; to save it with its record, use -o FILE",
                );
            }
            return self.write(edited);
        };
        let _lock = self.lock_to_write()?;
        let mut notes = Vec::new();
        let record = record.clone().in_place(self.is_in_place);
        let written = file.record_file().write(&record, &mut notes, || self.write(edited));
        report::advise(&notes);
        written.map_err(|error| Failure::writing(file.record_file().path().display(), &error))?
    }

    /// Writes a table of only the runs that were just added to `study`, for `--new-only`. The
    /// study's saved metadata is not changed.
    pub fn write_batch(&self, edited: &Edited, study: &Study<Table>) -> Result<()> {
        if study.differs_from_record() {
            report::note(
                "--new-only does not save these changes, so give the same options next time",
            );
        }
        self.write_table(edited)
    }

    /// Writes a table, and leaves any record beside it as it is.
    pub fn write_table(&self, edited: &Edited) -> Result<()> {
        let _lock = self.lock_to_write()?;
        self.write(edited)
    }

    fn lock_to_write(&self) -> Result<Option<Lock>> {
        let Some((file, path)) = self.file().zip(self.path) else { return Ok(None) };
        file.lock_to_write(waiting_for(path))
            .map_err(|error| Failure::writing(path.display(), &error))
    }

    fn write(&self, edited: &Edited) -> Result<()> {
        let write =
            |out: &mut output::Writer| edited.write_as(self.path, self.source.as_deref(), out);
        let Some((file, path)) = self.file().zip(self.path) else {
            return output::write(self.path, write);
        };
        progress::during("writing", || file.replace(output::buffered(write)))
            .map_err(|error| Failure::writing(path.display(), &error))
    }
}

/// Returns a callback to be called repeatedly while another process holds the lock on `path`. Its
/// first call tells the user why the command is waiting.
pub fn waiting_for(path: &Path) -> impl FnMut() -> io::Result<()> {
    let mut unsaid = Some(path);
    move || {
        if let Some(path) = unsaid.take() {
            report::note(format_args!(
                "waiting for another command that is writing {}",
                path.display()
            ));
        }
        Ok(())
    }
}

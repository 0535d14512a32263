//! Where a table and its plot go.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::input::Input;
use crate::cli::report::{self, Failure, Result};
use crate::cli::{output, progress};
use crate::save::{self, Stamp};
use crate::study::{Record, Study};
use crate::table::{Edited, Holder, RecordFile, Table, first_lost_result};

#[derive(Args, Default)]
pub struct OutputOptions {
    /// Write to FILE in place of standard output, and its record to FILE.toml; its name may end in .gz or .xlsx
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace FILE even if it holds results that would be lost
    #[arg(long, requires = "output")]
    force: bool,
}

impl OutputOptions {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }
}

pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    /// How the file stood before anything was read.
    stamp: Option<Stamp>,
    /// Whether it is another file than the table, whose results could be lost.
    is_guarded: bool,
    /// `None` unless the table goes to a regular file.
    record_file: Option<RecordFile>,
    /// The file that the table comes from.
    source: Option<PathBuf>,
}

impl<'a> Destination<'a> {
    /// Must come before `table` is read. Neither file may replace the `list` of factors.
    pub fn new(
        options: &'a OutputOptions,
        plot: Option<&'a Path>,
        table: Option<&Input>,
        list: Option<&Input>,
    ) -> Result<Self> {
        let path = options.path();
        table.into_iter().chain(list).try_for_each(|input| output::check_keeps(plot, input))?;
        list.into_iter().try_for_each(|list| output::check_keeps(path, list))?;
        let result = path.unwrap_or(Path::new("/dev/stdout"));
        if plot.is_some_and(|plot| save::is_same_file([plot, result])) {
            return Err(Failure::new("the result and --plot would go to the same file"));
        }
        save::check_takes_table(result)
            .map_err(|error| Failure::writing(result.display(), &error).help("name a new file"))?;
        let replaced = path.filter(|path| save::would_replace(path));
        let is_table = table.zip(path).is_some_and(|(table, path)| table.is_at(path));
        let is_guarded = replaced.is_some() && !is_table && !options.force;
        let source = table.and_then(Input::path).map(Path::to_owned);
        let record_file = path.and_then(RecordFile::beside);
        Ok(Self { path, stamp: replaced.and_then(Stamp::of), is_guarded, record_file, source })
    }

    pub fn record_file(&self) -> Option<&RecordFile> {
        self.record_file.as_ref()
    }

    /// Refuses to replace a file with results that none of the `holders` has. `study` has the factors.
    pub fn check_keeps_results(&self, study: &Study<Table>, holders: &[Holder]) -> Result<()> {
        let Some(path) = self.path.filter(|_| self.is_guarded) else { return Ok(()) };
        let first_lost = || first_lost_result(File::open(path)?, study, holders);
        let cause = match progress::during("reading", first_lost) {
            Ok(None) => return Ok(()),
            Ok(Some(place)) => format!("holds results {place}, which would be lost"),
            Err(error) => format!("may hold results, which would be lost: {error}"),
        };
        Err(Failure::new(format!("{} {cause}", path.display()))
            .help("name another file, or add runs to this one with `nrooks latin extend`")
            .help("to replace it all the same, use --force"))
    }

    /// Writes a whole table, and its record beside it. It comes after the plot, so that a failure
    /// leaves an input that can be run again. `from` is the study that it goes on from.
    pub fn write_study(
        &self,
        edited: &Edited,
        record: &Record,
        from: Option<&Study<Table>>,
    ) -> Result<()> {
        let write_table = || self.write(edited);
        let Some(file) = &self.record_file else {
            if from.is_some_and(|study| study.record().is_some()) {
                report::note("this output has no record; to keep the study's, use -o FILE");
            }
            return write_table();
        };
        let mut notes = Vec::new();
        let written = file.write(record, &mut notes, write_table);
        report::advise(&notes);
        written.map_err(|error| Failure::writing(file.path().display(), &error))?
    }

    /// Writes a batch of `study`, whose record stays as it is.
    pub fn write_batch(&self, edited: &Edited, study: &Study<Table>) -> Result<()> {
        if study.differs_from_record() {
            report::note(
                "--new-only records nothing, so what you changed must be said again next time",
            );
        }
        self.write(edited)
    }

    fn write(&self, edited: &Edited) -> Result<()> {
        output::write_if_unchanged(self.path, self.stamp, |out| {
            edited.write_as(self.path, self.source.as_deref(), out)
        })
    }
}

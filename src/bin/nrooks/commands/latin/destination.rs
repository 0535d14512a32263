//! Where a table and its plot go.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;
use nrooks::save::{self, Stamp};
use nrooks::study::{Edit, Study};
use nrooks::table::{Edited, Holder, Table, first_lost_result};

use crate::input::Input;
use crate::report::{Failure, Result};
use crate::{output, progress};

#[derive(Args, Default)]
pub struct OutputOptions {
    /// Write to FILE in place of standard output; its name may end in .gz or .xlsx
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

pub fn has_extension(path: Option<&Path>, extension: &str) -> bool {
    path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

#[derive(Clone, Copy)]
pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    /// How the file stood before anything was read.
    stamp: Option<Stamp>,
    /// Whether it is another file than the table, whose results could be lost.
    is_guarded: bool,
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
        save::check_no_workbook(result)
            .map_err(|error| Failure::writing(result.display(), &error).help("name a new file"))?;
        if save::is_workbook(result) && !has_extension(path, "xlsx") {
            return Err(Failure::new("of workbooks, only .xlsx can be written"));
        }
        let replaced = path.filter(|path| save::would_replace(path));
        let is_table = table.is_some_and(|table| output::check_keeps(path, table).is_err());
        let is_guarded = replaced.is_some() && !is_table && !options.force;
        Ok(Self { path, stamp: replaced.and_then(Stamp::of), is_guarded })
    }

    /// Refuses to replace a file with results that none of the `holders` has. `study` has the factors.
    pub fn check_keeps_results(self, study: &Study<Table>, holders: &[Holder]) -> Result<()> {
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

    /// Comes after the plot, so that a failure leaves an input that can be run again.
    pub fn write(
        self,
        study: &Study<Table>,
        edit: &Edit,
        pool: Option<&Study<Table>>,
        new_only: bool,
    ) -> Result<()> {
        let edited = Edited::new(study, edit, pool).map_err(Failure::new)?;
        let write = |out: &mut dyn Write| {
            if new_only { edited.write_new_rows(out) } else { edited.write(out) }
        };
        output::write_if_unchanged(self.path, self.stamp, |out| {
            if has_extension(self.path, "xlsx") {
                let mut text = Vec::new();
                write(&mut text)?;
                edited.write_workbook(out, &text)
            } else if has_extension(self.path, "gz") {
                let mut gzip = GzEncoder::new(out, Compression::default());
                write(&mut gzip)?;
                gzip.try_finish()
            } else {
                write(out)
            }
        })
    }
}

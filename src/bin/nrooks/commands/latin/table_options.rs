//! The options of every command that reads a design, and the files that they name.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;
use nrooks::format::names::{ANSWERS, Names};
use nrooks::latin::Factor;
use nrooks::render::{Change, Medium, plot};
use nrooks::save::{self, Stamp};
use nrooks::study::{Mark, Options, Selection, Study, Table, parse_factor, parse_named_factor};
use nrooks::text::{self, Advice};

use crate::board_options::one_of;
use crate::input::Input;
use crate::report::{Failure, Result};
use crate::{output, progress};

const MARKS: Names<Mark> = &[("point .", Mark::Point, ""), ("comma ,", Mark::Comma, "")];

/// Where a table goes, and how that file stood before the table was read.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    path: Option<&'a Path>,
    stamp: Option<Stamp>,
}

#[derive(Args)]
pub struct TableOptions {
    /// A table with a run in each row, or `-` for standard input
    pub file: Input,

    /// A factor and its bounds; NAME is a header, or a column's number from 1
    #[arg(long, value_name = "NAME=LO:HI[:log]", value_parser = parse_named_factor, allow_hyphen_values = true)]
    factor: Vec<(String, Factor)>,

    /// With no --factor, the bounds of every numeric column but an id [default: 0:1]
    #[arg(long, value_name = "LO:HI[:log]", value_parser = parse_factor, allow_hyphen_values = true, conflicts_with = "factor")]
    bounds: Option<Factor>,

    /// Whether the table has a header [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    header: Option<bool>,

    /// Whether rows start with a name that the header has no cell for, as R writes [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    row_names: Option<bool>,

    /// The decimal mark; any other mark in a number separates thousands [default: detected]
    #[arg(long, value_name = "point|comma", hide_possible_values = true, value_parser = one_of(MARKS))]
    decimal: Option<Mark>,

    /// Draw pairs of factors on their strata
    #[arg(long, value_name = "FILE.svg", value_parser = parse_plot)]
    plot: Option<PathBuf>,
}

fn parse_plot(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_svg = Medium::of(Path::new(text)) == Ok(Medium::Picture);
    is_svg.then(|| text.into()).ok_or("the name must end in .svg")
}

impl TableOptions {
    /// Must come before the table is read. The result goes to `path`, or else to standard output.
    pub fn destination<'a>(&self, path: Option<&'a Path>) -> Result<Destination<'a>> {
        output::check_keeps(self.plot.as_deref(), &self.file)?;
        let result = path.filter(|path| *path != "-").unwrap_or(Path::new("/dev/stdout"));
        if self.plot.as_deref().is_some_and(|plot| save::is_same_file([plot, result])) {
            return Err(Failure::new("the result and --plot would go to the same file"));
        }
        // Through a pipe, any file may be the input.
        let may_be_input =
            |path: &&Path| self.file.path().is_none_or(|input| save::is_same_file([path, input]));
        Ok(Destination { path, stamp: path.filter(may_be_input).and_then(Stamp::of) })
    }

    pub fn read(&self) -> Result<Table> {
        let selection = match &self.factor[..] {
            [] => Selection::Numeric(self.bounds),
            named => Selection::Named(named.to_vec()),
        };
        let Self { header, row_names, decimal, .. } = *self;
        let options = Options { selection, header, row_names, decimal };
        self.file
            .read("reading", |bytes| self.file.noting(|notes| Table::read(bytes, &options, notes)))
    }

    /// Runs `work` as a stage.
    pub fn during<T>(
        &self,
        label: &'static str,
        work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>,
    ) -> Result<T> {
        progress::during(label, || self.file.noting(work))
    }

    /// Writes the plot and then the table, so that a failure leaves an input that can be run again.
    pub fn write(
        &self,
        table: &Table,
        change: Change,
        Destination { path, stamp }: Destination,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.plot(table, change)?;
        output::write_if_unchanged(path, stamp, |out| {
            if path.and_then(Path::extension).is_none_or(|extension| extension != "gz") {
                return write(out);
            }
            let mut gzip = GzEncoder::new(out, Compression::default());
            write(&mut gzip)?;
            gzip.try_finish()
        })
    }

    pub fn plot(&self, table: &Table, change: Change) -> Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        let Study { space, design, .. } = Study::of_table(table);
        output::write(Some(path), |out| {
            out.write_all(plot(&design, space.names(), change).as_bytes())
        })
    }
}

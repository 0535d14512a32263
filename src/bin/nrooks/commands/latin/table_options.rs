//! The options of every command that reads a design, and the files that they name.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;
use nrooks::format::names::ANSWERS;
use nrooks::latin::Factor;
use nrooks::render::{Change, Medium, plot};
use nrooks::study::{Options, Selection, Study, Table, parse_factor, parse_named_factor};
use nrooks::text::{self, Advice};

use crate::board_options::one_of;
use crate::input::Input;
use crate::report::{Failure, Result};
use crate::{output, progress};

#[derive(Args)]
pub struct TableOptions {
    /// A table with a run in each row, or `-` for standard input
    pub file: Input,

    /// A factor and its bounds; NAME is a header, or a column's number from 1
    #[arg(long, value_name = "NAME=LO:HI[:log]", value_parser = parse_named_factor)]
    factor: Vec<(String, Factor)>,

    /// With no --factor, the bounds of every numeric column but an id [default: 0:1]
    #[arg(long, value_name = "LO:HI[:log]", value_parser = parse_factor, allow_hyphen_values = true, conflicts_with = "factor")]
    bounds: Option<Factor>,

    /// Whether the table has a header [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    header: Option<bool>,

    /// Draw pairs of factors on their strata
    #[arg(long, value_name = "FILE.svg", value_parser = parse_plot)]
    plot: Option<PathBuf>,
}

fn parse_plot(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_svg = Medium::of(Path::new(text)) == Ok(Medium::Picture);
    is_svg.then(|| text.into()).ok_or("the name must end in .svg")
}

impl TableOptions {
    pub fn read(&self) -> Result<Table> {
        output::check_keeps(self.plot.as_deref(), &self.file)?;
        let selection = match &self.factor[..] {
            [] => Selection::Numeric(self.bounds),
            named => Selection::Named(named.to_vec()),
        };
        let options = Options { selection, header: self.header };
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
        path: Option<&Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let absolute = |path: Option<&Path>| path::absolute(path?).ok();
        if path.is_some() && absolute(path) == absolute(self.plot.as_deref()) {
            return Err(Failure::new("-o and --plot name the same file"));
        }
        self.plot(table, change)?;
        output::write(path, |out| {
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

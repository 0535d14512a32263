//! The options of every command that reads a design, and the files that they name.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;
use nrooks::latin::Factor;
use nrooks::render::{Change, plot};
use nrooks::study::{Options, Selection, Table};

use crate::board_options::YesNo;
use crate::input::Input;
use crate::output;
use crate::report::{self, Failure, Result};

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
    #[arg(long, value_name = "yes|no", hide_possible_values = true)]
    header: Option<YesNo>,

    /// Draw pairs of factors on their strata
    #[arg(long, value_name = "FILE.svg", value_parser = parse_plot)]
    plot: Option<PathBuf>,
}

fn parse_named_factor(text: &str) -> std::result::Result<(String, Factor), String> {
    let (name, bounds) = text.rsplit_once('=').ok_or("expected NAME=LO:HI or NAME=LO:HI:log")?;
    Ok((name.trim().to_owned(), parse_factor(bounds)?))
}

fn parse_factor(text: &str) -> std::result::Result<Factor, String> {
    let number = |text: &str| text.trim().parse().map_err(|_| format!("`{text}` is not a number"));
    let factor = match text.split(':').collect::<Vec<_>>()[..] {
        [low, high] => Factor::linear(number(low)?, number(high)?),
        [low, high, "log"] => Factor::log(number(low)?, number(high)?),
        _ => return Err("expected the bounds as LO:HI or LO:HI:log".to_owned()),
    };
    factor.map_err(|error| error.to_string())
}

fn parse_plot(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_svg =
        Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then(|| text.into()).ok_or("the name must end in .svg")
}

impl TableOptions {
    pub fn read(&self) -> Result<Table> {
        output::check_keeps(self.plot.as_deref(), &self.file)?;
        let selection = match &self.factor[..] {
            [] => Selection::Numeric(self.bounds.unwrap_or(Factor::UNIT)),
            named => Selection::Named(named.to_vec()),
        };
        let options = Options { selection, header: self.header.map(|header| header == YesNo::Yes) };
        self.file.read("reading", |bytes| {
            let mut notes = Vec::new();
            let table = Table::read(bytes, &options, &mut notes);
            notes.iter().for_each(report::note);
            table.map_err(|error| self.file.failure(error))
        })
    }

    /// Reads a table that is to be changed, which must not put invented values among results.
    pub fn read_confirmed(&self) -> Result<Table> {
        let table = self.read()?;
        let is_assumed = self.factor.is_empty() && self.bounds.is_none() && table.has_header();
        if is_assumed && table.design().check().is_ok_and(|report| !report.is_latin()) {
            return Err(Failure::new(
                "this table is not Latin on the default bounds, so some column may not be a factor",
            )
            .help("to name the factors, use --factor NAME=LO:HI for each")
            .help("to confirm those assumed, use --bounds 0:1"));
        }
        Ok(table)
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
        let names: Vec<String> = table.factors().into_iter().map(|(name, _)| name).collect();
        output::write(Some(path), |out| {
            out.write_all(plot(&table.design(), &names, change).as_bytes())
        })
    }
}

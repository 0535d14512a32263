//! The options of every command that reads a design, and the files that they name.

use std::path::Path;

use clap::Args;

use super::destination::{Destination, Inputs, OutputOptions};
use super::factor_options::FactorOptions;
use super::source::OpenedTable;
use crate::cli::choice::one_of;
use crate::cli::input::Input;
use crate::common::save;
use crate::common::terminal::progress;
use crate::common::terminal::report::{Failure, Result};
use crate::common::text::option_names::{ANSWERS, Names};
use crate::common::text::{self, Advice};
use crate::designs::factors::ListOptions;
use crate::designs::latin::Domain;
use crate::designs::study::{Bounds, Changes, FactorFile, Factors, Setup, Study};
use crate::designs::table::{Layout, Mark, Table};

const MARKS: Names<Mark> = &[("point .", Mark::Point, ""), ("comma ,", Mark::Comma, "")];

#[derive(Args)]
pub struct TableOptions {
    /// A table or a workbook with a run in each row, or `-` for standard input. Its record, FILE.toml, is read too
    pub file: Input,

    #[command(flatten)]
    factors: FactorOptions,

    /// With no --factor, the bounds of every numeric column but an id [default: as recorded, or else 0:1]
    #[arg(long, value_name = "LO:HI[:log]", allow_hyphen_values = true, conflicts_with_all = ["factor", "factors"])]
    bounds: Option<Domain>,

    /// The sheet of a workbook [default: the only one with data]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// Whether the table has a header [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    header: Option<bool>,

    /// Whether rows start with a name that the header has no cell for, as R writes [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    row_names: Option<bool>,

    /// The decimal mark; any other mark in a number separates thousands [default: detected]
    #[arg(long, value_name = "point|comma", hide_possible_values = true, value_parser = one_of(MARKS))]
    pub decimal: Option<Mark>,
}

impl TableOptions {
    /// Checks and locks the output file to which a command will write an updated version of its
    /// input table. Call this before reading the table, because it may wait for another command
    /// that is writing the file.
    pub fn destination<'a>(
        &'a self,
        output: &'a OutputOptions,
        plot: Option<&'a Path>,
    ) -> Result<Destination<'a>> {
        self.destination_for(output, plot, Some(&self.file), &[])
    }

    /// Checks and locks the output file, as `destination` does, for a command with several inputs.
    /// `table` is the input that the output is an updated version of, if any. In `latin select`,
    /// that is the `--keep` table. `others` lists any further inputs that the command reads.
    pub fn destination_for<'a>(
        &'a self,
        output: &'a OutputOptions,
        plot: Option<&'a Path>,
        table: Option<&Input>,
        others: &[&Input],
    ) -> Result<Destination<'a>> {
        let inputs = Inputs { table, list: self.factors.factors.as_ref(), others };
        Destination::new(output, plot, inputs)
    }

    /// Reads a study from its table, the metadata file beside the table, and the command-line
    /// options. `result` is where the command will write the study.
    pub fn read(&self, changes: Option<Changes>, result: &Destination) -> Result<Study<Table>> {
        let mut setup = self.setup(Bounds::Assumed, changes)?;
        let source = OpenedTable::open(&self.file, Some(result))?;
        setup.records.splice(..0, source.records.clone());
        source.read(&setup, &self.layout())
    }

    /// Gathers what is known of a study before its table is read, such as its factors. This comes
    /// from the command-line options and the `--factors` file. `usual` gives the default bounds
    /// (lowest and highest value) of a numeric column, for when the user gives none.
    pub fn setup(&self, usual: Bounds, changes: Option<Changes>) -> Result<Setup> {
        if let (Input::Stdin, Some(Input::Stdin)) = (&self.file, &self.factors.factors) {
            let cause = "the table and the list of factors cannot both be standard input";
            return Err(Failure::new(cause));
        }
        // If the table is not a workbook, `--sheet` can only mean the sheet of the list of factors.
        let is_text = self.file.path().is_some_and(|path| !save::is_workbook(path));
        let sheet = self.sheet.as_deref().filter(|_| is_text);
        let FactorFile { factors, record } =
            self.factors.read(ListOptions { sheet, decimal: self.decimal }, &usual)?;
        let factors = if factors.is_empty() {
            Factors::Numeric(self.bounds.clone().map_or(usual, Bounds::Given))
        } else {
            Factors::Named(factors)
        };
        Ok(Setup { factors, changes, records: Vec::from_iter(record) })
    }

    pub fn layout(&self) -> Layout {
        let Self { header, row_names, decimal, .. } = *self;
        Layout { sheet: self.sheet.clone(), header, row_names, decimal }
    }

    /// Runs `work` under a progress spinner that shows `label`, prints the notes and warnings that
    /// it collects for the user, and reports any error under the name of the input table.
    pub fn during<T>(
        &self,
        label: &'static str,
        work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>,
    ) -> Result<T> {
        progress::during(label, || self.file.noting(work))
    }
}

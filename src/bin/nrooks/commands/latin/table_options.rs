//! The options of every command that reads a design, and the files that they name.

use clap::Args;
use nrooks::factors::ListOptions;
use nrooks::format::names::{ANSWERS, Names};
use nrooks::latin::Domain;
use nrooks::save;
use nrooks::study::{Bounds, Changes, Factors, Study};
use nrooks::table::{self, Layout, Mark, Table};
use nrooks::text::{self, Advice};

use super::destination::{Destination, OutputOptions};
use super::factor_options::FactorOptions;
use super::plot_options::PlotOptions;
use crate::board_options::one_of;
use crate::input::Input;
use crate::progress;
use crate::report::{Failure, Result};

const MARKS: Names<Mark> = &[("point .", Mark::Point, ""), ("comma ,", Mark::Comma, "")];

#[derive(Args)]
pub struct TableOptions {
    /// A table or a workbook with a run in each row, or `-` for standard input
    pub file: Input,

    #[command(flatten)]
    factors: FactorOptions,

    /// With no --factor, the bounds of every numeric column but an id [default: 0:1]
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

    #[command(flatten)]
    pub plot: PlotOptions,
}

impl TableOptions {
    /// Must come before the table is read.
    pub fn destination<'a>(&'a self, output: &'a OutputOptions) -> Result<Destination<'a>> {
        self.destination_for(output, Some(&self.file))
    }

    /// The same, where the result is another `table` with more rows.
    pub fn destination_for<'a>(
        &'a self,
        output: &'a OutputOptions,
        table: Option<&Input>,
    ) -> Result<Destination<'a>> {
        Destination::new(output, self.plot.path.as_deref(), table, self.factors.factors.as_ref())
    }

    /// `usual` is what a column of numbers is taken for, if the user says nothing.
    pub fn read(&self, usual: Bounds, changes: Option<&Changes>) -> Result<Study<Table>> {
        if let (Input::Stdin, Some(Input::Stdin)) = (&self.file, &self.factors.factors) {
            let cause = "the table and the list of factors cannot both be standard input";
            return Err(Failure::new(cause));
        }
        let Self { header, row_names, decimal, .. } = *self;
        // Where only the list is a workbook, --sheet can mean nothing else.
        let is_text = self.file.path().is_some_and(|path| !save::is_workbook(path));
        let sheet = self.sheet.as_deref().filter(|_| is_text);
        let named = self.factors.read(ListOptions { sheet, decimal })?;
        let factors = if named.is_empty() {
            Factors::Numeric(self.bounds.clone().map_or(usual, Bounds::Given))
        } else {
            Factors::Named(named)
        };
        let layout = Layout { sheet: self.sheet.clone(), header, row_names, decimal };
        self.file.read("reading", |bytes| {
            self.file.noting(|notes| table::read(bytes, &factors, changes, &layout, notes))
        })
    }

    /// Runs `work` as a stage.
    pub fn during<T>(
        &self,
        label: &'static str,
        work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>,
    ) -> Result<T> {
        progress::during(label, || self.file.noting(work))
    }
}

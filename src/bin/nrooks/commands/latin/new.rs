use clap::{ArgGroup, Args};
use nrooks::render::Change;
use nrooks::study::{ListOptions, Request, Study, Table, parse_sizes};

use super::destination::{Destination, OutputOptions, has_extension};
use super::factor_options::{FactorOptions, KINDS};
use super::plot_options::PlotOptions;
use super::run_options::{RunOptions, Sizes};
use crate::progress::Stage;
use crate::report::{self, Answer, Failure, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin new --runs 20 --factor speed=10:15 --factor metal=choice:Pd:Pt:Ni
  nrooks latin new --runs 20,30,50,100 --factors factors.csv --column stress -o study.xlsx
  nrooks latin new --runs 40 --factors factors.csv --criterion maximin --correlation speed,load=0.6";

/// Make a design from its factors alone
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
#[command(group = ArgGroup::new("given").args(["factor", "factors"]).required(true).multiple(true))]
#[command(mut_arg("output", |arg| arg.help("Write to FILE in place of standard output: CSV, or by its name .tsv, .gz or .xlsx")))]
pub struct New {
    /// The number of runs, or a list such as 20,30,50 or 20..100+20 to be Latin at each
    #[arg(long, value_name = "N", value_parser = parse_sizes)]
    runs: Sizes,

    #[command(flatten)]
    factors: FactorOptions,

    /// The same as --factors-sheet
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// An empty column for results
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,

    #[command(flatten)]
    making: RunOptions,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    plot: PlotOptions,
}

impl New {
    pub fn run(self) -> Result<Answer> {
        let (path, list) = (self.output.path(), self.factors.factors.as_ref());
        let destination = Destination::new(&self.output, self.plot.path.as_deref(), None, list)?;
        let factors =
            self.factors.read(ListOptions { sheet: self.sheet.as_deref(), decimal: None })?;

        let (separator, mut notes) =
            (if has_extension(path, "tsv") { '\t' } else { ',' }, Vec::new());
        let table = Table::fresh(factors, &self.column, self.runs.len() > 1, separator, &mut notes)
            .map_err(Failure::new)?;
        report::advise(&notes);
        destination.check_keeps_results(&table, &[])?;
        let counted = table.count();
        let (study, mut notes) = (Study::of_table(&table, &counted), Vec::new());
        let request = Request { optimize: true, ..self.making.request(study.space) };
        self.plot.chosen(&study)?;
        let stage = Stage::start("making", None);
        let grown = study
            .start(&self.runs, &request, stage.watcher(), &mut notes)
            .map_err(|error| Failure::advised(&error))?;
        drop(stage);
        report::advise(&notes);
        self.plot.draw(&study, Change::Extended(&grown.made), &study.stages_with(&grown))?;
        destination.write(&table, |out| table.write_extended(out, &grown))?;
        Ok(Answer::Yes)
    }
}

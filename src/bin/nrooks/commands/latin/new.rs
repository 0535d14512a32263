use std::fs::File;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use nrooks::latin::Domain;
use nrooks::render::Change;
use nrooks::study::{
    ListOptions, Options, Request, Selection, Study, Table, any_number, parse_sizes,
};

use super::destination::{Destination, has_extension};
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

    /// Write to FILE in place of standard output: CSV, or by its name .tsv, .gz or .xlsx
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    plot: PlotOptions,
}

impl New {
    pub fn run(self) -> Result<Answer> {
        let (path, list) = (self.output.as_deref(), self.factors.factors.as_ref());
        let destination = Destination::new(path, self.plot.path.as_deref(), None, list)?;
        let factors =
            self.factors.read(ListOptions { sheet: self.sheet.as_deref(), decimal: None })?;
        self.check_keeps_results(&factors)?;

        let (separator, mut notes) =
            (if has_extension(path, "tsv") { '\t' } else { ',' }, Vec::new());
        let table = Table::fresh(factors, &self.column, self.runs.len() > 1, separator, &mut notes)
            .map_err(Failure::new)?;
        report::advise(&notes);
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

    /// The command that began a study is easily run again, when its file is full of results.
    fn check_keeps_results(&self, factors: &[(String, Domain)]) -> Result<()> {
        let Some(path) = self.output.as_deref().filter(|path| path.is_file()) else {
            return Ok(());
        };
        // Its bounds may have changed since.
        let columns = factors.iter().map(|(name, _)| (name.clone(), any_number()));
        let options = Options::of(Selection::Named(columns.collect()));
        let old = File::open(path)
            .ok()
            .and_then(|file| Table::read(file, &options, &mut Vec::new()).ok());
        let Some(column) = old.and_then(|table| table.results().into_iter().next()) else {
            return Ok(());
        };
        let cause = format!("{} holds results under {column}, which would be lost", path.display());
        Err(Failure::new(cause)
            .help("name another file, or add runs to it with `nrooks latin extend`"))
    }
}

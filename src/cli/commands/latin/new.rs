use clap::{ArgGroup, Args};

use super::destination::{Destination, Inputs, OutputOptions};
use super::factor_options::{FactorOptions, KINDS, WhereOption};
use super::plot_options::PlotOptions;
use super::run_options::RunOptions;
use super::sizes::{Sizes, parse_sizes};
use crate::common::save::separator_for;
use crate::common::terminal::progress::Stage;
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::designs::factors::ListOptions;
use crate::designs::study::{Bounds, Changes, FactorFile, Factors, Setup};
use crate::designs::table::{self, Edited};

const EXAMPLES: &str = "\
Examples:
  nrooks latin new --runs 20 --factor speed=10:15 --factor metal=choice:Pd:Pt:Ni
  nrooks latin new --runs 20,30,50,100 --factors factors.csv --column stress -o study.csv
  nrooks latin new --runs 30 --factors pipe.csv --where 'bore + 4 <= outer' -o study.csv
  nrooks latin new --runs 40 --factors factors.csv --criterion maximin --correlation speed,load=0.6";

/// Make a design from its factors alone
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
#[command(group = ArgGroup::new("given").args(["factor", "factors"]).required(true).multiple(true))]
#[command(mut_arg("output", |arg| arg.help("Write to FILE in place of standard output, and its record to FILE.toml: CSV, or by its name .tsv, .gz or .xlsx")))]
pub struct NewArgs {
    /// The number of runs, or a list such as 20,30,50 or 20..100+20 to be Latin at each
    #[arg(long, value_name = "N", value_parser = parse_sizes)]
    runs: Sizes,

    #[command(flatten)]
    factors: FactorOptions,

    /// The same as --factors-sheet
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    #[command(flatten)]
    region: WhereOption,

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

impl NewArgs {
    pub fn run(self) -> Result<Answer> {
        let path = self.output.path();
        let list = self.factors.factors.as_ref();
        let inputs = Inputs { list, ..Inputs::default() };
        let destination = Destination::new(&self.output, self.plot.path.as_deref(), inputs)?;
        let options = ListOptions { sheet: self.sheet.as_deref(), decimal: None };
        let FactorFile { factors, record } = self.factors.read(options, &Bounds::Observed)?;
        let changes = Some(Changes { constraints: self.region.constraints, ..Changes::default() });
        let setup =
            Setup { factors: Factors::Named(factors), changes, records: Vec::from_iter(record) };
        let study = report::noting(|notes| {
            table::fresh(&setup, &self.column, self.runs.len() > 1, separator_for(path), notes)
        })?;
        let replaced = destination.check_keeps_results(&study, &[])?;
        let plotted = self.plot.factors(&study)?;
        let request = self.making.request(study.space());
        let outcome = report::noting(|notes| {
            let stage = Stage::start("making", None);
            request.extend(&study, &self.runs, stage.watcher(), notes)
        })?;
        destination.check_keeps_progress(replaced.as_ref(), &study, &outcome.record)?;
        self.plot.draw(|| study.plot_extension(&outcome, &plotted))?;
        let edited = Edited::new(&study, &outcome.edit, None).map_err(Failure::new)?;
        destination.write_study(&edited, &outcome.record, None)?;
        if replaced.is_some_and(|old| old.fingerprint() != outcome.record.fingerprint()) {
            report::note(
                "the file held another plan with the same ids; if you made any of its runs, do not fill in their results",
            );
        }
        Ok(Answer::Yes)
    }
}

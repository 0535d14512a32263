use clap::Args;

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::history_options::HistoryOptions;
use super::plot_options::PlotOptions;
use super::run_options::RunOptions;
use super::sizes::{Sizes, parse_sizes};
use super::table_options::TableOptions;
use crate::cli::input::check_keeps;
use crate::common::terminal::progress::Stage;
use crate::common::terminal::report::{Answer, Failure, Result};
use crate::designs::study::Request;
use crate::designs::table::{Edited, Survivor};

const EXAMPLES: &str = "\
Examples:
  nrooks latin extend unit.txt --to 40 -o unit.txt
  nrooks latin extend runs.csv --to 30 --strict --factor speed=10:15 -o thirty.csv
  nrooks latin extend study.csv --to 40,60,100 -o study.csv
  nrooks latin extend study.csv --failed 7,23 -o study.csv
  nrooks latin extend study.csv --factor heat=25:80 --was heat=20 --to 80 -o study.csv
  nrooks latin extend study.xlsx --factors factors.csv --add 20 --new-only -o next.csv";

/// Add runs in the empty strata, and keep the old rows as they are
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub struct ExtendArgs {
    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    plot: PlotOptions,

    /// The number of runs to end with, where a multiple of a Latin design's is always exact; or a list such as 40,60,100 to be Latin at each [default: only replace the runs that failed or were deleted]
    #[arg(long, value_name = "N", value_parser = parse_sizes)]
    to: Option<Sizes>,

    /// The number of runs to add, in place of --to
    #[arg(long, value_name = "K", conflicts_with = "to")]
    add: Option<usize>,

    #[command(flatten)]
    making: RunOptions,

    /// Give up the fewest old rows that make the result exactly Latin
    #[arg(long)]
    strict: bool,

    /// Write only the header and the new rows
    #[arg(long)]
    new_only: bool,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl ExtendArgs {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(&self.output, self.plot.path.as_deref())?;
        let study = self.table.read(Some(self.history.changes()), &destination)?;
        let path = self.output.path();
        let file = &self.table.file;
        let plotted = self.plot.factors(&study)?;
        // Rows that came through a pipe survive only in the output file, and `--new-only` leaves
        // them out of that file.
        let survivor = (file.is_file() || !self.new_only).then_some(Survivor::Runs(&study, &[]));
        let stored = destination.check_keeps_results(&study, survivor.as_slice())?;
        if self.new_only {
            check_keeps(path, file)?;
        }
        let request = Request { strict: self.strict, ..self.making.request(study.space()) };
        let added = self.add.map(|runs| vec![study.rows().len().saturating_add(runs)]);
        let sizes = self.to.clone().or(added).unwrap_or_default();
        let outcome = file.noting(|notes| {
            let stage = Stage::start("extending", None);
            request.extend(&study, &sizes, stage.watcher(), notes)
        })?;
        // Rows that are planned anew hold no results, but the rows that `--strict` gives up may
        // hold results.
        if !outcome.result.dropped.is_empty() {
            let dropped = &outcome.edit.dropped;
            check_keeps(path, file)?;
            if !file.is_file() {
                destination.check_keeps_results(&study, &[Survivor::Runs(&study, dropped)])?;
            }
        }
        destination.check_keeps_progress(stored.as_ref(), &study, &outcome.record)?;
        self.plot.draw(|| study.plot_extension(&outcome, &plotted))?;
        let edited = Edited::new(&study, &outcome.edit, None).map_err(Failure::new)?;
        if self.new_only {
            destination.write_batch(&edited.without_old_rows(), &study)?;
        } else {
            destination.write_study(&edited, &outcome.record, Some(&study))?;
        }
        Ok(Answer::Yes)
    }
}

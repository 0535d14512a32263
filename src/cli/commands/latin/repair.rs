use clap::Args;

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::plot_options::PlotOptions;
use super::table_options::TableOptions;
use crate::cli::input::check_keeps;
use crate::common::terminal::report::{Answer, Failure, Result};
use crate::designs::latin::Placement;
use crate::designs::table::{Edited, Survivor};

const EXAMPLES: &str = "\
Examples:
  nrooks latin repair points.txt -o latin.txt
  nrooks latin repair plan.csv --factor speed=10:15 --factor load=40:60 --centered --plot moved.svg";

/// Move the runs the least distance that makes them Latin
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
#[command(mut_arg("force", |arg| arg.help("Move runs that have a result too, and replace FILE even if it holds results that would be lost")))]
pub struct RepairArgs {
    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    plot: PlotOptions,

    /// Put every value at the centre of its stratum
    #[arg(long)]
    centered: bool,

    #[command(flatten)]
    output: OutputOptions,
}

impl RepairArgs {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(&self.output, self.plot.path.as_deref())?;
        let study = self.table.read(None, &destination)?;
        let stored = destination.check_keeps_results(&study, &[Survivor::Runs(&study, &[])])?;
        let plotted = self.plot.factors(&study)?;
        let placement = if self.centered { Placement::Centered } else { Placement::Nearest };
        let outcome = self.table.during("repairing", |notes| {
            study.repair_or_force(placement, self.output.force, notes)
        })?;
        destination.check_keeps_progress(stored.as_ref(), &study, &outcome.record)?;
        if !outcome.edit.changed.is_empty() {
            check_keeps(self.output.path(), &self.table.file)?;
        }
        self.plot.draw(|| study.plot_repair(&outcome.result, &plotted))?;
        let edited = Edited::new(&study, &outcome.edit, None).map_err(Failure::new)?;
        destination.write_study(&edited, &outcome.record, Some(&study))?;
        Ok(Answer::Yes)
    }
}

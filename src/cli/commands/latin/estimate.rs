use clap::Args;

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::history_options::HistoryOptions;
use super::plot_options::PlotOptions;
use super::table_options::TableOptions;
use crate::common::terminal::output;
use crate::common::terminal::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin estimate study.csv
  nrooks latin estimate study.csv --chance 'stress > 280' --plot estimate.svg
  nrooks latin estimate runs.csv --factor speed=10:15 --factor load=normal:50:5 --json";

/// Give each result's mean with an error bar, and say which factors matter
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
#[command(mut_arg("path", |arg| arg.help("Draw the estimate at each stage, and the result against each factor")))]
#[command(mut_arg("plot_factors", |arg| arg.help("The factors to draw, up to 10 [default: those that matter most]")))]
#[command(mut_arg("done", |arg| arg.hide(true)))]
pub struct EstimateArgs {
    #[command(flatten)]
    table: TableOptions,

    /// Also give the probability of a condition on the results and the factors, such as 'stress > 280'; may be repeated
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    chance: Vec<String>,

    /// Print the answers as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    plot: PlotOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl EstimateArgs {
    pub fn run(self) -> Result<Answer> {
        let nowhere = OutputOptions::default();
        let destination = self.table.destination(&nowhere, self.plot.path.as_deref())?;
        let study = self.table.read(Some(self.history.changes()), &destination)?;
        let plotted = self.plot.chosen_factors(&study)?;
        let answers =
            self.table.during("estimating", |notes| study.estimate(&self.chance, notes))?;
        self.plot.draw(|| study.plot_answers(&answers, &plotted))?;
        output::verdict(if self.json { answers.json() } else { answers.to_string() })?;
        Ok(Answer::Yes)
    }
}

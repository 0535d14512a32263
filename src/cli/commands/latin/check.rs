use std::ffi::OsString;
use std::io::Write;

use clap::Args;

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::history_options::HistoryOptions;
use super::plot_options::PlotOptions;
use super::sizes::{Sizes, parse_sizes};
use super::table_options::TableOptions;
use crate::cli::arguments;
use crate::common::terminal::output;
use crate::common::terminal::report::{self, Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin check unit.csv
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log --strata 20
  nrooks latin check study.csv --stages

Exit status: 0 if the design is Latin, 1 if it is not or a run breaks a constraint, 2 if it cannot be read.";

/// Say whether each stratum of each factor holds one run
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub struct CheckArgs {
    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    plot: PlotOptions,

    /// Judge the rows as a part of a design of N runs: no two may clash
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Give a verdict for each stage: by the column `stage`, or for the first rows at each size of a list
    #[arg(long, value_name = "LIST", num_args = 0..=1, default_missing_value = BY_COLUMN, value_parser = parse_stages, conflicts_with = "strata")]
    stages: Option<Sizes>,

    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    history: HistoryOptions,
}

const BY_COLUMN: &str = "column";

/// Parses the value of `--stages`, for a study whose runs were added in batches. For example,
/// `20,50` asks to check the first 20 runs and then the first 50. The value `column` gives an empty
/// list, which means that the table's column `stage` tells each run's batch.
fn parse_stages(text: &str) -> std::result::Result<Sizes, String> {
    if text == BY_COLUMN { Ok(Vec::new()) } else { parse_sizes(text) }
}

/// Rewrites a `--stages` that is not followed by a list of sizes as `--stages=column`. Otherwise,
/// in `latin check --stages study.csv`, clap would take the file's name for the list.
pub fn settle_stages(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_list = |word: &OsString| {
        let of_list = |c: char| c.is_ascii_digit() || ",.+ ".contains(c);
        word.to_str().is_some_and(|word| word == BY_COLUMN || word.chars().all(of_list))
    };
    if arguments::after(["latin", "check"], &arguments).is_some()
        && let Some(at) = arguments.iter().position(|word| word == "--stages")
        && arguments.get(at + 1).is_some_and(|next| !is_list(next))
    {
        arguments[at].push(format!("={BY_COLUMN}"));
    }
    arguments
}

impl CheckArgs {
    pub fn run(self) -> Result<Answer> {
        let nowhere = OutputOptions::default();
        let study = self.table.read(
            Some(self.history.changes()),
            &self.table.destination(&nowhere, self.plot.path.as_deref())?,
        )?;
        if study.differs_from_record() {
            report::note(
                "`check` does not save these changes, so give the same options to `extend`",
            );
        }
        let plotted = self.plot.factors(&study)?;
        let found = self.table.during("checking", |notes| match &self.stages {
            Some(sizes) => study.check_stages(sizes, notes),
            None => study.check(self.strata, notes),
        })?;
        self.plot.draw(|| study.plot_report(&found, &plotted))?;
        if self.json {
            found.remarks.iter().for_each(report::note);
            output::verdict_by(|out| {
                serde_json::to_writer(&mut *out, &study.json(&found))?;
                writeln!(out)
            })?;
        } else {
            output::verdict(&found)?;
        }
        Ok(found.is_latin.into())
    }
}

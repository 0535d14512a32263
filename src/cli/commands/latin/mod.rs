//! `nrooks latin`, whose subcommands work on Latin hypercube designs.
//!
//! - `new`, `next`, `fill`, `estimate`, `check`, `extend`, `select` and `repair` are the subcommands.
//! - The modules whose names end in `_options` hold the options that several subcommands share, and
//!   `sizes` parses a list of sizes.
//! - `source` opens a table together with its records, and `destination` writes the result.

mod check;
mod destination;
mod estimate;
mod extend;
mod factor_options;
mod fill;
mod history_options;
mod new;
mod next;
mod plot_options;
mod repair;
mod run_options;
mod select;
mod sizes;
mod source;
mod table_options;

pub use check::settle_stages;
use clap::Subcommand;

use crate::common::terminal::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin new --runs 20 --factor speed=10:15 --factor metal=choice:Pd:Pt:Ni -o study.csv
  nrooks latin next study.csv > batch.csv
  nrooks latin fill study.csv results.csv
  nrooks latin estimate study.csv --chance 'stress > 280'
  nrooks latin extend study.csv --failed 7,12 --to 40 -o study.csv
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log
  nrooks latin extend unit.txt --to 40 -o forty.txt --plot forty.svg
  nrooks latin select sites.csv --runs 30 --factor slope --factor soil
  nrooks latin repair points.csv --bounds -1:1 -o latin.csv";

/// Plan a study as a Latin hypercube, check it, extend it, and estimate from its results
#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Latin {
    New(new::NewArgs),
    Next(next::NextArgs),
    Fill(fill::FillArgs),
    Estimate(estimate::EstimateArgs),
    Check(check::CheckArgs),
    Extend(extend::ExtendArgs),
    Select(select::SelectArgs),
    Repair(repair::RepairArgs),
}

impl Latin {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::New(command) => command.run(),
            Self::Next(command) => command.run(),
            Self::Fill(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Extend(command) => command.run(),
            Self::Select(command) => command.run(),
            Self::Repair(command) => command.run(),
        }
    }
}

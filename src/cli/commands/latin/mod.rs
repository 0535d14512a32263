//! `nrooks latin`, whose subcommands work on Latin hypercube designs.
//!
//! - `new`, `check`, `extend`, `select` and `repair` are the subcommands.
//! - The modules whose names end in `_options` hold the options that several subcommands share, and
//!   `sizes` parses a list of sizes.
//! - `source` opens a table together with its records, and `destination` writes the result.

mod check;
mod destination;
mod extend;
mod factor_options;
mod history_options;
mod new;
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
  nrooks latin extend study.csv --failed 7,12 --to 40 -o study.csv
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log
  nrooks latin extend unit.txt --to 40 -o forty.txt --plot forty.svg
  nrooks latin select sites.csv --runs 30 --factor slope --factor soil
  nrooks latin repair points.csv --bounds -1:1 -o latin.csv";

/// Make, check, extend, select or repair a Latin hypercube design
#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Latin {
    New(new::NewArgs),
    Check(check::CheckArgs),
    Extend(extend::ExtendArgs),
    Select(select::SelectArgs),
    Repair(repair::RepairArgs),
}

impl Latin {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::New(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Extend(command) => command.run(),
            Self::Select(command) => command.run(),
            Self::Repair(command) => command.run(),
        }
    }
}

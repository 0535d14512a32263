//! `nrooks latin`.

mod check;
mod extend;
mod repair;
mod table_options;

use clap::Subcommand;

use crate::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log
  nrooks latin extend unit.txt --to 40 -o forty.txt --plot forty.svg
  nrooks latin repair points.csv --bounds -1:1 -o latin.csv";

/// Check, extend or repair a Latin hypercube design
#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Latin {
    Check(check::Check),
    Extend(extend::Extend),
    Repair(repair::Repair),
}

impl Latin {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Check(command) => command.run(),
            Self::Extend(command) => command.run(),
            Self::Repair(command) => command.run(),
        }
    }
}

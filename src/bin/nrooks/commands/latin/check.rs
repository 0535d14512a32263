use clap::Args;
use nrooks::render::Change;
use nrooks::study::Study;

use super::factor_options::KINDS;
use super::table_options::TableOptions;
use crate::output;
use crate::report::{self, Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin check unit.csv
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log --strata 20

Exit status: 0 if the design is Latin, 1 if it is not, 2 if it cannot be read.";

/// Say whether each stratum of each factor holds one run
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub struct Check {
    #[command(flatten)]
    table: TableOptions,

    /// Judge the rows as a part of a design of N runs: no two may clash
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(None)?;
        let table = self.table.read()?;
        let study = Study::of_table(&table);
        let checked = self.table.during("checking", |notes| study.check(self.strata, notes))?;
        destination.plot(&table, Change::Checked(checked.strata, &checked.factors))?;
        if self.json {
            checked.remarks().iter().for_each(report::note);
            output::verdict(checked.json())?;
        } else {
            output::verdict(checked.text())?;
        }
        Ok(checked.is_latin().into())
    }
}

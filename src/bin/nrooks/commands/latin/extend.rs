use std::path::PathBuf;

use clap::Args;
use nrooks::latin::ExtendOptions;
use nrooks::render::Change;
use nrooks::study::Study;

use super::table_options::TableOptions;
use crate::output;
use crate::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin extend unit.txt --to 40 -o unit.txt
  nrooks latin extend runs.csv --to 30 --strict --factor speed=10:15 -o thirty.csv
  echo run,a,b | nrooks latin extend - --to 20 --optimize";

/// Add runs in the empty strata, and keep the old rows as they are
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Extend {
    #[command(flatten)]
    table: TableOptions,

    /// The number of runs to end with; a multiple of a Latin design's is always exact
    #[arg(long, value_name = "N")]
    to: usize,

    /// The same seed gives the same file
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Give up the fewest old rows that make the result exactly Latin
    #[arg(long)]
    strict: bool,

    /// Swap values among the new rows to lower the discrepancy
    #[arg(long)]
    optimize: bool,

    /// Write to FILE in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Extend {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(self.output.as_deref())?;
        let table = self.table.read()?;
        let mut options = ExtendOptions::default();
        (options.seed, options.strict, options.optimize) = (self.seed, self.strict, self.optimize);
        let (study, path) = (Study::of_table(&table), self.output.as_deref());
        let extension =
            self.table.during("extending", |notes| study.extend(self.to, options, notes))?;
        if !extension.dropped.is_empty() {
            output::check_keeps(path, &self.table.file)?;
        }
        let change = Change::Extended(&extension);
        self.table
            .write(&table, change, destination, |out| table.write_extended(out, &extension))?;
        Ok(Answer::Yes)
    }
}

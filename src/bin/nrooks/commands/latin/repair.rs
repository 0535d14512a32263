use clap::Args;
use nrooks::latin::Placement;
use nrooks::render::Change;
use nrooks::study::{Holder, Study};

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::table_options::TableOptions;
use crate::output;
use crate::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin repair points.txt -o latin.txt
  nrooks latin repair runs.csv --factor speed=10:15 --centered --plot moved.svg";

/// Move the runs the least distance that makes them Latin
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub struct Repair {
    #[command(flatten)]
    table: TableOptions,

    /// Put every value at the centre of its stratum
    #[arg(long)]
    centered: bool,

    #[command(flatten)]
    output: OutputOptions,
}

impl Repair {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(&self.output)?;
        let table = self.table.read(None)?;
        destination.check_keeps_results(&table, &[Holder::Moved(&table)])?;
        let counted = table.count();
        let placement = if self.centered { Placement::Centered } else { Placement::Nearest };
        let (study, path) = (Study::of_table(&table, &counted), self.output.path());
        let repair = self.table.during("repairing", |notes| study.repair(placement, notes))?;
        if repair.factors.iter().any(|movement| movement.moved > 0) {
            output::check_keeps(path, &self.table.file)?;
        }
        self.table.plot.draw(&study, Change::Repaired(&repair), &study.stages_of_runs())?;
        destination.write(&table, |out| table.write_repaired(out, &repair))?;
        Ok(Answer::Yes)
    }
}

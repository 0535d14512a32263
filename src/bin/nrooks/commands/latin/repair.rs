use std::path::PathBuf;

use clap::Args;
use nrooks::latin::Placement;
use nrooks::render::Change;
use nrooks::wording::{counted, number, significant};

use super::table_options::TableOptions;
use crate::report::{self, Answer, Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  nrooks latin repair points.txt -o latin.txt
  nrooks latin repair runs.csv --factor speed=10:15 --centered --plot moved.svg";

/// Move the runs the least distance that makes them Latin
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Repair {
    #[command(flatten)]
    table: TableOptions,

    /// Put every value at the centre of its stratum
    #[arg(long)]
    centered: bool,

    /// Write to FILE in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Repair {
    pub fn run(self) -> Result<Answer> {
        let table = self.table.read_confirmed()?;
        let placement = if self.centered { Placement::Centered } else { Placement::Nearest };
        let repair = progress::during("repairing", || table.design().repair(placement))
            .map_err(Failure::new)?;

        let moved: usize = repair.factors.iter().map(|movement| movement.moved).sum();
        if moved > 0 {
            output::check_keeps(self.output.as_deref(), &self.table.file)?;
        }
        report::note(format_args!("moved {moved} of {}", counted(repair.values.len(), "value")));
        for ((name, _), movement) in
            table.factors().iter().zip(&repair.factors).filter(|(_, movement)| movement.moved > 0)
        {
            let [total, farthest] = [movement.total, movement.farthest]
                .map(|distance| number(significant(distance, 6)));
            report::note(format_args!(
                "factor {name}: moved {}, by {total} in all and {farthest} at most",
                movement.moved
            ));
        }
        self.table.write(
            &table,
            Change::Repaired(&repair),
            self.output.as_deref(),
            |mut out| table.write_repaired(&mut out, &repair),
        )?;
        Ok(Answer::Yes)
    }
}

use clap::Args;
use nrooks::render::Change;
use nrooks::study::{Holder, Request, Study, Table, parse_sizes};

use super::destination::OutputOptions;
use super::factor_options::KINDS;
use super::history_options::HistoryOptions;
use super::run_options::{RunOptions, Sizes};
use super::table_options::TableOptions;
use crate::output;
use crate::progress::Stage;
use crate::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin extend unit.txt --to 40 -o unit.txt
  nrooks latin extend runs.csv --to 30 --strict --factor speed=10:15 -o thirty.csv
  nrooks latin extend study.csv --factors factors.csv --to 40,60,100 -o study.csv
  nrooks latin extend study.csv --factors factors.csv --to 40 --failed 7,23 -o study.csv
  nrooks latin extend study.xlsx --factors factors.csv --add 20 --new-only -o next.csv";

/// Add runs in the empty strata, and keep the old rows as they are
#[derive(Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub struct Extend {
    #[command(flatten)]
    table: TableOptions,

    /// The number of runs to end with, where a multiple of a Latin design's is always exact; or a list such as 40,60,100 to be Latin at each
    #[arg(long, value_name = "N", required_unless_present = "add", value_parser = parse_sizes)]
    to: Option<Sizes>,

    /// The number of runs to add, in place of --to
    #[arg(long, value_name = "K", conflicts_with = "to")]
    add: Option<usize>,

    #[command(flatten)]
    making: RunOptions,

    /// Give up the fewest old rows that make the result exactly Latin
    #[arg(long)]
    strict: bool,

    /// Write only the header and the new rows
    #[arg(long)]
    new_only: bool,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl Extend {
    pub fn run(self) -> Result<Answer> {
        let destination = self.table.destination(&self.output)?;
        let table = self.table.read(Some(self.history.changes()))?;
        let counted = table.count();
        let (study, path) = (Study::of_table(&table, &counted), self.output.path());
        let request = Request { strict: self.strict, ..self.making.request(study.space) };
        let added = study.design.runs().saturating_add(self.add.unwrap_or(0));
        let sizes = self.to.clone().unwrap_or(vec![added]);
        self.table.plot.chosen(&study)?;
        // What came through a pipe is safe only in the new file.
        let is_piped = !self.table.file.is_file();
        let holder = (!is_piped || !self.new_only).then_some(Holder::Runs(&table, &[]));
        destination.check_keeps_results(&table, holder.as_slice())?;
        if self.new_only {
            output::check_keeps(path, &self.table.file)?;
        }
        let grown = self.table.file.noting(|notes| {
            let stage = Stage::start("extending", None);
            study.extend(&sizes, &request, stage.watcher(), notes)
        })?;
        if !grown.dropped.is_empty() {
            output::check_keeps(path, &self.table.file)?;
            if is_piped {
                destination.check_keeps_results(&table, &[Holder::Runs(&table, &grown.dropped)])?;
            }
        }
        let write = if self.new_only { Table::write_batch } else { Table::write_extended };
        self.table.plot.draw(&study, Change::Extended(&grown.made), &study.stages_with(&grown))?;
        destination.write(&table, |out| write(&table, out, &grown))?;
        Ok(Answer::Yes)
    }
}

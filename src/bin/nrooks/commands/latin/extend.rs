use std::path::PathBuf;

use clap::Args;
use nrooks::latin::{ExtendOptions, Extension};
use nrooks::render::Change;
use nrooks::study::Table;
use nrooks::wording::counted;

use super::describe;
use super::table_options::TableOptions;
use crate::report::{self, Answer, Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  nrooks latin extend unit.txt --to 40 -o unit.txt
  nrooks latin extend runs.csv --to 30 --strict --factor speed=10:15 -o thirty.csv
  echo run,a,b | nrooks latin extend - --to 20 --optimize";

/// How many sizes above the one asked for are tried for an exact fit.
const NEARBY_SIZES: usize = 64;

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
        let table = self.table.read_confirmed()?;
        let mut options = ExtendOptions::default();
        (options.seed, options.strict, options.optimize) = (self.seed, self.strict, self.optimize);
        let extension = progress::during("extending", || table.design().extend(self.to, options));
        let extension =
            extension.map_err(|error| Failure::new(format_args!("--to {}: {error}", self.to)))?;

        describe::warn_if_coarse(&table, &extension.old_runs);
        if !extension.dropped.is_empty() {
            output::check_keeps(self.output.as_deref(), &self.table.file)?;
            self.report_dropped(&table, &extension);
        } else if extension.is_latin() {
            let (old, new) = (table.design().runs(), self.to - table.design().runs());
            report::note(format_args!(
                "Latin: {} and {}",
                counted(old, "old row"),
                counted(new, "new run")
            ));
        } else {
            self.warn_of_clashes(&table, &extension);
        }
        self.table.write(
            &table,
            Change::Extended(&extension),
            self.output.as_deref(),
            |mut out| table.write_extended(&mut out, &extension),
        )?;
        Ok(Answer::Yes)
    }

    fn next_multiple(&self, table: &Table) -> usize {
        (self.to + 1).next_multiple_of(table.design().runs())
    }

    fn warn_of_clashes(&self, table: &Table, extension: &Extension) {
        let (design, to) = (table.design(), self.to);
        report::warning(format_args!(
            "the result is not Latin: old rows clash in {to} strata, and all were kept"
        ));
        for ((name, factor), seated) in table.factors().iter().zip(&extension.old_runs.factors) {
            if !seated.clashes.is_empty() {
                let share = describe::share(seated.filled + to - design.runs(), to);
                let clashes = describe::clashes(table, factor, &seated.clashes, to).join("; ");
                report::warning(format_args!("factor {name}: {share}; {clashes}"));
            }
        }
        let (last, multiple) = (to + NEARBY_SIZES, self.next_multiple(table));
        let sizes = (to + 1..=last).chain((multiple > last).then_some(multiple));
        match progress::during("trying other sizes", || design.first_exact_size(sizes)) {
            Some(size) => {
                report::note(format_args!("the smallest exact size is {size}: use --to {size}"));
            }
            None => report::note(format_args!(
                "there is no exact size from {to} to {last}, nor at the next multiple, {multiple}"
            )),
        }
        report::note(format_args!("--strict gives up the fewest old rows that make {to} exact"));
    }

    fn report_dropped(&self, table: &Table, extension: &Extension) {
        let (old, dropped) = (table.design().runs(), extension.dropped.len());
        let proof = if extension.proved_fewest {
            "the fewest possible"
        } else {
            "the best found, not proved fewest"
        };
        let rows: Vec<String> =
            extension.dropped.iter().map(|&run| describe::row(table, run)).collect();
        report::warning(format_args!(
            "gave up {}, {proof}: {}",
            counted(dropped, "old row"),
            rows.join(", ")
        ));

        let (cost, multiple) =
            (counted(self.to - old + dropped, "new run"), self.next_multiple(table));
        let other = match table.design().first_exact_size([multiple]) {
            Some(_) => format!("--to {multiple} costs {} and keeps every row", multiple - old),
            None => format!(
                "the next multiple, {multiple}, costs {} but is not exact either",
                multiple - old
            ),
        };
        report::note(format_args!("this Latin design of {} costs {cost}; {other}", self.to));
    }
}

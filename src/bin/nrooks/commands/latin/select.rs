use clap::Args;
use nrooks::render::Change;
use nrooks::study::{
    Changes, Holder, Options, Request, Selection, Study, Table, any_number, parse_column,
};

use super::destination::OutputOptions;
use super::history_options::HistoryOptions;
use super::run_options::parse_effort;
use super::table_options::TableOptions;
use crate::input::Input;
use crate::output;
use crate::progress::Stage;
use crate::report::{self, Answer, Failure, Result};

const EXAMPLES: &str = "\
Examples:
  nrooks latin select sites.csv --runs 30 --factor slope --factor depth --factor soil
  nrooks latin select sites.csv --runs 60 --keep visited.csv --new-only -o next.csv
  awk -F, 'NR == 1 || $2 + $3 <= 1' pool.csv | nrooks latin select - --runs 20";

/// Choose the rows of a pool that come nearest to a Latin design on its own quantiles
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("file", |arg| arg.value_name("POOL").help("A table or a workbook with a possible run in each row, or `-` for standard input")))]
#[command(mut_arg("factor", |arg| arg.value_name("NAME[=KIND]").value_parser(parse_column).help("A column that matters [default: each one of numbers, but for ids]")))]
#[command(mut_arg("bounds", |arg| arg.hide(true)))]
#[command(mut_arg("failed", |arg| arg.requires("keep")), mut_arg("was", |arg| arg.requires("keep")))]
pub struct Select {
    #[command(flatten)]
    pool: TableOptions,

    /// The number of runs to end with
    #[arg(long, value_name = "N")]
    runs: usize,

    /// A table of the runs that are done, which count towards N and come first in the result
    #[arg(long, value_name = "FILE")]
    keep: Option<Input>,

    /// Write only the pool's header and the new rows
    #[arg(long, requires = "keep")]
    new_only: bool,

    /// The same seed gives the same rows
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Search X times as long [default: 1]
    #[arg(long, value_name = "X", value_parser = parse_effort, allow_negative_numbers = true)]
    effort: Option<f64>,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    history: HistoryOptions,
}

impl Select {
    pub fn run(self) -> Result<Answer> {
        let (path, file) = (self.output.path(), &self.pool.file);
        let grown = self.keep.as_ref().filter(|_| !self.new_only);
        let destination = self.pool.destination_for(&self.output, grown)?;
        for input in [file].into_iter().chain(self.keep.iter().filter(|_| self.new_only)) {
            output::check_keeps(path, input)?;
            output::check_keeps(self.pool.plot.path.as_deref(), input)?;
        }
        let changes = self.history.changes();
        let of_pool = Changes { keeps_outside: changes.keeps_outside, ..Changes::default() };
        let pool = self.pool.read_with(Some(any_number()), Some(of_pool))?;
        let kept =
            self.keep.as_ref().map(|keep| self.read_kept(keep, &pool, changes)).transpose()?;
        let is_held = self.keep.as_ref().is_some_and(|keep| keep.is_file() || !self.new_only);
        let mut holders =
            vec![if file.is_file() { Holder::Runs(&pool, &[]) } else { Holder::Piped(&pool) }];
        holders.extend(kept.iter().filter(|_| is_held).map(|kept| Holder::Runs(kept, &[])));
        let written = kept.as_ref().filter(|_| !self.new_only);
        destination.check_keeps_results(written.unwrap_or(&pool), &holders)?;

        let offered = pool.count();
        let offered = Study::of_table(&pool, &offered);
        let done = kept.as_ref().map_or_else(|| offered.none_run(), Table::count);
        let study =
            kept.as_ref().map_or(Study::of_array(&done, None), |kept| Study::of_table(kept, &done));
        self.pool.plot.chosen(&study)?;
        let ids = kept.as_ref().map(|kept| [kept.first_cells(), pool.first_cells()]);
        let request = Request { seed: self.seed, effort: self.effort, ..Request::default() };
        let (stage, mut notes) = (Stage::start("selecting", None), Vec::new());
        let ids = ids.as_ref().map(|[own, theirs]| [&own[..], theirs]);
        let chosen = study.select(&offered, self.runs, ids, &request, stage.watcher(), &mut notes);
        drop(stage);
        report::advise(&notes);
        let chosen = chosen.map_err(|error| Failure::advised(&error))?;
        if self.pool.plot.path.is_some() {
            let space = study.bounded_by(&offered);
            self.pool.plot.draw_in(&space, &study, Change::Selected(&chosen.values), &[])?;
        }
        match written {
            Some(kept) => {
                report::advise(kept.left_behind(&pool, &chosen).as_slice());
                destination.write(kept, |out| kept.write_with_chosen(out, &pool, &chosen))
            }
            None => destination.write(&pool, |out| pool.write_chosen(out, &chosen)),
        }?;
        Ok(Answer::Yes)
    }

    /// Its factors are the pool's. Its layout may be another, so that is found afresh.
    fn read_kept(&self, keep: &Input, pool: &Table, changes: Changes) -> Result<Table> {
        if let (Input::Stdin, Input::Stdin) = (keep, &self.pool.file) {
            return Err(Failure::new("the pool and the kept runs cannot both be standard input"));
        }
        let options = Options {
            decimal: self.pool.decimal,
            changes: Some(changes),
            ..Options::of(Selection::Named(pool.factors()))
        };
        let kept =
            keep.read("reading", |bytes| keep.noting(|notes| Table::read(bytes, &options, notes)))?;
        if kept.has_header() && !pool.has_header() {
            let cause = "the kept runs have a header and the pool has none, so their columns cannot be matched";
            return Err(Failure::new(cause).help("give the pool a header with the same names"));
        }
        Ok(kept)
    }
}

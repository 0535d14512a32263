use std::path::Path;

use clap::Args;

use super::destination::{Destination, OutputOptions};
use super::factor_options::parse_given;
use super::history_options::HistoryOptions;
use super::plot_options::PlotOptions;
use super::run_options::parse_effort;
use super::source::OpenedTable;
use super::table_options::TableOptions;
use crate::cli::input::Input;
use crate::cli::input::check_keeps;
use crate::common::terminal::progress::Stage;
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::designs::study::{Bounds, Edit, Outcome, Remedy, Request, Setup, Study};
use crate::designs::table::{self, Edited, Layout, Survivor, Table};

const EXAMPLES: &str = "\
Examples:
  nrooks latin select sites.csv --runs 30 --factor slope --factor depth --factor soil
  nrooks latin select sites.csv --runs 60 --keep visited.csv --new-only -o next.csv
  nrooks latin select pool.csv --runs 20 --where 'a + b <= 1'";

/// Choose the rows of a pool that come nearest to a Latin design on its own quantiles
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("file", |arg| arg.value_name("POOL").help("A table or a workbook with a possible run in each row, or `-` for standard input")))]
#[command(mut_arg("factor", |arg| arg.value_name("NAME[=KIND]").value_parser(parse_column).help("A column that matters [default: each one of numbers, but for ids]")))]
#[command(mut_arg("bounds", |arg| arg.hide(true)))]
#[command(mut_arg("failed", |arg| arg.requires("keep")), mut_arg("was", |arg| arg.requires("keep")))]
#[command(mut_arg("done", |arg| arg.requires("keep")))]
pub struct SelectArgs {
    #[command(flatten)]
    pool: TableOptions,

    #[command(flatten)]
    plot: PlotOptions,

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

/// Parses a `--factor` option of `latin select`. It is either a column's `NAME` alone, whose range
/// is then taken from the data, or `NAME=KIND`, such as `speed=10:15`.
fn parse_column(text: &str) -> std::result::Result<(String, Bounds), String> {
    if text.contains('=') { parse_given(text) } else { Ok((text.trim().into(), Bounds::Observed)) }
}

impl SelectArgs {
    pub fn run(self) -> Result<Answer> {
        let path = self.output.path();
        let file = &self.pool.file;
        let grown = self.keep.as_ref().filter(|_| !self.new_only);
        let tables: Vec<&Input> = [file].into_iter().chain(&self.keep).collect();
        let destination =
            self.pool.destination_for(&self.output, self.plot.path.as_deref(), grown, &tables)?;
        for input in [file].into_iter().chain(self.keep.iter().filter(|_| self.new_only)) {
            check_keeps(path, input)?;
            check_keeps(self.plot.path.as_deref(), input)?;
        }
        let (pool, kept) = self.read(&destination)?;
        let kept = kept.as_ref();
        let plotted = self.plot.factors(&pool)?;
        let written = kept.filter(|_| !self.new_only);
        let is_held = written.is_some() || self.keep.as_ref().is_some_and(Input::is_file);
        let mut survivors =
            vec![if file.is_file() { Survivor::Runs(&pool, &[]) } else { Survivor::Piped(&pool) }];
        survivors.extend(kept.filter(|_| is_held).map(|kept| Survivor::Runs(kept, &[])));
        let stored = destination.check_keeps_results(written.unwrap_or(&pool), &survivors)?;

        let request = Request { seed: self.seed, effort: self.effort, ..Request::default() };
        let outcome = report::noting(|notes| {
            let stage = Stage::start("selecting", None);
            let sampler = request.sampler(pool.space(), stage.watcher())?;
            let outcome = pool.select(kept, self.runs, &sampler, notes);
            notes.retain(|note| !self.new_only || note.remedy != Some(Remedy::NewOnly));
            outcome
        })?;
        if kept.is_none() || !self.new_only {
            let study = kept.unwrap_or(&pool);
            destination.check_keeps_progress(stored.as_ref(), study, &outcome.record)?;
        }
        self.plot.draw(|| pool.plot_selection(kept, &outcome.result, &plotted))?;
        let Outcome { edit, record, .. } = outcome;
        let edit = if written.is_some() {
            edit
        } else {
            Edit { pool_rows: edit.pool_rows, ..Edit::default() }
        };
        let edited =
            Edited::new(written.unwrap_or(&pool), &edit, Some(&pool)).map_err(Failure::new)?;
        match kept {
            Some(kept) if self.new_only => {
                destination.write_batch(&edited.without_old_rows(), kept)?;
            }
            Some(_) => destination.write_study(&edited, &record, kept)?,
            None => destination.write_study(&edited.without_old_rows(), &record, None)?,
        }
        Ok(Answer::Yes)
    }

    /// Reads the pool, which is the table of candidate runs to choose from, and the table of runs
    /// already made if `--keep` gives one. Both tables have the same factors, but each has its own
    /// file layout.
    fn read(&self, destination: &Destination) -> Result<(Study<Table>, Option<Study<Table>>)> {
        let file = &self.pool.file;
        let layout = Layout { decimal: self.pool.decimal, ..Layout::default() };
        let mut setup = self.pool.setup(Bounds::Observed, Some(self.history.changes()))?;
        let pool = OpenedTable::open(file, None)?;
        let mut of_pool = setup.of_pool(None, pool.records.clone()).map_err(Failure::new)?;
        let Some(keep) = &self.keep else {
            return Ok((pool.read(&of_pool, &self.pool.layout())?, None));
        };
        if let (Input::Stdin, Input::Stdin) = (keep, file) {
            return Err(Failure::new("the pool and the kept runs cannot both be standard input"));
        }
        // A record of the kept runs may name the factors for the pool too. Only the table of kept
        // runs shows whether the record applies, so that table is opened before the pool is read.
        let kept = OpenedTable::open(keep, Some(destination))?;
        setup.records.splice(..0, kept.records.clone());
        if !setup.records.is_empty() && keep.path().is_some_and(Path::is_file) {
            let pool_setup =
                |table, _: &mut _| setup.of_pool(Some(&table), of_pool.records.clone());
            of_pool = keep.read("reading", |bytes| {
                keep.noting(|_| table::open(bytes, &setup, &layout, &mut Vec::new(), pool_setup))
            })?;
        }
        let pool = pool.read(&of_pool, &self.pool.layout())?;
        let kept = kept.read(&Setup { factors: pool.factors(), ..setup }, &layout)?;
        if kept.columns().has_header() && !pool.columns().has_header() {
            let cause = "the kept runs have a header and the pool has none, so their columns cannot be matched";
            return Err(Failure::new(cause).help("give the pool a header with the same names"));
        }
        Ok((pool, Some(kept)))
    }
}

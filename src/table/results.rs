//! The results in a file that is about to be replaced, and whether they are safe elsewhere.
//!
//! A *result* is any filled cell outside the factors, the ids and the stages. The file may be of
//! another study, or be no table at all, so it is only split into cells.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;

use super::text::Table;
use crate::sheet::words::is_id_name;
use crate::sheet::{self, Expected, Row};
use crate::study::{Ids, Meaning, Outline, StageColumn, Study, is_empty};
use crate::text::lines::lines;
use crate::text::{Place, Result, quoted, whole};

/// A study that outlasts the file, as an input or in what replaces it.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    /// All its rows but these, in order. A run is known by its factors' values.
    Runs(&'a Study<Table>, &'a [usize]),
    /// Its runs have moved, so they are known by their order.
    Moved(&'a Study<Table>),
    /// A pool that came through a pipe. If it is no larger than the file, it may be that file.
    Piped(&'a Study<Table>),
}

/// Where the first result in `file` is that none of the `holders` has: `under y`, or `on line 3`.
/// `study` has the factors of the table that is to replace it.
#[doc(hidden)]
pub fn first_lost_result(
    file: impl Read,
    study: &Study<Table>,
    holders: &[Holder],
) -> Result<Option<String>> {
    let (text, _) = whole::read(file)?;
    let factors_in = |names: &[String]| -> Vec<Option<usize>> {
        study.space().names().iter().map(|name| column_named(names, name)).collect()
    };
    let pick = |names: &[String]| -> Vec<usize> {
        let columns: Option<_> = factors_in(names).into_iter().collect();
        columns.filter(|_| !study.columns().head.is_empty()).unwrap_or_default()
    };
    let open =
        |header| sheet::open(&text, Expected { header, row_names: None, numbers: 1, pick: &pick });
    // A header of numbers is one only because the study's is.
    let (separator, top) = Some(open(Some(true)))
        .filter(|(_, top)| top.header.as_ref().is_some_and(|own| !pick(&own.names()).is_empty()))
        .unwrap_or_else(|| open(None));
    let (names, head) =
        top.header.map(|own| (own.names(), own.row.start..own.row.end())).unwrap_or_default();
    let rows = || separator.rows(&text, head.end).filter(Row::is_content);
    let (factors, outline) =
        (factors_in(&names), Outline { headers: vec![names], ..Outline::default() });
    let numbering = (0..outline.headers[0].len().max(2))
        .filter(|&at| numbers_runs(&outline, at, rows(), study));
    let planned: HashSet<usize> = factors.iter().flatten().copied().chain(numbering).collect();

    // A result is known by its run, its column and what it says.
    let is_old = |&(factor, _): &(usize, _)| study.roles.factors[factor].was.is_none();
    let found = factors.iter().enumerate().filter_map(|(factor, &at)| Some((factor, at?)));
    let telling: Vec<_> = found.filter(is_old).collect();
    let (hasher, by_order) = (RandomState::new(), matches!(holders, [Holder::Moved(_)]));
    let run_key = |row: &Row, index: usize, column: &dyn Fn(&(usize, usize)) -> usize| {
        let telling = telling.iter().filter(|_| !by_order);
        let values = telling.map(|each| Meaning::of(&row.text_of(column(each))));
        hasher.hash_one((by_order.then_some(index), values.collect::<Vec<_>>()))
    };
    let key =
        |run: u64, column: usize, cell: &str| hasher.hash_one((run, column, Meaning::of(cell)));
    let (mut missing, mut runs) = (HashMap::<u64, (usize, usize)>::new(), 0);
    for (index, row) in rows().enumerate() {
        let run = LazyCell::new(|| run_key(&row, index, &|&(_, column)| column));
        for at in (0..row.len()).filter(|&at| !planned.contains(&at) && !is_empty(row.cell(at))) {
            missing.entry(key(*run, at, &row.text_of(at))).or_insert((at, 0)).1 += 1;
        }
        runs += 1;
    }
    let columns: HashSet<usize> = missing.values().map(|&(column, _)| column).collect();
    let held = holders.iter().filter_map(|holder| holder.rows(runs));
    for (holder, without) in held.clone().filter(|_| !columns.is_empty()) {
        let (table, own) = (holder.columns(), &holder.columns().outline);
        let theirs = |&at: &usize| {
            Some((at, (0..own.width).find(|&other| own.name(other) == outline.name(at))?))
        };
        let shared: Vec<(usize, usize)> = columns.iter().filter_map(theirs).collect();
        for index in (0..own.rows).filter(|row| without.binary_search(row).is_err()) {
            let row = table.row(index);
            let run = run_key(&row, index, &|&(factor, _)| holder.roles.factors[factor].column);
            for &(at, theirs) in &shared {
                let found = missing.entry(key(run, at, &row.text_of(theirs)));
                found.and_modify(|(_, count)| *count = count.saturating_sub(1));
            }
        }
    }
    if let Some((column, _)) = missing.into_values().filter(|&(_, count)| count > 0).min() {
        let name = outline.headers[0].get(column).filter(|name| !name.is_empty());
        return Ok(Some(name.map_or(format!("in column {}", column + 1), |name| {
            format!("under {}", quoted(name))
        })));
    }

    // A row above the header, or one that was commented out, may hold results too.
    let held = held.flat_map(|(own, _)| lines(&own.columns().text));
    let held = LazyCell::new(|| held.map(|(_, line)| line).collect::<HashSet<_>>());
    let is_aside = |row: &Row| row.end() <= head.start || row.start >= head.end && row.is_comment;
    let is_lost = |row: &Row| is_aside(row) && row.has_number() && !held.contains(row.text);
    let lost = separator.rows(&text, 0).find(is_lost);
    Ok(lost.map(|row| format!("on line {}", Place::START.after(&text[..row.start]).line)))
}

impl<'a> Holder<'a> {
    /// The study and the rows that it does not keep, unless it may be the file of so many `runs`.
    fn rows(self, runs: usize) -> Option<(&'a Study<Table>, &'a [usize])> {
        match self {
            Self::Runs(study, without) => Some((study, without)),
            Self::Piped(pool) if pool.columns().outline.rows <= runs => None,
            Self::Moved(study) | Self::Piped(study) => Some((study, &[])),
        }
    }
}

/// Whether a column holds ids or stages. Results may count up too, so its name must say so.
fn numbers_runs<'a>(
    file: &Outline,
    column: usize,
    rows: impl Iterator<Item = Row<'a>>,
    study: &Study<Table>,
) -> bool {
    let (name, own, cells) =
        (file.name(column), &study.columns().outline, rows.map(|row| row.cell(column)));
    if StageColumn::is_named(&name) {
        let is_result = (0..own.width).any(|at| own.name(at) == name && !study.roles.has(at));
        return !is_result && StageColumn::of(cells).is_some();
    }
    let is_named = column == 0 && file.headers[0].first().is_some_and(|name| is_id_name(name))
        || study.roles.ids.as_ref().is_some_and(|&(at, _)| own.name(at) == name);
    is_named && Ids::of(cells.filter(|cell| !is_empty(cell))).is_some()
}

/// A column with no name goes by its number from 1.
fn column_named(names: &[String], name: &str) -> Option<usize> {
    let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
    let is_unnamed = |&column: &usize| names.get(column).is_none_or(String::is_empty);
    names.iter().position(|own| own == name).or_else(|| numbered().filter(is_unnamed))
}

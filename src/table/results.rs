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
use crate::sheet::{self, Expected, Header, Row, RowNames, Separator};
use crate::study::{Ids, Meaning, Outline, StageColumn, Study, is_empty, label_index};
use crate::text::number::is_number;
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
    let (separator, header) = header_of(&text, study);
    let (names, head) =
        header.as_ref().map(|own| (own.names(), own.row.start..own.end())).unwrap_or_default();
    let rows = || separator.rows(&text, head.end).filter(Row::is_content);
    let factors = factors_in(&names, study);
    let outline = Outline { headers: vec![names], ..Outline::default() };
    let numbering = (0..outline.headers[0].len().max(2))
        .filter(|&at| numbers_runs(&outline, at, rows(), study));
    let numbering: Vec<usize> = numbering.collect();
    // A pool's columns of numbers may be results, unless the user named the factors.
    let pool = holders.first().map(|holder| &holder.study().roles);
    let are_guessed = pool.is_some_and(|own| !own.are_named && own.factors[0].is_unbounded);
    let domains = factors.iter().zip(study.space().domains()).filter(|_| !are_guessed);
    let domains: HashMap<_, _> = domains.filter_map(|(&at, own)| Some((at?, own))).collect();
    let has_row_names = header.is_some_and(|own| own.shift() > 0);
    let is_result = |at: usize, cell: &str| match domains.get(&at) {
        Some(domain) => has_pasted_number(cell) && label_index(domain, cell).is_none(),
        // New rows are numbered, even if the old ones have words for names.
        None if at == 0 && has_row_names && cell.parse::<usize>().is_ok() => false,
        None => !numbering.contains(&at) && !is_empty(cell),
    };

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
        for at in (0..row.len()).filter(|&at| is_result(at, row.cell(at))) {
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

    // So may a comment, a row above the header, or one that was taken for units.
    let held = held.map(|(own, _)| own.columns());
    let held = held.flat_map(|table| table.dialect.separator.rows(&table.text, 0));
    let held = LazyCell::new(|| -> HashSet<_> {
        held.flat_map(|row| [filled_part(row.text), row.remark()]).collect()
    });
    let is_table = runs > 0 || factors.iter().any(Option::is_some);
    let is_lost = |row: &Row| {
        let is_header = row.start == head.start && !head.is_empty() && is_table;
        let is_units = head.contains(&row.start) && row.start > head.start && row.is_content();
        let is_aside = !is_header && (row.start < head.end || row.is_comment);
        let said = if is_aside { filled_part(row.text) } else { row.remark() };
        (is_units || said.contains(char::is_numeric)) && !held.contains(said)
    };
    let lost = separator.rows(&text, 0).find(is_lost);
    Ok(lost.map(|row| format!("on line {}", Place::START.after(&text[..row.start]).line)))
}

/// The column of each of the study's factors, among these `names`.
fn factors_in(names: &[String], study: &Study<Table>) -> Vec<Option<usize>> {
    study.space().names().iter().map(|name| column_named(names, name)).collect()
}

fn header_of<'a>(text: &'a str, study: &Study<Table>) -> (Separator, Option<Header<'a>>) {
    let pick = |names: &[String]| -> Vec<usize> {
        let columns: Option<_> = factors_in(names, study).into_iter().collect();
        columns.filter(|_| !study.columns().head.is_empty()).unwrap_or_default()
    };
    let open = |header| {
        let expected = Expected { header, row_names: None, numbers: 1, pick: &pick };
        let (separator, top) = sheet::open(text, expected);
        (separator, top.header)
    };
    // A header of numbers is one only because the study's is.
    let (separator, mut header) = Some(open(Some(true)))
        .filter(|(_, header)| header.as_ref().is_some_and(|own| !pick(&own.names()).is_empty()))
        .unwrap_or_else(|| open(None));
    // The cell too many may be a result in the last column, and no name in the first.
    let is_doubted = |own: &&mut Header| own.row_names == RowNames::Likely;
    if let Some(own) = header.as_mut().filter(is_doubted)
        && !study.columns().dialect.has_row_names
    {
        own.row_names = RowNames::None;
    }
    (separator, header)
}

/// Whether a number follows a cell's first word, as when `paste` adds one after a tab.
fn has_pasted_number(cell: &str) -> bool {
    let rest = cell.split_once(char::is_whitespace).map_or("", |(_, rest)| rest);
    rest.contains(char::is_numeric) && !is_number(cell)
}

/// A line without the empty cells that a new column adds.
fn filled_part(line: &str) -> &str {
    line.trim_end_matches([',', ';', '\t', ' ', '-', '|'])
}

impl<'a> Holder<'a> {
    fn study(self) -> &'a Study<Table> {
        let (Self::Runs(study, _) | Self::Moved(study) | Self::Piped(study)) = self;
        study
    }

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
        let taken = study.roles.columns();
        let is_result = (0..own.width).any(|at| own.name(at) == name && !taken.contains(&at));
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

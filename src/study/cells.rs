//! When two cells say the same, for tables from files and from Python alike.

use std::collections::{HashMap, HashSet};

use super::describe::label_index;
use crate::latin::Domain;
use crate::sheet::words::is_missing;
use crate::text::number::Numeral;

/// A longer whole number is an id, whose last digits floating point would lose.
pub(super) const MAX_DIGITS: usize = 15;

/// What a cell says, in any case and as any form of the same number.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Number(u64),
    Text(String),
}

impl Meaning {
    pub(super) fn of(cell: &str) -> Self {
        let cell = cell.trim();
        match Numeral::parse(cell).filter(|numeral| numeral.integer.len() <= MAX_DIGITS) {
            Some(numeral) => Self::Number((numeral.value(cell) + 0.0).to_bits()),
            None => Self::Text(cell.to_lowercase()),
        }
    }
}

pub(super) fn is_same(cell: &str, typed: &str) -> bool {
    Meaning::of(cell) == Meaning::of(typed)
}

/// For each of `values`, the `cells` that hold it.
#[must_use]
pub fn rows_with(cells: &[impl AsRef<str>], values: &[impl AsRef<str>]) -> Vec<Vec<usize>> {
    let mut rows: HashMap<_, _> = meanings(values).map(|value| (value, Vec::new())).collect();
    for (row, cell) in meanings(cells).enumerate() {
        rows.entry(cell).and_modify(|rows| rows.push(row));
    }
    meanings(values).map(|value| rows[&value].clone()).collect()
}

/// Whether any of the `new` ids is among the `old`.
#[must_use]
pub fn is_any_taken(new: &[impl AsRef<str>], old: &[impl AsRef<str>]) -> bool {
    let taken: HashSet<_> = meanings(old).collect();
    meanings(new).any(|id| taken.contains(&id))
}

/// The empty cells of an added factor, down to the first row that has another value than it `was`.
/// A category such as `None` is no empty cell.
#[must_use]
pub fn earlier_gaps(domain: &Domain, cells: &[impl AsRef<str>], was: &str) -> Vec<usize> {
    let is_gap = |cell| is_missing(cell) && label_index(domain, cell).is_none();
    let rows = cells.iter().map(AsRef::as_ref).enumerate();
    let earlier = rows.take_while(|&(_, cell)| is_gap(cell) || is_same(cell, was));
    earlier.filter(|&(_, cell)| is_gap(cell)).map(|(row, _)| row).collect()
}

fn meanings(cells: &[impl AsRef<str>]) -> impl Iterator<Item = Meaning> {
    cells.iter().map(|cell| Meaning::of(cell.as_ref()))
}

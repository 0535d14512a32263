//! Interprets a table's cells: when two cells are equivalent, when a cell is blank, and which
//! category a cell names.

use std::collections::HashMap;

use crate::common::text::number::Numeral;
use crate::common::text::words::is_missing;
use crate::designs::latin::Domain;
use crate::designs::latin::space::levels::{Origin, Values};

/// The most digits that a cell may have before its decimal point and still be treated as a number.
/// A longer one is treated as text, like an id, since floating point would lose its last digits.
pub(crate) const MAX_DIGITS: usize = 15;

/// A table cell normalised for comparison, so that neither upper or lower case nor the way in which
/// a number is written matters.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Number(u64),
    Text(String),
}

impl Meaning {
    pub(crate) fn of(cell: &str) -> Self {
        let cell = cell.trim();
        match Numeral::parse(cell).filter(|numeral| numeral.integer.len() <= MAX_DIGITS) {
            Some(numeral) => Self::Number((numeral.value(cell) + 0.0).to_bits()),
            None => Self::Text(cell.to_lowercase()),
        }
    }
}

pub(crate) fn is_same(cell: &str, typed: &str) -> bool {
    Meaning::of(cell) == Meaning::of(typed)
}

/// Maps each cell's value to its row, or to `None` if several rows have that value.
pub(crate) fn positions(
    cells: impl Iterator<Item = impl AsRef<str>>,
) -> HashMap<Meaning, Option<usize>> {
    let mut rows = HashMap::new();
    for (row, cell) in cells.enumerate() {
        rows.entry(Meaning::of(cell.as_ref()))
            .and_modify(|known| *known = None)
            .or_insert(Some(row));
    }
    rows
}

/// Whether a cell is empty, or is exactly what R, pandas or NumPy writes for an empty one.
pub(crate) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "NaN" | "nan")
}

/// Whether a factor's cell holds no value. Words such as `n/a` and `null` count as no value here.
/// In other columns they may mean something else, so those columns use `is_blank`.
pub(crate) fn lacks_value(cell: &str) -> bool {
    is_missing(cell) && !cell.parse().is_ok_and(f64::is_infinite)
}

/// A factor's categories, if it has any.
#[must_use]
pub fn labels(domain: &Domain) -> Option<&[String]> {
    domain.scale().levels()?.labels()
}

/// Returns a factor's list of numbers exactly as the user typed it, if one of them would lose a
/// final zero when printed. For example, `3.10` would become `3.1`.
#[must_use]
pub fn exact_texts(domain: &Domain) -> Option<&[String]> {
    let Origin::Typed(texts) = &domain.scale().levels()?.origin else { return None };
    let has_zero = |text: &String| {
        Numeral::parse(text)
            .is_some_and(|numeral| numeral.fraction.len() > 1 && numeral.fraction.ends_with('0'))
    };
    texts.iter().any(has_zero).then_some(texts)
}

/// Returns the text that declares a stepped factor's range without its step, if `value` lies
/// between two steps. For example, 3 lies between the steps of a factor that goes from 0 to 10 by
/// 2, so the text declares the whole range from 0 to 10.
pub(crate) fn range_around(domain: &Domain, value: f64) -> Option<String> {
    let levels = domain.scale().levels()?;
    let [low, high] = domain.bounds();
    let is_between = low < value && value < high && !levels.holds(value, 0.0);
    let spelled = (is_between && matches!(levels.values, Values::Steps { .. }))
        .then(|| domain.to_string())?;
    Some(spelled.rsplit_once(':')?.0.to_owned())
}

/// Whether a factor takes only separate values, such as integers, steps or categories, and not a
/// continuous range.
#[must_use]
pub fn is_discrete(domain: &Domain) -> bool {
    domain.scale().levels().is_some()
}

/// Whether all of a factor's values are whole numbers that `f64` holds exactly.
#[must_use]
pub fn is_whole(domain: &Domain) -> bool {
    domain.scale().levels().is_some_and(|levels| {
        // For even steps, the first two values and the last decide for all.
        let telling = if let Values::Steps { .. } = levels.values { 2 } else { levels.count() };
        let mut values = (0..telling).chain([levels.count() - 1]).map(|level| levels.value(level));
        values.all(|value| value.fract() == 0.0 && value.abs() < 9e15)
    })
}

/// The index of `label` among a factor's categories, which is the number that stands for it in a
/// design. Case is ignored if there is no exact match, since a spreadsheet may have changed it, as
/// in `TRUE`.
#[expect(clippy::cast_precision_loss, reason = "an index")]
pub(crate) fn label_index(domain: &Domain, label: &str) -> Option<f64> {
    let labels = labels(domain)?;
    let in_any_case = || {
        let mut alike = (0..labels.len()).filter(|&at| is_same(&labels[at], label));
        alike.next().filter(|_| alike.next().is_none())
    };
    labels.iter().position(|known| known == label).or_else(in_any_case).map(|index| index as f64)
}

/// Converts a categorical factor's `label` to its index, or to NaN if it is empty.
///
/// With `n` categories, a label that is none of them gets `n + 1`. The exception is `was`, the
/// fixed value that the factor had before it was added to the study: if that is not a category, it
/// gets `n`.
#[expect(clippy::cast_precision_loss, reason = "an index")]
pub(crate) fn label_value(domain: &Domain, label: &str, was: Option<&str>) -> f64 {
    let is_earlier = || was.is_some_and(|was| is_same(label, was));
    let unknown = || labels(domain).map_or(0, <[_]>::len) + usize::from(!is_earlier());
    if label.is_empty() {
        f64::NAN
    } else {
        label_index(domain, label).unwrap_or_else(|| unknown() as f64)
    }
}

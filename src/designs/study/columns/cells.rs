//! What a cell means: when two say the same, when one is blank, and which category it is.

use crate::common::text::number::Numeral;
use crate::common::text::words::is_missing;
use crate::designs::latin::Domain;
use crate::designs::latin::space::levels::{Origin, Values};

/// A longer whole number is an id, whose last digits floating point would lose.
pub(crate) const MAX_DIGITS: usize = 15;

/// What a cell says, in any case and as any form of the same number.
#[derive(PartialEq, Eq, Hash)]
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

/// Whether a cell is empty, or is exactly what R, pandas or NumPy writes for an empty one.
pub(crate) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "NaN" | "nan")
}

/// Whether a factor's cell holds no value. Only a factor can be sure that `n/a` or `null` says that.
pub(crate) fn lacks_value(cell: &str) -> bool {
    is_missing(cell) && !cell.parse().is_ok_and(f64::is_infinite)
}

/// A factor's categories, if it has any.
#[must_use]
pub fn labels(domain: &Domain) -> Option<&[String]> {
    domain.scale().levels()?.labels()
}

/// The texts of listed numbers, if a number would not show one of them, as with `3.10`.
#[must_use]
pub fn exact_texts(domain: &Domain) -> Option<&[String]> {
    let Origin::Typed(texts) = &domain.scale().levels()?.origin else { return None };
    let has_zero = |text: &String| {
        Numeral::parse(text)
            .is_some_and(|own| own.fraction.len() > 1 && own.fraction.ends_with('0'))
    };
    texts.iter().any(has_zero).then_some(texts)
}

/// A range with the bounds of a factor that has steps, if `value` lies between two of those.
pub(crate) fn range_around(domain: &Domain, value: f64) -> Option<String> {
    let (levels, [low, high]) = (domain.scale().levels()?, domain.bounds());
    let is_between = low < value && value < high && !levels.holds(value, 0.0);
    let spelled = (is_between && matches!(levels.values, Values::Steps { .. }))
        .then(|| domain.to_string())?;
    Some(spelled.rsplit_once(':')?.0.to_owned())
}

/// Whether a factor takes only some values of its range.
#[must_use]
pub fn is_discrete(domain: &Domain) -> bool {
    domain.scale().levels().is_some()
}

/// Whether all of a factor's values are whole numbers that `f64` holds exactly.
#[must_use]
pub fn is_whole(domain: &Domain) -> bool {
    domain.scale().levels().is_some_and(|levels| {
        // Of steps, the first two tell.
        let telling = if let Values::Steps { .. } = levels.values { 2 } else { levels.count() };
        let mut values = (0..telling).chain([levels.count() - 1]).map(|level| levels.value(level));
        values.all(|value| value.fract() == 0.0 && value.abs() < 9e15)
    })
}

/// The value of the category `label`. A spreadsheet may have changed its case, as in `TRUE`.
#[expect(clippy::cast_precision_loss, reason = "an index")]
pub(crate) fn label_index(domain: &Domain, label: &str) -> Option<f64> {
    let labels = labels(domain)?;
    let in_any_case = || {
        let mut alike = (0..labels.len()).filter(|&at| is_same(&labels[at], label));
        alike.next().filter(|_| alike.next().is_none())
    };
    labels.iter().position(|own| own == label).or_else(in_any_case).map(|index| index as f64)
}

/// The value of a category. One that the factor lacks has a value that it lacks too, and that is
/// a special one if it is what the factor `was`.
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

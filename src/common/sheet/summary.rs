//! Recognises a table's summary rows, such as `Total` and `mean`. The label is not enough: the
//! row's numbers must also match that statistic of the other rows.

use std::ops::Range;

use crate::common::text::error::{Advice, Place, ReadError};
use crate::common::text::lines::span;
use crate::common::text::quote::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Summary {
    Total,
    Mean,
    Median,
    Deviation,
    Least,
    Most,
}

const LABELS: [(Summary, &[&str]); 6] = [
    (Summary::Total, &["total", "totals", "grand", "sum"]),
    (Summary::Mean, &["mean", "average", "avg"]),
    (Summary::Median, &["median"]),
    (Summary::Deviation, &["std", "sd", "stdev"]),
    (Summary::Least, &["min", "minimum", "lower"]),
    (Summary::Most, &["max", "maximum", "upper"]),
];

impl Summary {
    /// Returns the statistic, such as the total or the mean, that the first cell of a table's row
    /// names, if any. A cell that ends in a digit, such as `SD1` or `max-3`, is an id and names no
    /// statistic.
    pub(crate) fn labelled(cell: &str) -> Option<Self> {
        if cell.ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let word = &cell[..span(cell, char::is_alphabetic)];
        let is_label = |words: &[&str]| words.iter().any(|label| label.eq_ignore_ascii_case(word));
        LABELS.iter().find(|(_, words)| word.len() > 1 && is_label(words)).map(|&(kind, _)| kind)
    }

    /// Whether a table's row really holds this statistic, such as the mean, of the other rows.
    /// `agrees` says, for each column, whether the row's number matches the statistic.
    ///
    /// Every column must match, except for a total in the last row. Such a total may be partly out
    /// of date, so one matching column is enough.
    pub(crate) fn holds(self, mut agrees: impl Iterator<Item = bool>, is_last: bool) -> bool {
        if self == Self::Total && is_last {
            agrees.any(|matches| matches)
        } else {
            agrees.all(|matches| matches)
        }
    }
}

/// The total, mean, median, standard deviation, minimum and maximum of one column of a table, in
/// the order of the variants of [`Summary`].
pub(crate) struct Summaries([f64; 6]);

impl Summaries {
    #[expect(clippy::cast_precision_loss, reason = "a count of rows")]
    pub(crate) fn of(column: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = column.collect();
        values.sort_unstable_by(f64::total_cmp);
        let count = values.len();
        let total = values.iter().sum::<f64>();
        let Some(last) = count.checked_sub(1) else { return Self([f64::NAN; 6]) };
        let mean = total / count as f64;
        let median = values[last / 2].midpoint(values[count / 2]);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self([total, mean, median, (squares / last as f64).sqrt(), values[0], values[last]])
    }

    /// Whether `value`, which may have been rounded by up to `rounding`, equals the column's
    /// statistic `kind`.
    pub(crate) fn agree(&self, kind: Summary, value: f64, rounding: f64) -> bool {
        let gap = (value - self.0[kind as usize]).abs();
        // A whole number must be strictly less than `rounding` away. Whole numbers are seldom
        // rounded, and half a unit is a large distance on a small board.
        gap <= 1e-9 * value.abs()
            || if rounding < 0.5 { gap <= 1.001 * rounding } else { gap < rounding }
    }
}

/// Says how to test whether row `index` of a table is a summary, such as a total or a mean. Returns
/// the rows to compute the statistic from, and the largest rounding error to allow.
///
/// Usually these are the rows above it, which do not change when rows are appended. For the first
/// row, they are the rows below it. Their mean shifts as rows are appended, and approaches the
/// centre of the design. A real run at the centre could then pass for the mean, so a first row must
/// match to many digits.
pub(crate) fn scope(index: usize, rows: usize) -> (Range<usize>, f64) {
    if index > 0 { (0..index, f64::INFINITY) } else { (1..rows, 1e-5) }
}

/// Chooses which of the rows that are `labelled` like a summary, such as `Total`, to test against
/// the data: the first ten and the last ten. The rest are not tested, because each test reads all
/// the other rows.
pub(crate) fn worth_testing<T>(labelled: &[T]) -> impl Iterator<Item = &T> {
    let (first, rest) = labelled.split_at(labelled.len().min(10));
    first.iter().chain(rest.iter().rev().take(10))
}

pub(crate) fn refusal(place: Place, what: &str) -> ReadError {
    let advice =
        Advice::plain("delete it, or put `# ` before it; if it is data, give it another name");
    place.error(format!("this row {what}, so it is not data")).advise([advice])
}

pub(crate) fn read_as_data(label: &str) -> Advice {
    Advice::plain(format!(
        "the row named {} does not sum up the others, so it was read as data",
        quoted(label)
    ))
}

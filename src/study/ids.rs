//! A first column such as `1, 2, 5` or `E001, E002`, which new rows carry on.

use std::ops::Range;

use crate::text::number::Numeral;

/// How a column numbers its rows.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    prefix: String,
    /// The digits that leading zeros pad to.
    digits: usize,
    largest: u64,
    /// Whether a prefix, padding or their order shows that they are no values of a factor.
    pub are_evident: bool,
}

impl Ids {
    /// `None` unless `cells` are distinct whole numbers with one prefix.
    pub fn of(cells: impl Iterator<Item = impl AsRef<str>>) -> Option<Self> {
        let (mut ids, mut numbers) = (Self::default(), Vec::<u64>::new());
        for cell in cells {
            // Whole numbers that went through floating point.
            let cell = cell.as_ref().strip_suffix(".0").unwrap_or(cell.as_ref());
            let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
            let digits = &cell[prefix.len()..];
            if numbers.is_empty() {
                prefix.clone_into(&mut ids.prefix);
            }
            // The `0.` of `0.25` is no prefix, nor is the start of a date.
            let is_number = !prefix.is_empty() && Numeral::parse(cell).is_some();
            // `memcmp` is slow on the address of an empty `String`.
            let is_other = prefix.bytes().ne(ids.prefix.bytes());
            if is_other || is_number || prefix.starts_with(|c: char| c.is_ascii_digit()) {
                return None;
            }
            if digits.starts_with('0') {
                ids.digits = ids.digits.max(digits.len());
            }
            numbers.push(digits.parse().ok()?);
        }
        let (count, first) = (numbers.len() as u64, numbers.first().copied().unwrap_or(0));
        // Some rows may have been deleted.
        let is_dense = |last: &u64| last - first < 2 * count && (count > 1 || first <= 2);
        let count_up = numbers.is_sorted() && numbers.last().is_none_or(is_dense);
        ids.are_evident = count_up || ids.digits > 1 || !ids.prefix.is_empty();
        numbers.sort_unstable();
        ids.largest = numbers.last().copied().unwrap_or(0);
        numbers.is_sorted_by(|a, b| a < b).then_some(ids)
    }

    /// Files elsewhere may still be named after a run that was deleted.
    pub(super) fn go_past(&mut self, number: u64) {
        self.largest = self.largest.max(number);
    }

    /// The numbers of so many new rows, if that is all that their ids are.
    #[must_use]
    pub fn plain_numbers(&self, count: usize) -> Option<Range<i64>> {
        let first = i64::try_from(self.largest).ok()?.checked_add(1)?;
        let is_plain = self.prefix.is_empty() && self.digits <= first.ilog10() as usize + 1;
        is_plain.then_some(first..first.checked_add(count.try_into().ok()?)?)
    }

    /// The id of new row `index`, from 0.
    #[must_use]
    pub fn new_id(&self, index: usize) -> String {
        let Self { prefix, digits, largest, .. } = self;
        format!("{prefix}{:0digits$}", u128::from(*largest) + index as u128 + 1)
    }
}

/// The number at the end of an id.
pub(super) fn id_number(id: &str) -> Option<u64> {
    let id = id.strip_suffix(".0").unwrap_or(id);
    id[id.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].parse().ok()
}

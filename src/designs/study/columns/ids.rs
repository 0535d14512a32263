//! Recognises the ids of a study's runs, such as `1, 2, 5` or `E001, E002`, and continues their
//! numbering for new rows.

use std::ops::Range;

use crate::common::text::number::Numeral;

/// How many ascending integers with small gaps, such as `41, 42, 44, 45, 47`, are enough to
/// identify a column as run ids, whatever number they start at. Fewer may be results that look like
/// ids by chance.
const CONVINCING_COUNT: u64 = 5;

/// The pattern of the run ids in a column, such as `E001, E002`: their prefix, their zero padding
/// and the largest number so far.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    prefix: String,
    /// The width that leading zeros pad the numbers to.
    digits: usize,
    largest: u64,
    /// Whether a prefix, padding or their order shows that the cells are ids, and not a factor's
    /// values or results.
    pub are_evident: bool,
}

impl Ids {
    /// Reads `cells` as ids. Returns `None` unless they are distinct whole numbers with one prefix.
    pub fn of(cells: impl Iterator<Item = impl AsRef<str>>) -> Option<Self> {
        let mut ids = Self::default();
        let mut numbers = Vec::new();
        for cell in cells {
            let id = Id::parse(cell.as_ref())?;
            if numbers.is_empty() {
                id.prefix.clone_into(&mut ids.prefix);
            }
            ids.include(&id).then_some(())?;
            numbers.push(id.number);
        }
        ids.are_evident = count_up(&numbers) || ids.digits > 1 || !ids.prefix.is_empty();
        numbers.sort_unstable();
        numbers.is_sorted_by(|a, b| a < b).then_some(ids)
    }

    /// Works out the pattern of ids in a column that is known to hold ids, though some may be names
    /// such as `baseline`. New ids take the commonest prefix. If no id has a number, new ids go on
    /// from the number of rows.
    pub(crate) fn among(cells: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut by_prefix = indexmap::IndexMap::<String, (Self, usize)>::new();
        let mut rows = 0;
        for cell in cells {
            rows += 1;
            let Some(id) = Id::parse(cell.as_ref()) else { continue };
            let (ids, count) = by_prefix
                .entry(id.prefix.to_owned())
                .or_insert_with(|| (Self { prefix: id.prefix.to_owned(), ..Self::default() }, 0));
            *count += usize::from(ids.include(&id));
        }
        let commonest = by_prefix.into_values().max_by_key(|&(_, count)| count);
        commonest.map_or(Self { largest: rows, ..Self::default() }, |(ids, _)| ids)
    }

    /// Updates the largest id number and the zero padding with `id`, and returns true. If `id` has
    /// a different prefix from the other ids, it changes nothing and returns false.
    fn include(&mut self, id: &Id) -> bool {
        // `memcmp` is slow on the address of an empty `String`.
        let has_prefix = id.prefix.bytes().eq(self.prefix.bytes());
        if has_prefix {
            self.digits = self.digits.max(id.padded_digits);
            self.largest = self.largest.max(id.number);
        }
        has_prefix
    }

    /// Makes new ids start above `number`. This avoids reusing the id of a run that is no longer in
    /// the table.
    pub(crate) fn go_past(&mut self, number: u64) {
        self.largest = self.largest.max(number);
    }

    /// The ids of `count` new rows as numbers, if those ids need no prefix and no padding.
    #[must_use]
    pub fn plain_numbers(&self, count: usize) -> Option<Range<i64>> {
        let first = i64::try_from(self.largest).ok()?.checked_add(1)?;
        let is_plain = self.prefix.is_empty() && self.digits <= first.ilog10() as usize + 1;
        is_plain.then_some(first..first.checked_add(count.try_into().ok()?)?)
    }

    /// The id to give to the row at `index`, from 0, among the rows being added. It continues the
    /// existing numbering.
    #[must_use]
    pub fn new_id(&self, index: usize) -> String {
        let Self { prefix, digits, largest, .. } = self;
        format!("{prefix}{:0digits$}", u128::from(*largest) + index as u128 + 1)
    }
}

/// A run's id, such as `E007`, split into its prefix and its number.
struct Id<'a> {
    prefix: &'a str,
    number: u64,
    /// How many digits the id's number has if it starts with a zero, and otherwise 0.
    padded_digits: usize,
}

impl<'a> Id<'a> {
    fn parse(cell: &'a str) -> Option<Self> {
        // A whole number that went through floating point may end in `.0`.
        let cell = cell.strip_suffix(".0").unwrap_or(cell);
        let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &cell[prefix.len()..];
        // The `0.` of `0.25` is no prefix, nor is the start of a date.
        let is_number = !prefix.is_empty() && Numeral::parse(cell).is_some();
        if is_number || prefix.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let padded_digits = if digits.starts_with('0') { digits.len() } else { 0 };
        Some(Self { prefix, number: digits.parse().ok()?, padded_digits })
    }
}

/// Whether a column's `numbers` look like row numbers: ascending and close together, with gaps
/// allowed for deleted rows.
fn count_up(numbers: &[u64]) -> bool {
    let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else { return true };
    let count = numbers.len() as u64;
    let is_unbroken = count > 2 && last.checked_sub(first) == Some(count - 1);
    numbers.is_sorted()
        && last - first < 2 * count
        && (first <= 2 || count >= CONVINCING_COUNT || is_unbroken)
}

/// The number at the end of an id.
pub(crate) fn id_number(id: &str) -> Option<u64> {
    Id::parse(id).map(|id| id.number)
}

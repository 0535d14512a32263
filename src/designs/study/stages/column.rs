//! The `stage` column of a study that is run in stages. It gives the stage at which each run joins
//! the design.

use std::ops::Range;

use crate::common::text::number::whole;
use crate::designs::study::columns::cells::is_blank;

/// The stage number in each existing row, or `None` where the cell is blank.
#[derive(Clone, Debug, Default)]
pub(crate) struct StageColumn(pub Vec<Option<u32>>);

impl StageColumn {
    /// The header of the column that gives each run's stage. It is matched in upper or lower case.
    pub(crate) const NAME: &str = "stage";

    /// Whether this header is `stage`, ignoring case and surrounding spaces, so that its column may
    /// give each run's stage.
    pub(crate) fn is_named(name: &str) -> bool {
        name.trim().eq_ignore_ascii_case(Self::NAME)
    }

    /// Parses a column's cells as stage numbers. Returns `None` if a cell is neither blank nor a
    /// whole number.
    pub(crate) fn of(cells: impl Iterator<Item = impl AsRef<str>>) -> Option<Self> {
        let number = |cell: &str| match whole(cell) {
            _ if is_blank(cell) => Some(None),
            number => i32::try_from(number.ok()?).ok()?.try_into().ok().map(Some),
        };
        cells.map(|cell| number(cell.as_ref())).collect::<Option<_>>().map(Self)
    }

    /// The distinct stage numbers, in ascending order.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.0.iter().flatten().copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The first unbroken block of rows that have this stage number.
    pub(super) fn block(&self, stage: u32) -> Range<usize> {
        let start = self.0.iter().take_while(|&&number| number != Some(stage)).count();
        start..start + self.0[start..].iter().take_while(|&&number| number == Some(stage)).count()
    }

    /// Whether a column of numbers looks like the stages of a study: every row has a number, the
    /// first unbroken block of 1s has at least two rows but not all, no number is skipped, and a
    /// number is seldom lower than the one above it.
    pub(crate) fn counts_up(&self) -> bool {
        let next = |last: u32, cell: &Option<u32>| {
            cell.filter(|stage| (1..=last + 1).contains(stage)).map(|stage| stage.max(last))
        };
        let starts_with_a_block = (2..self.0.len()).contains(&self.block(1).len());
        starts_with_a_block && self.0.iter().try_fold(0, next).is_some() && self.is_mostly_sorted()
    }

    /// Whether fewer than a tenth of the rows have a lower stage than the row above. In a study,
    /// only the replacement of a failed run goes back to an earlier stage.
    fn is_mostly_sorted(&self) -> bool {
        10 * self.0.windows(2).filter(|pair| pair[1] < pair[0]).count() < self.0.len()
    }
}

//! The `stage` column, which says from which stage on each run counts.

use std::ops::Range;

use crate::common::text::number::whole;
use crate::designs::study::columns::cells::is_blank;

/// The number in each old row, if it has one.
#[derive(Clone, Debug, Default)]
pub(crate) struct StageColumn(pub Vec<Option<u32>>);

impl StageColumn {
    /// The column's header, which may be in any case.
    pub(crate) const NAME: &str = "stage";

    /// Whether a column with this header may hold stages.
    pub(crate) fn is_named(name: &str) -> bool {
        name.trim().eq_ignore_ascii_case(Self::NAME)
    }

    /// `None` if some cell holds anything but a whole number.
    pub(crate) fn of(cells: impl Iterator<Item = impl AsRef<str>>) -> Option<Self> {
        let number = |cell: &str| match whole(cell) {
            _ if is_blank(cell) => Some(None),
            number => i32::try_from(number.ok()?).ok()?.try_into().ok().map(Some),
        };
        cells.map(|cell| number(cell.as_ref())).collect::<Option<_>>().map(Self)
    }

    /// The numbers that occur, in order.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.0.iter().flatten().copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// A stage's first block of rows.
    pub(super) fn block(&self, stage: u32) -> Range<usize> {
        let start = self.0.iter().take_while(|&&own| own != Some(stage)).count();
        start..start + self.0[start..].iter().take_while(|&&own| own == Some(stage)).count()
    }

    /// Whether every row has a number, and they come in blocks of 1, 2 and so on.
    pub(crate) fn counts_up(&self) -> bool {
        let next = |last: u32, own: &Option<u32>| {
            own.filter(|own| (1..=last + 1).contains(own)).map(|own| own.max(last))
        };
        let starts_with_a_block = (2..self.0.len()).contains(&self.block(1).len());
        starts_with_a_block && self.0.iter().try_fold(0, next).is_some() && self.is_mostly_sorted()
    }

    /// Only a replacement goes back to an earlier stage.
    fn is_mostly_sorted(&self) -> bool {
        10 * self.0.windows(2).filter(|pair| pair[1] < pair[0]).count() < self.0.len()
    }
}

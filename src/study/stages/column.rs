//! The `stage` column, which says from which stage on each run counts.

use crate::latin::{Design, Extension};
use crate::sheet::words::is_missing;
use crate::text::number::whole;

/// The number in each old row, if it has one.
#[derive(Clone, Debug, Default)]
pub struct StageColumn(pub Vec<Option<u32>>);

impl StageColumn {
    /// The column's header, which may be in any case.
    pub const NAME: &str = "stage";

    /// Whether a column with this header may hold stages.
    #[must_use]
    pub fn is_named(name: &str) -> bool {
        name.trim().eq_ignore_ascii_case(Self::NAME)
    }

    /// `None` if some cell holds anything but a whole number.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let number = |cell: &str| match whole(cell) {
            _ if is_missing(cell) => Some(None),
            number => i32::try_from(number.ok()?).ok()?.try_into().ok().map(Some),
        };
        cells.map(number).collect::<Option<_>>().map(Self)
    }

    /// The numbers that occur, in order.
    pub(in crate::study) fn numbers(&self) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.0.iter().flatten().copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The runs that count in a stage.
    pub(in crate::study) fn runs(&self, stage: u32) -> Vec<usize> {
        (0..self.0.len()).filter(|&run| self.0[run].is_some_and(|own| own <= stage)).collect()
    }

    /// The number of each new run, unless the column seems to be about something else.
    #[must_use]
    pub fn continued(&self, old: &Design, extension: &Extension) -> Option<Vec<u32>> {
        let numbers = self.numbers();
        // A stage of a disease or of a process is a result, which must not be invented.
        let is_ours = |&first: &u32| {
            let part = old.part(&self.runs(first));
            part.design().first_exact_size([part.design().runs()]).is_some()
        };
        let fits =
            extension.sizes.len() > 1 || old.runs() == 0 || numbers.first().is_some_and(is_ours);
        fits.then(|| new_stages(numbers.last().copied(), old.runs(), extension))
    }
}

/// Numbers the new runs' stages after `last`. Old runs with no number are the first stage.
pub(in crate::study) fn new_stages(
    last: Option<u32>,
    old_runs: usize,
    extension: &Extension,
) -> Vec<u32> {
    let (kept, mut stages) = (old_runs - extension.dropped.len(), Vec::new());
    let sizes = extension.sizes.iter().filter(|&&size| size > kept);
    for (size, stage) in sizes.zip(last.unwrap_or(u32::from(old_runs > 0)) + 1..) {
        stages.resize(size - kept, stage);
    }
    stages
}

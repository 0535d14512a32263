//! The rows that do not count: how users name them, and what is said of them.

use super::Study;
use super::cells::is_same;
use super::describe::{label_index, labels};
use super::runs::blame;
use crate::latin::{Counted, Domain, Error, History, Precision, Space};
use crate::text::error::{Advice, Result};
use crate::wording::counted;

/// The value of a category. One that the factor lacks has a value that it lacks too, and that is
/// a special one if it is what the factor `was`.
#[must_use]
#[expect(clippy::cast_precision_loss, reason = "an index")]
pub fn label_value(domain: &Domain, label: &str, was: Option<&str>) -> f64 {
    let is_earlier = || was.is_some_and(|was| is_same(label, was));
    let unknown = || labels(domain).map_or(0, <[_]>::len) + usize::from(!is_earlier());
    label_index(domain, label).unwrap_or_else(|| unknown() as f64)
}

/// What to do about so many of the `rows`, which are outside the bounds.
fn outside_advice(outside: usize, rows: usize) -> Advice {
    let (verb, them) = if outside == 1 { ("is", "it") } else { ("are", "them") };
    let rows = counted(rows, "row");
    let text =
        format!("{outside} of the {rows} {verb} outside the bounds; to keep {them} uncounted");
    Advice::option(text, "outside", "keep")
}

/// That advice, if such rows are all that is wrong.
pub(super) fn advice_on(
    history: &History,
    space: &Space,
    values: &[f64],
    precision: Precision,
) -> Option<Advice> {
    let counted = history.clone().keep_outside(true).count(space, values, precision).ok()?;
    Some(outside_advice(counted.outside().len(), counted.whole().runs()))
}

/// [`History::count`] for an array. With no history, the caller has no way to keep rows.
pub fn count_array<'a>(
    history: Option<&History>,
    space: &'a Space,
    values: &'a [f64],
    precision: Precision<'a>,
) -> Result<Counted<'a>> {
    history.unwrap_or(&History::default()).count(space, values, precision).map_err(|error| {
        let is_stray = matches!(error, Error::OutOfBounds { .. } | Error::NotAValue { .. });
        let advice =
            history.filter(|_| is_stray).and_then(|own| advice_on(own, space, values, precision));
        blame(space)(error).advise(advice)
    })
}

impl Study<'_> {
    /// The rows that failed or are outside the bounds, in order.
    #[must_use]
    pub fn uncounted_rows(&self) -> Vec<usize> {
        let mut rows = [&self.counted.failed, self.counted.outside()].concat();
        rows.sort_unstable();
        rows
    }

    /// A line for each kind of row that does not count.
    pub(super) fn uncounted(&self) -> Vec<String> {
        let kinds =
            [("failed", &self.counted.failed[..]), ("outside the bounds", self.counted.outside())];
        let of_rows = kinds.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(why, rows)| {
            let (count, which) =
                (counted(rows.len(), "row"), self.listed_rows(rows.iter().copied()));
            format!("{count} {why}, kept but not counted: {which}")
        });
        let of_factors = self.design.added_factors().map(|factor| {
            let (name, runs) = (&self.space.names()[factor], self.design.before(factor));
            let runs = counted(runs, "run");
            format!(
                "factor {name} had one value in the first {runs}, and is judged on the later ones"
            )
        });
        of_rows.chain(of_factors).collect()
    }

    /// The size of the Latin design that the runs were before some failed, or else their number.
    pub(super) fn whole_size(&self) -> usize {
        let (runs, failed) = (self.design.runs(), self.counted.failed.len());
        let size = (failed > 0).then(|| self.design.first_exact_size(runs..=runs + failed));
        size.flatten().unwrap_or(runs)
    }
}

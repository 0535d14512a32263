//! What is likely when a verdict is true, and the table is not what its owner meant.

use crate::common::wording::counted;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Design, Precision};
use crate::designs::study::runs::Runs;

/// How many rows at either end are tried as later additions.
const MAX_ADDED: usize = 200;

/// Each try may seat every value, so a large table gets only as many tries as this allows, or one.
const MAX_SEATED: usize = 4_000_000;

/// The most rows that are tried as factors.
const MAX_TRANSPOSED: usize = 1000;

impl Runs<'_> {
    /// Remarks on a design that is, or is not, Latin as a whole.
    pub(crate) fn hints(&self, is_latin: bool) -> Vec<String> {
        if !self.uncounted().is_empty() {
            return Vec::new();
        }
        let added = (!is_latin).then(|| added_rows(self.design)).flatten();
        added.into_iter().chain(transposition(self.design, is_latin)).collect()
    }
}

fn is_latin(design: Design) -> bool {
    design.first_exact_size([design.runs()]).is_some()
}

fn added_rows(design: Design) -> Option<String> {
    let (runs, width) = (design.runs(), design.factors.len());
    // Fewer rows are often Latin by chance.
    let fewest = if width > 1 { 2 } else { 3 };
    let tries = (MAX_SEATED / design.values.len().max(1)).clamp(1, MAX_ADDED);
    (1..=tries.min(runs / 2).min(runs.saturating_sub(fewest))).find_map(|added| {
        let (kept, others) = (runs - added, counted(added, "row"));
        let ends = [(0, "first", "appended"), (added, "last", "put before them")];
        let (_, end, how) = ends.into_iter().find(|&(first, ..)| is_latin(design.slice(first..first + kept)))?;
        Some(format!("the {end} {kept} rows are Latin, so {others} may have been {how}, such as a baseline run"))
    })
}

fn transposition(design: Design, is_latin_as_it_is: bool) -> Option<String> {
    let (runs, width) = (design.runs(), design.factors.len());
    // A few short rows are often Latin by chance.
    let is_telling = if is_latin_as_it_is { width > runs.max(4) } else { width > 2 };
    if !is_telling
        || !matches!(design.scale(0), Scale::Line(_))
        || !(1..=MAX_TRANSPOSED).contains(&runs)
        || design.scales().any(|each| each != design.scale(0))
    {
        return None;
    }
    let turned = |cells: &[f64]| -> Vec<f64> {
        (0..width).flat_map(|column| cells.iter().skip(column).step_by(width)).copied().collect()
    };
    let (factors, values, roundings);
    (factors, values) = (vec![design.factors[0].clone(); runs], turned(design.values));
    let mut other = Design { factors: &factors, values: &values, ..design };
    if let Precision::Printed(each) = design.precision {
        roundings = turned(each);
        other.precision = Precision::Printed(&roundings);
    }
    is_latin(other).then(|| {
        format!("the table looks transposed: its {width} columns are Latin as runs, but each run needs a row")
    })
}

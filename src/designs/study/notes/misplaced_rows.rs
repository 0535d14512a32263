//! Hints that a table's rows are not laid out as the user meant: extra rows stand before or after a
//! Latin design, or the table is transposed.

use super::uncounted;
use crate::common::wording::counted;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Design, Precision};
use crate::designs::study::runs::Runs;

/// The most rows to leave off either end of a table that is not Latin, when testing whether it is a
/// Latin design with extra rows added.
const MAX_ADDED: usize = 200;

/// Limits the work of testing whether a table is a Latin design with extra rows added. The test
/// tries leaving off one row, then two, and so on, and each try may read every value in the table.
/// The number of tries is at most this limit divided by the number of values, but always at least
/// one.
const MAX_SEATED: usize = 4_000_000;

/// The most rows that a table may have and still be tested for being transposed.
const MAX_TRANSPOSED: usize = 1000;

/// Returns messages that the table may be a Latin design with extra rows at one end, or may be
/// transposed. `is_latin` says whether the design is Latin as it stands. There are no messages
/// if some rows are left out of the design, if a factor was added partway through the study, or if
/// the study has constraints.
pub(crate) fn hints(runs: &Runs, is_latin: bool) -> Vec<String> {
    if !uncounted::all(runs).is_empty() || runs.design.region.is_some() {
        return Vec::new();
    }
    // If the table still has the size at which nrooks left it, nobody has added rows by hand.
    let is_as_written = runs.applied.sizes.last() == Some(&runs.design.runs());
    let added = (!is_latin && !is_as_written).then(|| added_rows(runs.design)).flatten();
    added.into_iter().chain(transposition(runs.design, is_latin)).collect()
}

fn is_latin(design: Design) -> bool {
    design.first_exact_size([design.runs()]).is_some()
}

fn added_rows(design: Design) -> Option<String> {
    let runs = design.runs();
    let width = design.factors.len();
    // A design with fewer rows than this is often Latin by chance.
    let fewest = if width > 1 { 2 } else { 3 };
    let tries = (MAX_SEATED / design.values.len().max(1)).clamp(1, MAX_ADDED);
    (1..=tries.min(runs / 2).min(runs.saturating_sub(fewest))).find_map(|added| {
        let kept = runs - added;
        let others = counted(added, "row");
        let ends = [(0, "first", "appended"), (added, "last", "put before them")];
        let (_, end, how) =
            ends.into_iter().find(|&(first, ..)| is_latin(design.slice(first..first + kept)))?;
        Some(format!(
            "the {end} {kept} rows are Latin, so {others} may have been {how}, such as a baseline run"
        ))
    })
}

fn transposition(design: Design, is_latin_as_it_is: bool) -> Option<String> {
    let runs = design.runs();
    let width = design.factors.len();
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
    let factors = vec![design.factors[0].clone(); runs];
    let values = turned(design.values);
    let roundings;
    let mut other = Design { factors: &factors, values: &values, ..design };
    if let Precision::Printed(each) = design.precision {
        roundings = turned(each);
        other.precision = Precision::Printed(&roundings);
    }
    is_latin(other).then(|| {
        format!("the table looks transposed: its {width} columns are Latin as runs, but each run needs a row")
    })
}

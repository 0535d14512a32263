//! Strata and rows in the user's terms: their units, and rows counted from 1.

use nrooks::latin::{Clash, Factor, Reliance, Report};
use nrooks::study::Table;
use nrooks::wording::{number, significant};

use crate::report;

/// Longer lists are cut. `check --json` has them whole.
const MAX_LISTED: usize = 10;

pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items
        .len()
        .checked_sub(MAX_LISTED)
        .filter(|&more| more > 0)
        .map(|more| format!("and {more} more"));
    items.take(MAX_LISTED).chain(more).collect::<Vec<_>>().join(", ")
}

/// `3`, or `3 (id E7)` where the two differ.
pub fn row(table: &Table, run: usize) -> String {
    match table.id(run).filter(|id| id.parse() != Ok(run + 1)) {
        Some(id) => format!("{} (id {id})", run + 1),
        None => (run + 1).to_string(),
    }
}

/// `8 of 10 strata filled (80%)`. It never rounds up to 100%.
pub fn share(filled: usize, strata: usize) -> String {
    let tenths = u32::try_from(1000 * filled as u64 / strata as u64).unwrap_or(0);
    format!("{filled} of {strata} strata filled ({}%)", f64::from(tenths) / 10.0)
}

/// Strata `start..end`, with the digits that tell neighbouring borders apart.
pub fn stretch(factor: &Factor, [start, end]: [usize; 2], strata: usize) -> String {
    let [low, next, high] = [start, start + 1, end].map(|border| factor.border(border, strata));
    let is_close =
        |digits, value: f64| (significant(value, digits) - value).abs() <= (next - low) / 1000.0;
    let [low, high] = [low, high].map(|value| {
        let value = if value.abs() < (next - low) / 1e6 && !factor.is_log() { 0.0 } else { value };
        number(significant(value, (4..17).find(|&digits| is_close(digits, value)).unwrap_or(17)))
    });
    format!("{low} to {high}")
}

fn clash(table: &Table, factor: &Factor, clash: &Clash, strata: usize) -> String {
    let rows = list(clash.runs.iter().map(|&run| row(table, run)));
    format!("rows {rows} in {}", stretch(factor, [clash.strata.start, clash.strata.end], strata))
}

/// The clashes of one factor, as many as are worth reading.
pub fn clashes(table: &Table, factor: &Factor, clashes: &[Clash], strata: usize) -> Vec<String> {
    let more =
        (clashes.len() > MAX_LISTED).then(|| format!("and {} more", clashes.len() - MAX_LISTED));
    clashes
        .iter()
        .take(MAX_LISTED)
        .map(|each| clash(table, factor, each, strata))
        .chain(more)
        .collect()
}

/// Warns of factors whose digits are too few for this many strata.
pub fn warn_if_coarse(table: &Table, report: &Report) {
    for ((name, _), seated) in table.factors().iter().zip(&report.factors) {
        if seated.reliance == Reliance::CoarseRounding {
            report::warning(format_args!(
                "factor {name} is rounded by more than a stratum's width, and the verdict rests on that; save more digits"
            ));
        }
    }
}

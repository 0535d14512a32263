//! Strata and rows in the user's terms.

use super::Study;
use crate::latin::{Clash, Factor, Reliance};
use crate::text::error::Advice;
use crate::wording::{listed, number, significant};

/// `8 of 10 strata filled (80%)`. It never rounds up to 100%.
pub(super) fn share(filled: usize, strata: usize) -> String {
    let tenths = u32::try_from(1000 * filled as u64 / strata as u64).unwrap_or(0);
    format!("{filled} of {strata} strata filled ({}%)", f64::from(tenths) / 10.0)
}

/// Strata `start..end`, with the digits that tell neighbouring borders apart.
pub(super) fn stretch(factor: &Factor, [start, end]: [usize; 2], strata: usize) -> String {
    let [low, next, high] = [start, start + 1, end].map(|border| factor.border(border, strata));
    let is_close =
        |digits, value: f64| (significant(value, digits) - value).abs() <= (next - low) / 1000.0;
    let [low, high] = [low, high].map(|value| {
        let value = if value.abs() < (next - low) / 1e6 && !factor.is_log() { 0.0 } else { value };
        number(significant(value, (4..17).find(|&digits| is_close(digits, value)).unwrap_or(17)))
    });
    format!("{low} to {high}")
}

impl Study<'_> {
    /// The clashes of one factor, as many as are worth reading.
    pub(super) fn clashes(&self, factor: usize, clashes: &[Clash], strata: usize) -> Vec<String> {
        let words = |clash: &Clash| {
            let ends = [clash.strata.start, clash.strata.end];
            format!(
                "{} in {}",
                self.rows(&clash.runs),
                stretch(&self.space.factors[factor], ends, strata)
            )
        };
        listed(clashes.iter().map(words))
    }

    /// `row 3`, or `rows 3, 4`.
    pub(super) fn rows(&self, runs: &[usize]) -> String {
        let rows = listed(runs.iter().map(|&run| self.row(run))).join(", ");
        format!("{} {rows}", if runs.len() == 1 { "row" } else { "rows" })
    }

    /// Warns of factors whose digits are too few for this many strata.
    pub(super) fn warn_if_coarse(
        &self,
        each: impl Iterator<Item = Reliance>,
        notes: &mut Vec<Advice>,
    ) {
        for (name, reliance) in self.space.names().iter().zip(each) {
            if reliance == Reliance::CoarseRounding {
                notes.push(Advice::warning(format!(
                    "factor {name} is rounded by more than a stratum's width, and the verdict rests on that; save more digits"
                )));
            }
        }
    }
}

//! Strata and rows in the user's terms.

use super::Study;
use crate::latin::{Clash, Factor, Reliance, Report};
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
    pub(super) fn clashes(&self, factor: usize, report: &Report) -> Vec<String> {
        let words = |Clash { strata, runs }: &Clash| {
            let rows = listed(runs.iter().map(|&run| self.row(run))).join(", ");
            let ends = [strata.start, strata.end];
            format!("rows {rows} in {}", stretch(&self.space.factors[factor], ends, report.strata))
        };
        listed(report.factors[factor].clashes.iter().map(words))
    }

    /// Warns of factors whose digits are too few for this many strata.
    pub(super) fn warn_if_coarse(&self, report: &Report, notes: &mut Vec<Advice>) {
        for (name, seated) in self.space.names().iter().zip(&report.factors) {
            if seated.reliance == Reliance::CoarseRounding {
                notes.push(Advice::warning(format!(
                    "factor {name} is rounded by more than a stratum's width, and the verdict rests on that; save more digits"
                )));
            }
        }
    }
}

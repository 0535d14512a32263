//! Strata and rows in the user's terms.

use std::ops::Range;

use super::Study;
use crate::latin::space::levels::Values;
use crate::latin::space::scale::Scale;
use crate::latin::{Clash, Domain, Reliance, Seated, Space};
use crate::text::error::Advice;
use crate::wording::{listed, number, significant};

/// `8 of 10 strata filled (80%)`. It never rounds up to 100%.
pub(super) fn share(filled: usize, strata: usize) -> String {
    let Some(tenths) = (1000 * filled as u64).checked_div(strata as u64) else {
        return "not varied yet".to_owned();
    };
    let tenths = u32::try_from(tenths).unwrap_or(0);
    format!("{filled} of {strata} strata filled ({}%)", f64::from(tenths) / 10.0)
}

/// The least and the greatest of `values`.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// A factor's categories, if it has any.
#[must_use]
pub fn labels(domain: &Domain) -> Option<&[String]> {
    domain.scale().levels()?.labels()
}

/// Whether all of a factor's values are whole numbers that `f64` holds exactly.
#[must_use]
pub fn is_whole(domain: &Domain) -> bool {
    domain.scale().levels().is_some_and(|levels| {
        // Of steps, the first two tell.
        let telling = if let Values::Steps { .. } = levels.values { 2 } else { levels.count() };
        let mut values = (0..telling).chain([levels.count() - 1]).map(|level| levels.value(level));
        values.all(|value| value.fract() == 0.0 && value.abs() < 9e15)
    })
}

/// The value of the category `label`. A spreadsheet may have changed its case, as in `TRUE`.
#[must_use]
#[expect(clippy::cast_precision_loss, reason = "an index")]
pub fn label_index(domain: &Domain, label: &str) -> Option<f64> {
    let labels = labels(domain)?;
    let in_any_case = || {
        let mut alike = (0..labels.len()).filter(|&at| labels[at].eq_ignore_ascii_case(label));
        alike.next().filter(|_| alike.next().is_none())
    };
    labels.iter().position(|own| own == label).or_else(in_any_case).map(|index| index as f64)
}

/// What each distribution was taken to be, since conventions differ between tools.
pub(super) fn meanings(space: &Space) -> impl Iterator<Item = Advice> {
    space.names().iter().zip(&space.domains).filter_map(|(name, domain)| {
        let Scale::Curve(curve) = domain.scale() else { return None };
        let marks = [0.5, 0.025, 0.975].map(|share| curve.value_at(share));
        let [median, low, high] = marks.map(|value| {
            number(tidy(
                value,
                (marks[2] - marks[1]).min(value.abs().max(1e-9 * (marks[2] - marks[1]))),
            ))
        });
        Some(Advice::plain(format!(
            "factor {name} is {:#}: median {median}, central 95% from {low} to {high}",
            curve.distribution
        )))
    })
}

/// `value` with four digits, or as many more as keep it within a thousandth of `width`.
fn tidy(value: f64, width: f64) -> f64 {
    let is_close = |&digits: &usize| (significant(value, digits) - value).abs() <= width / 1000.0;
    significant(value, (4..17).find(is_close).unwrap_or(17))
}

/// Strata `start..end`, with the digits that tell neighbouring borders apart.
fn stretch(scale: Scale, [start, end]: [usize; 2], strata: usize) -> String {
    let ends = scale.ends([start, end], strata);
    if scale.levels().is_some() {
        return span_of_levels(scale, ends);
    }
    // A distribution's outer strata have no end, so the width is that of one nearby.
    let nearby = if ends[0].is_finite() && start + 1 < strata { start } else { start.max(2) - 1 };
    let [low, next] = scale.ends([nearby, strata.min(nearby + 1)], strata);
    let width = Some(next - low).filter(|width| width.is_finite()).unwrap_or(f64::MAX);
    let [low, high] = ends.map(|value| {
        let is_zero = value.abs() < width / 1e6 && width < f64::MAX && scale.bounds()[0] < 0.0;
        number(tidy(if is_zero { 0.0 } else { value }, width))
    });
    format!("{low} to {high}")
}

fn span_of_levels(scale: Scale, ends: [f64; 2]) -> String {
    let [low, high] = ends.map(|value| scale.text(value));
    if low == high { low } else { format!("{low} to {high}") }
}

impl Study<'_> {
    /// What a factor lacks, if anything: its empty strata, or where counts decide, those.
    pub(super) fn lacks(
        &self,
        factor: usize,
        gaps: &[Range<usize>],
        strata: usize,
    ) -> Option<String> {
        let scale = self.design.scale(factor);
        if gaps.is_empty() {
            None
        } else if let Some((levels, counts)) =
            scale.levels().zip(self.design.counts(factor, strata))
        {
            let count =
                |(level, count)| format!("{count} at {}", scale.text(levels.value(level as u64)));
            Some(format!("runs: {}", listed(counts.0.iter().enumerate().map(count)).join(", ")))
        } else {
            let own = strata - self.design.before(factor);
            let gaps = gaps.iter().map(|gap| stretch(scale, [gap.start, gap.end], own));
            Some(format!("empty: {}", listed(gaps).join(", ")))
        }
    }

    /// The clashes of one factor, as many as are worth reading. `strata` are its own.
    pub(super) fn clashes(&self, factor: usize, clashes: &[Clash], strata: usize) -> Vec<String> {
        let words = |clash: &Clash| {
            let (scale, rows) = (self.design.scale(factor), self.rows(&clash.runs));
            if scale.levels().is_none() {
                return format!(
                    "{rows} in {}",
                    stretch(scale, [clash.strata.start, clash.strata.end], strata)
                );
            }
            let ends = extent(clash.runs.iter().map(|&run| self.design.value(run, factor)));
            format!(
                "{rows} at {}, which has room for {}",
                span_of_levels(scale, ends),
                clash.strata.len()
            )
        };
        listed(clashes.iter().map(words))
    }

    /// One line for a factor in which runs clash.
    pub(super) fn clashing_factor(&self, factor: usize, seated: &Seated) -> String {
        let (name, Seated { filled, strata, clashes, .. }) = (&self.space.names()[factor], seated);
        let clashes = self.clashes(factor, clashes, *strata).join("; ");
        format!("factor {name}: {}; {clashes}", share(*filled, *strata))
    }

    /// `row 3`, or `rows 3, 4`.
    pub(super) fn rows(&self, runs: &[usize]) -> String {
        let rows = self.listed_rows(runs.iter().map(|&run| self.index(run)));
        format!("{} {rows}", if runs.len() == 1 { "row" } else { "rows" })
    }

    pub(super) fn listed_rows(&self, indices: impl ExactSizeIterator<Item = usize>) -> String {
        listed(indices.map(|index| self.row(index))).join(", ")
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

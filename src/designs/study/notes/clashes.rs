//! Clashes, gaps and rows in the user's terms.

use std::ops::Range;

use super::strata::{extent, share, span_of_levels, stretch};
use crate::common::text::Advice;
use crate::common::wording::{first_of, listed};
use crate::designs::latin::{Clash, FactorReport, Reliance, Report};
use crate::designs::study::runs::Runs;

/// How many of a factor's clashes, and of its gaps, are worth reading.
const MAX_SHOWN: usize = 3;

impl Runs<'_> {
    /// What a factor lacks, if anything: its empty strata, or where counts decide, those.
    pub(crate) fn lacks(&self, factor: usize, own: &FactorReport, size: usize) -> Option<String> {
        let scale = self.design.scale(factor);
        if own.gaps.is_empty() {
            None
        } else if let Some((levels, counts)) = scale.levels().zip(self.design.counts(factor, size))
        {
            let count =
                |(level, count)| format!("{count} at {}", scale.text(levels.value(level as u64)));
            Some(format!("runs: {}", listed(counts.0.iter().enumerate().map(count)).join(", ")))
        } else {
            let gaps = own.gaps.iter().map(|gap| stretch(scale, [gap.start, gap.end], own.strata));
            Some(format!("empty: {}", first_of(gaps, MAX_SHOWN).join(", ")))
        }
    }

    /// The clashes of one factor, and then their sum. `strata` are its own.
    pub(crate) fn clashes(&self, factor: usize, clashes: &[Clash], strata: usize) -> Vec<String> {
        let words = |clash: &Clash| {
            let (scale, rows) = (self.design.scale(factor), self.rows(&clash.runs));
            let Range { start, end } = clash.strata;
            if scale.levels().is_none() {
                return format!("{rows} in {}", stretch(scale, [start, end], strata));
            }
            let ends = extent(clash.runs.iter().map(|&run| self.design.value(run, factor)));
            format!("{rows} at {}, which has room for {}", span_of_levels(scale, ends), end - start)
        };
        let mut lines: Vec<_> = clashes.iter().take(MAX_SHOWN).map(words).collect();
        if clashes.len() > MAX_SHOWN {
            let (more, rows) =
                (clashes.len() - MAX_SHOWN, clashes.iter().map(|own| own.runs.len()));
            lines.push(format!("and {more} more, with {} rows in all", rows.sum::<usize>()));
        }
        lines
    }

    /// One line for a factor in which runs clash.
    pub(crate) fn clashing_factor(&self, factor: usize, report: &FactorReport) -> String {
        let (name, FactorReport { filled, strata, clashes, .. }) =
            (&self.space.names()[factor], report);
        let clashes = self.clashes(factor, clashes, *strata).join("; ");
        format!("factor {name}: {}; {clashes}", share(*filled, *strata))
    }

    /// `row 3`, or `rows 3, 4`.
    pub(crate) fn rows(&self, runs: &[usize]) -> String {
        let rows = listed(runs.iter().map(|&run| self.row(self.index(run)))).join(", ");
        format!("{} {rows}", if runs.len() == 1 { "row" } else { "rows" })
    }

    /// A line for each factor whose verdict rests on rounding.
    pub(crate) fn leaning(&self, report: &Report) -> Vec<String> {
        let named = self.space.names().iter().zip(&report.factors);
        let leaning = named.filter(|(_, own)| own.reliance != Reliance::None).map(|(name, own)| {
            let rows = self.rows(&own.leaning);
            format!("factor {name} rests on the rounding of {rows}: such a value counts for a stratum that it is just outside")
        });
        leaning.collect()
    }

    /// Warns of factors whose digits are too few for this many strata.
    pub(crate) fn warn_if_coarse(&self, report: &Report, notes: &mut Vec<Advice>) {
        for (name, factor) in self.space.names().iter().zip(&report.factors) {
            if factor.reliance == Reliance::CoarseRounding {
                notes.push(Advice::warning(format!(
                    "factor {name} is rounded by more than a stratum's width, and the verdict rests on that; save more digits"
                )));
            }
        }
    }
}

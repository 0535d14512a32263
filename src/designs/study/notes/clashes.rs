//! Describes clashes (runs that share a stratum), empty strata, and values that fit their strata
//! only if rounding is allowed for. The messages use the user's names for rows and factors.

use std::collections::BTreeSet;
use std::ops::Range;

use super::strata::{extent, share, span_of_levels, stretch};
use crate::common::text::Advice;
use crate::common::wording::{agreeing, counted, first_of, listed, named};
use crate::designs::latin::{Clash, FactorReport, Reliance, Report};
use crate::designs::study::runs::Runs;

/// The most clashes (groups of runs that share a stratum), and the most ranges of empty strata,
/// that a report lists for one factor.
const MAX_SHOWN: usize = 3;

/// Lists a factor's empty strata, or returns `None` if it has none. Some discrete factors
/// should have equally many runs at each value. For those it lists the counts instead, as in
/// `runs: 3 at red, 1 at blue`.
pub(crate) fn empty_strata(
    runs: &Runs,
    factor: usize,
    report: &FactorReport,
    size: usize,
) -> Option<String> {
    let scale = runs.design.scale(factor);
    if report.gaps.is_empty() {
        None
    } else if let Some((levels, counts)) = scale.levels().zip(runs.design.counts(factor, size)) {
        let count =
            |(level, count)| format!("{count} at {}", scale.text(levels.value(level as u64)));
        Some(format!("runs: {}", listed(counts.0.iter().enumerate().map(count)).join(", ")))
    } else {
        let gaps =
            report.gaps.iter().map(|gap| stretch(scale, [gap.start, gap.end], report.strata));
        Some(format!("empty: {}", first_of(gaps, MAX_SHOWN).join(", ")))
    }
}

/// Returns a line of text for each of a factor's first few clashes (groups of runs that share a
/// stratum), and one that sums up the rest. `strata` is the number of strata in this factor.
pub(crate) fn lines(runs: &Runs, factor: usize, clashes: &[Clash], strata: usize) -> Vec<String> {
    let words = |clash: &Clash| {
        let scale = runs.design.scale(factor);
        let rows = runs.rows(&clash.runs);
        let Range { start, end } = clash.strata;
        if scale.levels().is_none() {
            let which = agreeing(end - start, "stratum", "strata");
            return format!("{rows} share the {which} {}", stretch(scale, [start, end], strata));
        }
        let ends = extent(clash.runs.iter().map(|&run| runs.design.value(run, factor)));
        let room = counted(end - start, "run");
        format!("{rows} are at {}, which has room for {room}", span_of_levels(scale, ends))
    };
    let mut lines: Vec<_> = clashes.iter().take(MAX_SHOWN).map(words).collect();
    if clashes.len() > MAX_SHOWN {
        let more: usize = clashes[MAX_SHOWN..].iter().map(|clash| clash.runs.len()).sum();
        lines.push(format!("{more} more rows share a stratum with another row"));
    }
    lines
}

/// Describes in one line a factor that is not Latin: how many of its strata are filled, and
/// which rows share a stratum.
pub(crate) fn summary(runs: &Runs, factor: usize, report: &FactorReport) -> String {
    let name = &runs.space.names()[factor];
    let FactorReport { filled, strata, clashes, .. } = report;
    let clashes = lines(runs, factor, clashes, *strata).join("; ");
    format!("factor {name}: {}; {clashes}", share(*filled, *strata))
}

/// Points out the factors in which some value lies just outside the stratum that it is counted in,
/// by no more than rounding can explain.
pub(crate) fn rounding_note(runs: &Runs, report: &Report) -> Option<String> {
    let factors = runs.space.names().iter().zip(&report.factors);
    let (names, reports): (Vec<_>, Vec<_>) =
        factors.filter(|(_, factor)| factor.reliance != Reliance::None).unzip();
    let rounded: BTreeSet<usize> =
        reports.iter().flat_map(|factor| &factor.leaning).copied().collect();
    (!names.is_empty()).then(|| format!(
        "in {}, the verdict allows for rounding: a value in {} counts for a stratum that it is just outside",
        named("factor", &names),
        runs.rows(&Vec::from_iter(rounded))
    ))
}

/// Warns of the factors whose values have so few digits that their rounding is wider than a
/// stratum, if the result of the Latin check depends on that rounding.
pub(crate) fn coarse_rounding(runs: &Runs, report: &Report) -> Option<Advice> {
    let factors = runs.space.names().iter().zip(&report.factors);
    let coarse = factors.filter(|(_, factor)| factor.reliance == Reliance::CoarseRounding);
    let names: Vec<&String> = coarse.map(|(name, _)| name).collect();
    (!names.is_empty()).then(|| Advice::warning(format!(
        "{} {} rounded by more than a stratum's width, so the verdict may be wrong; save the table with more digits",
        named("factor", &names),
        agreeing(names.len(), "is", "are")
    )))
}

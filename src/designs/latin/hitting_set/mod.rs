//! Finds the fewest runs to give up so that each remaining run can have a stratum to itself in
//! every factor.
//!
//! A *conflict* is a set of k + 1 runs that are confined to k strata of a factor, so one of those
//! runs must be dropped. A set of runs *hits* a conflict if it includes one of the conflict's runs,
//! and we want a smallest set that hits every conflict.
//!
//! Conflicts of two runs are listed at the start. Larger conflicts arise only from rounding, and
//! can be too many to list. They are handled as in Moreno-Centeno and Karp (2013), "The implicit
//! hitting set approach to solve combinatorial optimization problems with an application to
//! multigenome alignment": solve for the conflicts that are known, add any conflicts that the
//! solution misses, and solve again.

mod branch;
mod local;
mod terms;

use super::seating::{Seating, Span};
use terms::{Budget, Conflict, count};

/// Limits the steps of one search for the fewest runs to drop from a design. A step is a look at
/// one run in one set of conflicting runs.
pub(super) const BUDGET: usize = 400_000_000;

/// The most pairs of runs that share a stratum that are listed before the search for the fewest
/// runs to drop begins.
const MAX_PAIRS: usize = 5_000_000;

/// Finds the fewest runs to drop so that each remaining run can have its own stratum in every
/// factor. Returns them in rising order, and whether it was proved that no fewer would do. `spans`
/// has a list for each factor, with the strata that each run may count for.
pub(super) fn fewest_to_drop(
    spans: &[Vec<Span>],
    strata: usize,
    steps: usize,
) -> (Vec<usize>, bool) {
    let runs = spans[0].len();
    let mut at_least =
        spans.iter().map(|spans| Seating::new(spans, strata).unseated.len()).max().unwrap_or(0);
    let mut conflicts = pairs(spans);
    let mut budget = Budget(steps);
    let mut best = vec![true; runs];
    loop {
        let mut dropped = local::search(&conflicts, runs, &mut budget);
        if branch::improve(&conflicts, &mut dropped, &mut budget) {
            at_least = at_least.max(count(&dropped));
        }
        let known = conflicts.len();
        for spans in spans {
            drop_unseated(spans, strata, &mut dropped, &mut conflicts, &mut budget);
        }
        if count(&dropped) < count(&best) {
            best = dropped;
        }
        let is_proved = count(&best) == at_least;
        if is_proved || conflicts.len() == known || !budget.spend(20 * spans.len() * strata) {
            return ((0..runs).filter(|&run| best[run]).collect(), is_proved);
        }
    }
}

/// The pairs of runs that are both confined to the same stratum of some factor.
fn pairs(spans: &[Vec<Span>]) -> Vec<Conflict> {
    let mut pairs = Vec::new();
    for spans in spans {
        let confined = spans.iter().zip(0..).filter(|(span, _)| span.first == span.last);
        let mut confined: Vec<(u32, u32)> = confined.map(|(span, run)| (span.first, run)).collect();
        confined.sort_unstable();
        let rivals = confined.chunk_by(|a, b| a.0 == b.0).flat_map(|rivals| {
            (1..rivals.len()).flat_map(move |later| {
                rivals[..later].iter().map(move |earlier| [earlier.1, rivals[later].1])
            })
        });
        pairs.extend(rivals.take(MAX_PAIRS - pairs.len()));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(Vec::from).collect()
}

/// Matches the kept runs to distinct strata of one factor, and drops those that are left without a
/// stratum. For each of them, while steps remain, adds to `conflicts` a set of runs that compete
/// for too few strata.
fn drop_unseated(
    spans: &[Span],
    strata: usize,
    dropped: &mut [bool],
    conflicts: &mut Vec<Conflict>,
    budget: &mut Budget,
) {
    let kept: Vec<u32> = (0..spans.len() as u32).filter(|&run| !dropped[run as usize]).collect();
    let spans: Vec<Span> = kept.iter().map(|&run| spans[run as usize]).collect();
    let seating = Seating::new(&spans, strata);
    for &unseated in &seating.unseated {
        dropped[kept[unseated as usize] as usize] = true;
        if budget.spend(1) {
            let conflict: Conflict =
                seating.conflict(unseated).into_iter().map(|run| kept[run as usize]).collect();
            // Storing a conflict takes memory, so each of its runs is charged 20 steps.
            budget.spend(20 * conflict.len());
            conflicts.push(conflict);
        }
    }
}

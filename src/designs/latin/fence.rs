//! Looks for a corner of the space in which runs have failed and none has succeeded.
//!
//! A *side* is one end of a factor's range, or one of its categories. A *corner* is one side, or
//! the overlap of two. Of the corners that hold only failed runs, the search takes the one that
//! chance is least likely to have made.

use super::Design;
use super::space::scale::Scale;

/// The most categories of one factor that are tried as sides.
const MAX_CATEGORIES: usize = 32;

/// Limits the search of all pairs of sides, in runs visited. Past it, only single sides are tried.
const MAX_WORK: usize = 200_000_000;

/// Which values of a factor are on a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Facing {
    High,
    Low,
    /// The category with this value.
    Category(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Side {
    pub factor: usize,
    pub facing: Facing,
}

impl Side {
    /// A number that is the larger, the farther on this side `run` is.
    fn depth(self, run: &[f64]) -> f64 {
        match self.facing {
            Facing::High => run[self.factor],
            Facing::Low => -run[self.factor],
            Facing::Category(value) => f64::from(run[self.factor].total_cmp(&value).is_eq()),
        }
    }
}

/// A corner in which all runs have failed.
#[derive(Debug)]
pub(crate) struct Fence {
    /// Each of the corner's sides, and its limit. The values from the limit on are on that side.
    pub limits: Vec<(Side, f64)>,
    /// How many failed runs are in the corner.
    pub failed: usize,
    /// About how likely it is that failures at random would have filled so large a corner.
    pub chance: f64,
}

/// Finds the most telling corner that holds two or more of the `failed` runs and none that
/// `succeeded`. `between` chooses a side's limit, given the last value that must be in the corner
/// and the first that must not.
pub(crate) fn find(
    failed: &Design,
    succeeded: &Design,
    between: impl Fn(f64, f64) -> f64,
) -> Option<Fence> {
    let width = failed.factors.len();
    let sides: Vec<Side> =
        failed.varying().flat_map(|factor| sides_of(factor, failed.scale(factor))).collect();
    let runs = Verdicts {
        failed: failed.values.chunks(width).collect(),
        succeeded: succeeded.values.chunks(width).collect(),
    };
    let all = failed.runs() + succeeded.runs();
    let pairs = sides.len() * sides.len().saturating_sub(2) / 2;
    let has_time = pairs.saturating_mul(all).saturating_mul(failed.runs()) <= MAX_WORK;

    let singles = sides.iter().map(|&side| [side, side]);
    let couples = sides.iter().enumerate().filter(|_| has_time).flat_map(|(at, &first)| {
        sides[..at]
            .iter()
            .filter(move |other| other.factor != first.factor)
            .map(move |&other| [other, first])
    });
    let judged = singles.chain(couples).filter_map(|corner| {
        let inside = runs.most_in(corner);
        // A pair of sides can cut off k runs in about k ln n ways, and a single side in one way.
        let ways = if corner[0] == corner[1] {
            sides.len() as f64
        } else {
            (pairs * inside.len()) as f64 * f64::from(all.ilog2()) * std::f64::consts::LN_2
        };
        let all_fail: f64 =
            (0..inside.len()).map(|at| (failed.runs() - at) as f64 / (all - at) as f64).product();
        (inside.len() > 1).then_some((ways * all_fail, corner, inside))
    });
    let (chance, corner, inside) = judged.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let limits = runs.limits(corner, &inside, failed, between);
    (!limits.is_empty()).then_some(Fence { limits, failed: inside.len(), chance })
}

fn sides_of(factor: usize, scale: Scale) -> Vec<Side> {
    let facings = match scale.levels().and_then(|levels| levels.labels()) {
        Some(labels) => {
            (0..labels.len().min(MAX_CATEGORIES)).map(|at| Facing::Category(at as f64)).collect()
        }
        None => vec![Facing::High, Facing::Low],
    };
    facings.into_iter().map(|facing| Side { factor, facing }).collect()
}

struct Verdicts<'a> {
    failed: Vec<&'a [f64]>,
    succeeded: Vec<&'a [f64]>,
}

impl<'a> Verdicts<'a> {
    /// The most failed runs that a corner of these two sides can hold, if it holds no run that
    /// succeeded.
    fn most_in(&self, [first, second]: [Side; 2]) -> Vec<&'a [f64]> {
        let from = |edge: &&[f64]| {
            let is_past = |run: &&&[f64]| first.depth(run) >= first.depth(edge);
            let deepest_success = self
                .succeeded
                .iter()
                .filter(is_past)
                .map(|run| second.depth(run))
                .fold(f64::MIN, f64::max);
            let inside = self
                .failed
                .iter()
                .filter(is_past)
                .filter(|run| second.depth(run) > deepest_success);
            inside.copied().collect::<Vec<_>>()
        };
        if first == second {
            let shallowest =
                self.succeeded.iter().max_by(|a, b| first.depth(a).total_cmp(&first.depth(b)));
            return shallowest.map(from).unwrap_or_default();
        }
        self.failed.iter().map(from).max_by_key(Vec::len).unwrap_or_default()
    }

    /// Moves each side of the corner out from the runs `inside` it, towards the nearest run that
    /// succeeded. A side that keeps no such run out is not needed.
    fn limits(
        &self,
        corner: [Side; 2],
        inside: &[&[f64]],
        design: &Design,
        between: impl Fn(f64, f64) -> f64,
    ) -> Vec<(Side, f64)> {
        let edge = |side: Side| inside.iter().map(|run| side.depth(run)).fold(f64::MAX, f64::min);
        let mut depths = corner.map(edge);
        let mut limits = Vec::new();
        for (at, side) in
            corner.into_iter().enumerate().take(if corner[0] == corner[1] { 1 } else { 2 })
        {
            let other = corner[1 - at];
            let is_rival = |run: &&&[f64]| other == side || other.depth(run) >= depths[1 - at];
            let rivals = self.succeeded.iter().filter(is_rival);
            let Some(nearest) = rivals.map(|run| side.depth(run)).max_by(f64::total_cmp) else {
                depths[at] = f64::MIN;
                continue;
            };
            if design.scale(side.factor).levels().is_none() {
                depths[at] = between(depths[at], nearest);
            }
            limits.push((
                side,
                match side.facing {
                    Facing::High => depths[at],
                    Facing::Low => -depths[at],
                    Facing::Category(value) => value,
                },
            ));
        }
        limits
    }
}

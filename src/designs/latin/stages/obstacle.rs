//! Why a list of sizes has no design, and the nearest list that has one.

use super::course::Planner;
use super::sizes::{Stages, Track};
use super::sweep::Stuck;
use crate::designs::latin::{Design, Error};

/// How far a size may move, unless it goes to a multiple of the one before.
const MAX_SHIFT: usize = 64;

/// The steps of the search for the nearest list, which are about a second's work.
const NEAREST_STEPS: usize = 10_000_000;

/// The error for `stages`, which some factor cannot get through.
pub(super) fn explain(old: &Design, stages: &Stages) -> Error {
    let first = |count: usize| Stages { sizes: stages.sizes[..count].to_vec(), ..stages.clone() };
    let failure = |count: usize| failure(old, &mut Planner::new(usize::MAX), &first(count));
    // A failure may take all the steps of a sweep, so the shortest one is kept.
    let (mut working, mut failing, mut cause) = (0, stages.sizes.len(), None);
    while working + 1 < failing {
        let count = working.midpoint(failing);
        match failure(count) {
            None => working = count,
            found => (failing, cause) = (count, found),
        }
    }
    let size = stages.sizes[working];
    let Some((factor, Stuck::Impossible)) = cause.or_else(|| failure(failing)) else {
        return Error::TooManyStages { planned: working };
    };
    // A discrete value is planned as one point of its interval, though it could do more.
    let is_proved =
        old.scale(factor).levels().is_none() || size >= old.runs() && !old.fits(factor, size);
    // Old runs that were made in stages have settled the sizes of those.
    let top = stages.last_with_old_runs();
    let may_move = top == 0 || working > top;
    let nearest =
        may_move.then(|| nearest(old, first(working), &stages.sizes[working..])).flatten();
    Error::NoStagedDesign { size, factor, is_proved, nearest: nearest.unwrap_or_default() }
}

/// A factor that is stuck, and a continuous one if there is any.
fn failure(old: &Design, planner: &mut Planner, stages: &Stages) -> Option<(usize, Stuck)> {
    let mut factors: Vec<usize> = (0..old.factors.len()).collect();
    factors.sort_by_key(|&factor| old.scale(factor).levels().is_some());
    let stuck = |factor| Some((factor, planner.course(&Track::of(old, stages, factor)).err()?));
    factors.into_iter().find_map(stuck)
}

/// Goes on from `kept`, and moves each of `wanted` to the nearest size that works, or drops it.
/// `None` if the steps run out.
fn nearest(old: &Design, mut kept: Stages, wanted: &[usize]) -> Option<Vec<usize>> {
    let mut planner = Planner::new(NEAREST_STEPS);
    for &wanted in wanted {
        let before = kept.last().max(old.runs());
        if wanted <= before {
            continue;
        }
        let near = (0..=MAX_SHIFT).flat_map(|shift| [wanted + shift, wanted.saturating_sub(shift)]);
        let mut sizes = near.skip(1).chain([wanted.next_multiple_of(before.max(1))]);
        let found = sizes.find(|&size| {
            let sizes = [&kept.sizes[..], &[size]].concat();
            size > before
                && planner.budget > 0
                && old.first_exact_size([size]).is_some()
                && failure(old, &mut planner, &Stages { sizes, ..kept.clone() }).is_none()
        });
        if planner.budget == 0 {
            return None;
        }
        kept.sizes.extend(found);
    }
    Some(kept.sizes)
}

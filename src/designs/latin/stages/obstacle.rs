//! Explains why no design is Latin at every size of a list, and finds the nearest list that works.

use super::course::Planner;
use super::sizes::{Stages, Track};
use super::sweep::Stuck;
use crate::designs::latin::{Design, Error};

/// How many runs may be added to or taken from a size at which a growing design cannot be Latin,
/// when looking for a size to suggest instead. If no size that near works, the next multiple of the
/// previous size is tried.
const MAX_SHIFT: usize = 64;

/// Limits the search for a list of sizes to suggest when no design is Latin at all the sizes that
/// were asked for. This many steps are about a second's work.
const NEAREST_STEPS: usize = 10_000_000;

/// Builds the error for a list of sizes at which some factor could not be made Latin. It names the
/// first size that fails and may suggest other sizes, or says that the list is too long to plan.
pub(super) fn explain(old: &Design, stages: &Stages) -> Error {
    let first = |count: usize| Stages { sizes: stages.sizes[..count].to_vec(), ..stages.clone() };
    let failure = |count: usize| failure(old, &mut Planner::new(usize::MAX), &first(count));
    // Bisect for the shortest start of the list that fails. A plan that fails may use a sweep's
    // whole budget, so its cause is kept, to save planning it again.
    let mut working = 0;
    let mut failing = stages.sizes.len();
    let mut cause = None;
    while working + 1 < failing {
        let count = working.midpoint(failing);
        match failure(count) {
            None => working = count,
            found => {
                failing = count;
                cause = found;
            }
        }
    }
    let size = stages.sizes[working];
    let Some((factor, Stuck::Impossible)) = cause.or_else(|| failure(failing)) else {
        return Error::TooManyStages { planned: working };
    };
    // The planner treats a new discrete value as a single point, though the value could count for
    // any stratum that its level overlaps. So failure in a discrete factor is a proof only if the
    // old runs clash already.
    let is_proved =
        old.scale(factor).levels().is_none() || size >= old.runs() && !old.fits(factor, size);
    // The sizes up to the last stage that has old runs are settled, and cannot be moved.
    let top = stages.last_with_old_runs();
    let may_move = top == 0 || working > top;
    let nearest =
        may_move.then(|| nearest(old, first(working), &stages.sizes[working..])).flatten();
    Error::NoStagedDesign { size, factor, is_proved, nearest: nearest.unwrap_or_default() }
}

/// Finds a factor that could not be made Latin at all the sizes of `stages`, and the reason.
/// Continuous factors are tried first.
fn failure(old: &Design, planner: &mut Planner, stages: &Stages) -> Option<(usize, Stuck)> {
    let mut factors: Vec<usize> = (0..old.factors.len()).collect();
    factors.sort_by_key(|&factor| old.scale(factor).levels().is_some());
    let stuck = |factor| Some((factor, planner.course(&Track::of(old, stages, factor)).err()?));
    factors.into_iter().find_map(stuck)
}

/// Builds a list of sizes at all of which a design can be Latin, by adding the `wanted` sizes to
/// those of `kept`. Each is moved to the nearest size that works, or left out if none does. Returns
/// `None` if the search reaches its step limit.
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

//! Warns when failed runs look like a constraint that nobody has stated, and suggests that
//! constraint.

use std::collections::HashSet;

use crate::common::text::{Advice, Remedy};
use crate::common::wording::{agreeing, number, significant};
use crate::designs::factors::{as_name, as_text};
use crate::designs::latin::fence::{self, Facing, Fence, Side};
use crate::designs::latin::floors::floor;
use crate::designs::study::progress::states::Progress;
use crate::designs::study::runs::Runs;

/// Failed runs count as a cluster if failures at random would make such a one less often than this.
const MAX_CHANCE: f64 = 0.05;

/// Warns if a replacement has failed too, or if the failed runs cluster. The empty strata lead new
/// runs back to such a place. Failed runs that a constraint already rules out are left out.
pub(crate) fn pattern(runs: &Runs) -> Vec<Advice> {
    let failed = runs.failed_inside();
    if failed.len() < 2 {
        return Vec::new();
    }

    let plain = runs.counted.whole().plain();
    let [of_failed, of_others] = [&failed, &succeeded(runs)].map(|rows| plain.part(rows));
    let fence = fence::find(&of_failed.design(), &of_others.design(), roundest_between);
    let replacements = failed_replacements(runs, &failed);
    let warning = match (&replacements[..], &fence) {
        ([], Some(fence)) if fence.chance <= MAX_CHANCE => {
            "the failed runs lie together, and their replacements may well fail too".to_owned()
        }
        ([], _) => return Vec::new(),
        (rows, _) => {
            let which = agreeing(rows.len(), "a replacement has", "replacements have");
            let rows = runs.roles.listed_rows(runs.columns, rows);
            format!("{which} failed too, and the next would land in the same place: {rows}")
        }
    };
    let advice = match fence {
        Some(fence) => suggestion(runs, &fence, failed.len()),
        None => Advice::plain("if you know which runs cannot be made, to rule them out")
            .with(Remedy::Where("CONDITION".into())),
    };
    vec![Advice::warning(warning), advice]
}

/// The rows of the runs that have a result or, if none has, of all the runs that have not failed.
fn succeeded(runs: &Runs) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..runs.design.runs()).map(|run| runs.index(run)).collect();
    if let Some(progress) =
        Progress::of(runs.columns, runs.roles, runs.applied, &runs.counted.failed)
        && rows.iter().any(|&row| progress.states[row].is_done())
    {
        rows.retain(|&row| progress.states[row].is_done());
    }
    rows
}

/// Those of the `failed` rows that replaced earlier ones. In a Latin design, only a replacement can
/// have the stratum of an earlier failed run in every continuous factor.
fn failed_replacements(runs: &Runs, failed: &[usize]) -> Vec<usize> {
    let whole = runs.counted.whole();
    let strata = runs.whole_size().max(runs.applied.sizes.last().copied().unwrap_or(1));
    let tells =
        |&factor: &usize| whole.scale(factor).levels().is_none() && runs.design.before(factor) == 0;
    let factors: Vec<usize> = (0..whole.factors.len()).filter(tells).collect();
    let mut taken = HashSet::new();
    let is_replacement = |&row: &usize| {
        let stratum = |&factor: &usize| {
            (factor, floor(whole.scale(factor).share(whole.value(row, factor)), strata))
        };
        let known = taken.len();
        taken.extend(factors.iter().map(stratum));
        !factors.is_empty() && taken.len() == known
    };
    failed.iter().copied().filter(is_replacement).collect()
}

fn suggestion(runs: &Runs, fence: &Fence, failed: usize) -> Advice {
    let avoiding = |&(Side { factor, facing }, limit): &(Side, f64)| {
        let name = as_name(&runs.space.names()[factor]);
        match facing {
            Facing::High => format!("{name} < {}", number(limit + 0.0)),
            Facing::Low => format!("{name} > {}", number(limit + 0.0)),
            Facing::Category(_) => {
                format!("{name} != {}", as_text(&runs.space.domains()[factor].scale().text(limit)))
            }
        }
    };
    let condition = fence.limits.iter().map(avoiding).collect::<Vec<_>>().join(" or ");
    let which =
        if fence.failed == failed { "the".to_owned() } else { format!("{} of the", fence.failed) };
    Advice::plain(format!(
        "to rule out the place of {which} {failed} failed runs, where no run has succeeded"
    ))
    .with(Remedy::Where(condition))
}

/// The number with the fewest digits in the middle half of the way from `a` to `b`.
fn roundest_between(a: f64, b: f64) -> f64 {
    let middle = a.midpoint(b);
    let mut shorts = [0.0].into_iter().chain((1..17).map(|digits| significant(middle, digits)));
    shorts.find(|short| (short - middle).abs() <= (a - b).abs() / 4.0).unwrap_or(a)
}

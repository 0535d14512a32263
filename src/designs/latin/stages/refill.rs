//! New values for a factor with few levels, one at a time, among old runs.
//!
//! Its stages may be Latin only by their counts, of which a sweep knows nothing. And each old
//! value reaches over many strata, which would give a sweep a great many states.

use super::sizes::Track;
use crate::designs::latin::Design;
use crate::designs::latin::space::levels::Levels;

/// For each new run, the level that is farthest below its share, of those that every later stage
/// has room for. If stage `top`, the last with old runs, ends balanced, the list ends there.
/// Each value that is seated on the way takes a step from `budget`.
pub(super) fn levels(
    track: &Track,
    levels: &Levels,
    top: usize,
    budget: &mut usize,
) -> Option<Vec<u64>> {
    let Track { old, stages, factor } = track;
    let alone = Design::bare(&old.factors[*factor..=*factor], &[]);
    let column = |stage| stages.old_runs(stage).map(|run| old.value(run, *factor)).collect();
    let mut columns: Vec<Vec<f64>> = (0..stages.sizes.len()).map(column).collect();
    let balances = |stage: usize, column: &[f64]| {
        alone.with_values(column).can_balance(0, stages.sizes[stage])
    };
    let is_balanced: Vec<bool> =
        columns.iter().enumerate().map(|(at, own)| balances(at, own)).collect();
    let last = if is_balanced[top] { top } else { columns.len() - 1 };
    let surplus = |stage: usize, column: &[f64]| {
        let share = |level| levels.cut(level + 1) - levels.cut(level);
        let due = (0..levels.count()).map(|level| share(level) * stages.sizes[stage] as f64);
        // In millionths, so that equal shares tie.
        let mut surplus: Vec<i64> = due.map(|due| -(1e6 * due).round() as i64).collect();
        for &value in column {
            surplus[levels.level(value) as usize] += 1_000_000;
        }
        surplus
    };

    let steps = |stage: usize| stages.sizes[stage] + levels.count() as usize;
    let batches = || stages.batches().into_iter().enumerate().take(last + 1);
    // Even if each first choice has room, there may be too much to do.
    let least = batches()
        .map(|(own, batch)| (own..=last).map(steps).sum::<usize>().saturating_mul(batch.len()));
    if least.fold(0, usize::saturating_add) >= *budget {
        return None;
    }

    let mut dealt = Vec::new();
    for (own, batch) in batches() {
        for _ in batch {
            let [now, finally] = [own, last].map(|stage| surplus(stage, &columns[stage]));
            let mut choices: Vec<u64> = (0..levels.count()).collect();
            choices.sort_by_key(|&level| (now[level as usize], finally[level as usize]));
            let level = choices.into_iter().find(|&level| {
                (own..=last).all(|stage| {
                    *budget = budget.saturating_sub(steps(stage));
                    let column = || [&columns[stage][..], &[levels.value(level)]].concat();
                    match is_balanced[stage] {
                        _ if *budget == 0 => false,
                        true => balances(stage, &column()),
                        false => alone.with_values(&column()).fits(0, stages.sizes[stage]),
                    }
                })
            })?;
            for column in &mut columns[own..] {
                column.push(levels.value(level));
            }
            dealt.push(level);
        }
    }
    Some(dealt)
}

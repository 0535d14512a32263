//! Chooses new values one at a time for a discrete factor with few levels, in a design that has
//! existing runs and must be Latin at several sizes.
//!
//! The dynamic program in `sweep` does not suit such a factor. A stage may be Latin only because
//! its levels have nearly equal numbers of runs, which that program cannot see. And each existing
//! value overlaps many strata, which would give it a great many states.

use super::sizes::Track;
use crate::designs::latin::Design;
use crate::designs::latin::space::levels::Levels;

/// Chooses a level of a discrete factor for each new run of a design that grows in stages. A level
/// is allowed if it keeps the run's stage and every later stage Latin. Of the allowed levels, the
/// run takes the one that is most short of runs, given the level's probability.
///
/// `top` is the last stage that has existing runs. If the levels can get nearly equal numbers of
/// runs at that stage, no levels are chosen for the stages after it.
///
/// Testing one level at one stage subtracts (runs + levels) steps from `budget`. Returns `None` if
/// no level fits some run, or if the budget is too small.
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
        columns.iter().enumerate().map(|(stage, column)| balances(stage, column)).collect();
    let last = if is_balanced[top] { top } else { columns.len() - 1 };
    let surplus = |stage: usize, column: &[f64]| {
        let share = |level| levels.cut(level + 1) - levels.cut(level);
        let due = (0..levels.count()).map(|level| share(level) * stages.sizes[stage] as f64);
        // Count in whole millionths of a run, so that levels with equal shares tie exactly.
        let mut surplus: Vec<i64> = due.map(|due| -(1e6 * due).round() as i64).collect();
        for &value in column {
            surplus[levels.level(value) as usize] += 1_000_000;
        }
        surplus
    };

    let steps = |stage: usize| stages.sizes[stage] + levels.count() as usize;
    let batches = || stages.batches().into_iter().enumerate().take(last + 1);
    // Give up at once if the budget would run out even when every run's first choice fits.
    let least = batches()
        .map(|(stage, batch)| (stage..=last).map(steps).sum::<usize>().saturating_mul(batch.len()));
    if least.fold(0, usize::saturating_add) >= *budget {
        return None;
    }

    let mut dealt = Vec::new();
    for (batch_stage, batch) in batches() {
        for _ in batch {
            let [now, finally] = [batch_stage, last].map(|stage| surplus(stage, &columns[stage]));
            let mut choices: Vec<u64> = (0..levels.count()).collect();
            choices.sort_by_key(|&level| (now[level as usize], finally[level as usize]));
            let level = choices.into_iter().find(|&level| {
                (batch_stage..=last).all(|stage| {
                    *budget = budget.saturating_sub(steps(stage));
                    let column = || [&columns[stage][..], &[levels.value(level)]].concat();
                    match is_balanced[stage] {
                        _ if *budget == 0 => false,
                        true => balances(stage, &column()),
                        false => alone.with_values(&column()).fits(0, stages.sizes[stage]),
                    }
                })
            })?;
            for column in &mut columns[batch_stage..] {
                column.push(levels.value(level));
            }
            dealt.push(level);
        }
    }
    Some(dealt)
}

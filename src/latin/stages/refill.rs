//! A discrete factor's values for the runs that earlier stages lack.
//!
//! Such stages may be Latin only by their counts, of which a sweep knows nothing.

use super::sizes::Track;
use crate::latin::Design;
use crate::latin::balance::Counts;
use crate::latin::space::levels::Levels;

/// The most values that are seated on the way.
const MAX_SEATED: usize = 20_000_000;

/// The level of each new run up to stage `top`: the rarest that every later stage has room for.
/// If stages follow, `top` ends balanced.
pub(super) fn levels(track: &Track, levels: &Levels, top: usize) -> Option<Vec<u64>> {
    let Track { old, stages, factor } = track;
    let alone = Design::bare(old.factors.only(*factor), &[]);
    let column = |stage| stages.old_runs(stage).map(|run| old.value(run, *factor)).collect();
    let mut columns: Vec<Vec<f64>> = (0..=top).map(column).collect();
    let balances = |stage: usize, column: &[f64]| {
        alone.with_values(column).can_balance(0, stages.sizes[stage])
    };
    let is_balanced: Vec<bool> = (0..=top).map(|stage| balances(stage, &columns[stage])).collect();
    (is_balanced[top] || top + 1 == stages.sizes.len()).then_some(())?;

    let (mut dealt, mut budget) = (Vec::new(), MAX_SEATED);
    for (own, batch) in stages.batches().into_iter().enumerate().take(top + 1) {
        for _ in batch {
            let counts =
                |stage: usize| alone.with_values(&columns[stage]).counts(0, stages.sizes[top]);
            let (Counts(now), Counts(finally)) = (counts(own)?, counts(top)?);
            let mut choices: Vec<usize> = (0..now.len()).collect();
            choices.sort_by_key(|&level| (now[level], finally[level]));
            let level = choices.into_iter().map(|level| level as u64).find(|&level| {
                (own..=top).all(|stage| {
                    budget = budget.saturating_sub(stages.sizes[stage]);
                    let column = || [&columns[stage][..], &[levels.value(level)]].concat();
                    match is_balanced[stage] {
                        _ if budget == 0 => false,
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

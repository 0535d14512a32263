//! Messages about a study's constraints: runs that break them, and what they cost in strata.

use super::strata::share;
use super::uncounted;
use crate::common::text::{Advice, ReadError, Result};
use crate::common::wording::{agreeing, listed};
use crate::designs::latin::Extension;
use crate::designs::study::runs::Runs;

/// For each constraint that some rows break, a line such as `rows 3, 7 break CONSTRAINT`. A row
/// that breaks several is listed under the first.
pub(crate) fn breaches(runs: &Runs) -> Vec<String> {
    let whole = runs.counted.whole();
    let broken = |&row: &usize| Some((runs.roles.constraints.shown(whole.broken_by(row)?), row));
    let mut breaches: Vec<(String, usize)> =
        runs.counted.outside_region.iter().filter_map(broken).collect();
    breaches.sort();
    let line = |alike: &[(String, usize)]| {
        let rows: Vec<usize> = alike.iter().map(|&(_, row)| row).collect();
        let [noun, verb] = agreeing(rows.len(), ["row", "breaks"], ["rows", "break"]);
        format!("{noun} {} {verb} {}", runs.roles.listed_rows(runs.columns, &rows), alike[0].0)
    };
    breaches.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

/// Suggests keeping the rows that are outside the region in the table, without counting them.
pub(crate) fn keeping_outside(runs: &Runs) -> Advice {
    let outside = runs.counted.outside_region.len();
    uncounted::advice_to_keep(outside, runs.counted, "outside the constraints")
}

/// Refuses to go on with rows that are outside the region.
pub(crate) fn check_none_outside(runs: &Runs) -> Result<()> {
    if runs.counted.outside_region.is_empty() {
        return Ok(());
    }
    Err(ReadError::new(breaches(runs).join("; ")).advise([keeping_outside(runs)]))
}

/// Says which factors follow from the others, and so are not Latin.
pub(crate) fn followers(runs: &Runs) -> Option<Advice> {
    let names = runs.space.names();
    let followers: Vec<&str> = (0..names.len())
        .filter(|&factor| runs.space.follows(factor))
        .map(|at| &*names[at])
        .collect();
    let text = match followers[..] {
        [] => return None,
        [name] => format!("factor {name} is computed from the others, so it is not made Latin"),
        _ => format!(
            "factors {} are computed from the others, so they are not made Latin",
            followers.join(", ")
        ),
    };
    Some(Advice::plain(text))
}

/// Warns if the new runs had to leave strata empty to stay inside the region, and says how near to
/// Latin each such factor came.
pub(crate) fn unfilled_strata(runs: &Runs, made: &Extension) -> Vec<Advice> {
    let short: Vec<usize> =
        (0..made.unfilled.len()).filter(|&factor| made.unfilled[factor] > 0).collect();
    if short.is_empty() {
        return Vec::new();
    }
    let of_factor = |&factor: &usize| {
        let name = &runs.space.names()[factor];
        let unfilled = made.unfilled[factor];
        match *made.sizes_of(factor) {
            [strata] if made.old_runs.is_latin() => {
                format!("factor {name}: {}", share(strata - unfilled, strata))
            }
            _ => {
                format!("factor {name}: the constraints leave up to {unfilled} of its strata empty")
            }
        }
    };
    let warning = Advice::warning(
        "the design is not Latin: every new run obeys the constraints, but no way was found to fill all strata as well",
    );
    let lines = listed(short.iter().map(of_factor)).into_iter().map(Advice::plain);
    [warning].into_iter().chain(lines).collect()
}

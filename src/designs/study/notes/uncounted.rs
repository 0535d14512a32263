//! Says what is left out when a design is judged: failed runs, rows that the factors or the
//! constraints do not allow, and the runs from before a factor was added.

use std::collections::BTreeMap;

use crate::common::text::{Advice, Remedy};
use crate::common::wording::{agreeing, counted, named};
use crate::designs::latin::Counted;
use crate::designs::study::columns::cells::range_around;
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::runs::Runs;

/// Describes everything that is left out.
pub(crate) fn all(runs: &Runs) -> Vec<String> {
    let added = added_factors(runs, runs.design.added_factors());
    failed(runs).into_iter().chain(outside(runs)).chain(added).collect()
}

/// Describes only what the study's record does not know of yet.
pub(crate) fn news(runs: &Runs) -> Vec<Advice> {
    let Runs { applied, roles, .. } = *runs;
    let has_new_failures = runs.counted.failed.len() > applied.failed.len();
    let are_outside_rows_known = applied.record.as_ref().is_some_and(|record| {
        record.keep_outside && record.has_space(&roles.factors, &roles.constraints)
    });
    let is_newly_added = |&factor: &usize| {
        let was = roles.factors[factor].was.as_deref().unwrap_or_default();
        applied.rows_before(&runs.space.names()[factor], was).is_none()
    };

    let failed = failed(runs).filter(|_| has_new_failures);
    let outside = outside(runs).filter(|_| !are_outside_rows_known);
    let added = added_factors(runs, runs.design.added_factors().filter(is_newly_added));
    failed.into_iter().chain(outside).chain(added).map(Advice::plain).collect()
}

/// Suggests keeping `outside` rows in the table without counting them. `place` says what they are
/// outside of, as in `outside the bounds`.
pub(crate) fn advice_to_keep(outside: usize, study: &Counted, place: &str) -> Advice {
    let rows = counted(study.whole().runs(), "row");
    let [are, them] = agreeing(outside, ["is", "it"], ["are", "them"]);
    let text = format!(
        "{outside} of the {rows} {are} {place}; to keep {them} in the table without counting {them}"
    );
    Advice::plain(text).with(Remedy::KeepOutside)
}

fn failed(runs: &Runs) -> Option<String> {
    kept_rows(runs, &runs.counted.failed, "failed")
}

fn outside(runs: &Runs) -> Option<String> {
    let rows = runs.counted.outside();
    let place = place_of_outside_rows(runs.roles, runs.counted);
    kept_rows(runs, rows, &format!("{} {place}", agreeing(rows.len(), "is", "are")))
}

/// Says that `rows` stay in the table without counting. `why` is a predicate, such as `failed`.
fn kept_rows(runs: &Runs, rows: &[usize], why: &str) -> Option<String> {
    let count = counted(rows.len(), "row");
    let [stays, does] = agreeing(rows.len(), ["stays", "does"], ["stay", "do"]);
    let which = runs.roles.listed_rows(runs.columns, rows);
    (!rows.is_empty())
        .then(|| format!("{count} {why}, and {stays} in the table but {does} not count: {which}"))
}

/// One line for each point of the study at which some of `factors` were added.
fn added_factors(runs: &Runs, factors: impl Iterator<Item = usize>) -> Vec<String> {
    let mut names_by_start = BTreeMap::<usize, Vec<&String>>::new();
    for factor in factors {
        let names = names_by_start.entry(runs.design.before(factor)).or_default();
        names.push(&runs.space.names()[factor]);
    }
    let line = |(before, names): (usize, Vec<&String>)| {
        format!(
            "{} had one value in the first {}, and {} only in the runs after those",
            named("factor", &names),
            counted(before, "run"),
            agreeing(names.len(), "varies", "vary")
        )
    };
    names_by_start.into_iter().map(line).collect()
}

/// Returns the phrase by which a message describes the rows that hold a value which their factor
/// cannot take, or which break a constraint: outside the bounds, between two steps of a stepped
/// factor, outside the region, or some of each.
pub(crate) fn place_of_outside_rows(roles: &Roles, counted: &Counted) -> &'static str {
    let is_between = |&&row: &&usize| {
        let mut factors = roles.factors.iter().enumerate();
        factors.any(|(at, factor)| {
            range_around(&factor.domain, counted.whole().value(row, at)).is_some()
        })
    };
    match counted.outside().iter().filter(is_between).count() {
        _ if counted.outside_region.len() == counted.outside().len() => "outside the constraints",
        _ if !counted.outside_region.is_empty() => "outside the bounds or the constraints",
        0 => "outside the bounds",
        all if all == counted.outside().len() => "between two steps",
        _ => "outside the bounds or between two steps",
    }
}

//! Tells the user what a study's factors and constraints are.
//!
//! A user who sees the same notes after every command learns to ignore them all. So a command says
//! only what it had to assume and what the study's record does not know yet. `check` alone
//! describes the rest.

use indexmap::IndexMap;

use super::strata::meaning;
use crate::common::text::{Advice, Remedy, for_shell, quoted};
use crate::common::wording::{agreeing, named};
use crate::designs::latin::Counted;
use crate::designs::latin::space::scale::Scale;
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::numbering::has_id_name;
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::record::{AppliedRecord, Record};
use crate::designs::study::runs::Runs;
use crate::designs::study::setup::sources::Setup;

/// Says what was assumed about the table's columns, and how the factors differ from those in the
/// study's `record`. `setup` is what the user said.
pub(crate) fn news(
    columns: &dyn Columns,
    roles: &Roles,
    record: Option<&Record>,
    setup: &Setup,
) -> Vec<Advice> {
    // `select` tells from a column's cells whether it holds numbers or categories.
    let are_guessed = !roles.are_named || setup.is_for_selecting();
    let assumed = match record {
        Some(_) => None,
        None if are_guessed => Some(format!("assumed {}", factors_and_ids(columns, roles))),
        None => roles.id_column.filter(|&ids| !has_id_name(columns, ids)).map(|ids| {
            format!("assumed that column {} holds the runs' ids", columns.outline().name(ids))
        }),
    };
    let unrecorded = unrecorded(roles, record);
    let changes = record.and_then(|record| changes(roles, record, &unrecorded));
    assumed
        .into_iter()
        .chain(changes)
        .map(Advice::plain)
        .chain(meanings(roles, &unrecorded))
        .collect()
}

/// Says all that the study's record knows of its factors and constraints. It is empty if there is
/// no record, since the user has then just given them or been told of them.
pub(crate) fn description(runs: &Runs) -> Vec<Advice> {
    let Runs { columns, roles, applied, .. } = *runs;
    let Some(record) = &applied.record else { return Vec::new() };
    let recorded: Vec<usize> = (0..roles.factors.len())
        .filter(|&factor| record.has_factor(factor, &roles.factors[factor]))
        .collect();

    let mut notes = vec![Advice::plain(factors_and_ids(columns, roles))];
    notes.extend(meanings(roles, &recorded));
    notes.extend(whole_numbers(roles, runs.counted, &recorded));
    if record.has_constraints(&roles.constraints) {
        notes.extend(constraints(roles));
    }
    notes
}

/// Suggests `--was` for the factors that the user names but that the table lacks, since they may be
/// new to a study that is under way.
pub(crate) fn if_new(
    columns: &dyn Columns,
    setup: &Setup,
    applied: &AppliedRecord,
) -> Option<Advice> {
    applied.record.as_ref().and(setup.changes.as_ref())?;
    let index = NameIndex::of_columns(columns);
    let names = setup.old_factors().into_iter().map(|(name, _)| name);
    let missing = names.filter(|name| index.column(name, columns).is_err());
    let earlier: Vec<(String, Option<String>)> = missing.map(|name| (name, None)).collect();
    let advice = Advice::plain("to add a new factor, with the value that it has had so far");
    (!earlier.is_empty()).then(|| advice.with(Remedy::Was(earlier)))
}

/// Lists the study's constraints, if it has any.
pub(crate) fn constraints(roles: &Roles) -> Option<Advice> {
    let texts = &roles.constraints.texts;
    (!texts.is_empty()).then(|| Advice::plain(format!("constraints: {}", texts.join("; "))))
}

/// The factors that the study's `record` lacks, or has with other values.
pub(crate) fn unrecorded(roles: &Roles, record: Option<&Record>) -> Vec<usize> {
    let is_new = |&factor: &usize| {
        record.is_none_or(|record| !record.has_factor(factor, &roles.factors[factor]))
    };
    (0..roles.factors.len()).filter(is_new).collect()
}

/// Points out those of `factors` that are continuous but hold only integers, since the user may
/// have meant integer factors.
pub(crate) fn whole_numbers(roles: &Roles, counted: &Counted, factors: &[usize]) -> Option<Advice> {
    let whole = counted.whole().plain();
    let holds_integers = |&&index: &&usize| {
        let factor = &roles.factors[index];
        let is_line = matches!(whole.scale(index), Scale::Line(_));
        let is_range = is_line && !factor.is_unbounded && factor.was.is_none();
        is_range && whole.runs() > 1 && whole.column(index).all(|value| value.fract() == 0.0)
    };
    let names: Vec<&String> =
        factors.iter().filter(holds_integers).map(|&index| &roles.space.names()[index]).collect();
    let [holds, is, its] = agreeing(names.len(), ["holds", "is", "its"], ["hold", "are", "their"]);
    (!names.is_empty()).then(|| Advice::plain(format!(
        "{} {holds} only integers, but {is} continuous, so new values will have decimals; for whole numbers, add :int to {its} bounds",
        named("factor", &names)
    )))
}

/// Shows how each of `factors` differs from the `record`.
fn changes(roles: &Roles, record: &Record, factors: &[usize]) -> Option<String> {
    let change = |factor: usize| {
        let now = spelled(roles, factor);
        match record.factors.get_index(factor).map(|(_, stored)| stored.domain.as_ref()) {
            Some(Some(before)) => format!("{now} (was {before})"),
            Some(None) => format!("{now} (had no bounds)"),
            None => format!("{now} (new)"),
        }
    };
    let all: Vec<String> = factors.iter().copied().map(change).collect();
    (!all.is_empty()).then(|| format!("changing factors: {}", all.join(", ")))
}

fn factors_and_ids(columns: &dyn Columns, roles: &Roles) -> String {
    let all: Vec<String> = (0..roles.factors.len()).map(|factor| spelled(roles, factor)).collect();
    let ids = roles.id_column.map(|ids| quoted(&columns.outline().name(ids)));
    let ids = ids.map(|name| format!("; the ids are in the column {name}"));
    format!("factors: {}{}", all.join(", "), ids.unwrap_or_default())
}

/// A factor as the user would type it, such as `speed=10:15`.
fn spelled(roles: &Roles, factor: usize) -> String {
    let name = for_shell(&roles.typed_name(factor));
    let factor = &roles.factors[factor];
    if factor.is_unbounded { name } else { format!("{name}={}", factor.domain) }
}

/// Describes each distribution among `factors` once. Tools differ in what a distribution's
/// parameters mean, so the user should see how they were read.
fn meanings(roles: &Roles, factors: &[usize]) -> Vec<Advice> {
    let mut names_by_meaning = IndexMap::<String, Vec<&String>>::new();
    for &factor in factors {
        if let Some(meaning) = meaning(&roles.factors[factor].domain) {
            names_by_meaning.entry(meaning).or_default().push(&roles.space.names()[factor]);
        }
    }
    let note = |(meaning, names): (String, Vec<&String>)| {
        let is = agreeing(names.len(), "is", "are");
        Advice::plain(format!("{} {is} {meaning}", named("factor", &names)))
    };
    names_by_meaning.into_iter().map(note).collect()
}

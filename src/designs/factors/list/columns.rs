//! Gives each column its role. One that may change a factor is understood or refused, never passed over.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::node::{ListField, Node, Result};
use super::words::{
    Role, UNSAMPLED, cannot_sample, is_aside, is_telling, role_of, truth_of, types_in, words_in,
};
use crate::common::text::{Advice, quoted};
use crate::common::wording::listed;

/// The role of each heading that has one.
pub(super) fn roles<'a>(
    rows: &[Vec<ListField<'a>>],
    notes: &mut Vec<Advice>,
) -> Result<HashMap<&'a str, Role>> {
    let mut columns = IndexMap::<&str, Vec<&Node>>::new();
    for field in rows.iter().flatten() {
        columns
            .entry(field.heading)
            .or_default()
            .extend((!field.cell.is_blank()).then_some(field.cell));
    }
    // A kind that cannot be sampled is the cause, and its parameters are not.
    let types = columns.iter().filter(|(heading, _)| role_of(heading) == Some(Role::Type));
    let is_unsampled =
        |cell: &&&Node| types_in(cell.text()).is_some_and(|own| own.contains(&UNSAMPLED));
    if let Some(cell) = types.flat_map(|(_, cells)| cells).find(is_unsampled) {
        return Err(cell.fault(cannot_sample(cell.text())));
    }
    let mut roles = HashMap::new();
    for (&heading, cells) in &columns {
        roles.extend(role(heading, cells)?.map(|role| (heading, role)));
    }
    for (heading, cells) in columns.iter().filter(|(heading, _)| !roles.contains_key(*heading)) {
        let says_kind =
            |cell: &&&Node| is_log(cell.text()) || types_in(cell.text()) == Some(vec!["int"]);
        notes.extend(cells.iter().find(says_kind).map(|cell| {
            let [cell, heading] = [cell.text(), heading].map(quoted);
            Advice::warning(format!(
                "{cell} under {heading} changes no factor; if it should, put it under `type`"
            ))
        }));
    }
    notes.extend(passed_over(columns.into_keys().filter(|heading| !roles.contains_key(heading))));
    Ok(roles)
}

pub(super) fn passed_over<'a>(headings: impl IntoIterator<Item = &'a str>) -> Option<Advice> {
    let named: IndexSet<_> = headings.into_iter().filter(|own| !own.is_empty()).collect();
    let named = listed(named.into_iter().map(quoted)).join(", ");
    (!named.is_empty())
        .then(|| Advice::plain(format!("passed over in the list of factors: {named}")))
}

/// `cells` are those that are not blank.
fn role(heading: &str, cells: &[&Node]) -> Result<Option<Role>> {
    let words = words_in(heading);
    let has_log = words.iter().any(|word| is_log(word));
    let doubtful = match role_of(heading) {
        // Under `min (log10)` stands an exponent.
        Some(Role::Low | Role::High | Role::Range) if has_log => cells.first(),
        Some(role) => return Ok(Some(role)),
        None if is_aside(heading) || cells.is_empty() => None,
        None if cells.iter().all(|cell| is_kind(cell.text())) => return Ok(Some(Role::Type)),
        None if has_log
            || words.iter().any(|word| role_of(word).is_some_and(|own| own != Role::Name)) =>
        {
            cells.first()
        }
        None => cells.iter().find(|cell| !cell.scalar().is_some_and(is_prose)),
    };
    doubtful.map_or(Ok(None), |cell| {
        let column = if heading.is_empty() { "a column with no heading".into() } else { quoted(heading) };
        if !cell.entries().is_empty() {
            return Err(cell.fault(format!("{column} has keys of its own, as in another tool's form")));
        }
        Err(cell.fault(format!(
            "{column} may change what a factor means, and is not understood; if it does not, remove it or call it `notes`"
        )))
    })
}

fn is_kind(text: &str) -> bool {
    types_in(text).is_some_and(|types| !types.is_empty())
}

fn is_log(word: &str) -> bool {
    types_in(word).is_some_and(|types| types == ["log"] || types == ["lognormal"])
}

/// Whether a cell is only words, and no number, flag, kind, condition or call such as `N(0,1)`.
fn is_prose(text: &str) -> bool {
    let words = words_in(text);
    let is_call = text
        .split('(')
        .skip(1)
        .any(|rest| rest.starts_with(char::is_numeric) && rest.contains(','));
    let names_kind = words
        .iter()
        .any(|word| is_log(word) || words.len() <= 2 && (is_kind(word) || is_telling(word)));
    text.contains(char::is_alphabetic)
        && text.parse::<f64>().is_err()
        && truth_of(text).is_none()
        && !(is_call || names_kind || text.contains(['<', '>', '=']))
}

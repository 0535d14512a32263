//! Decides what each column in a list of factors means. A column that may change a factor is either
//! understood or refused: it is never ignored.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::node::{ListField, Node, Result};
use super::words::{
    Role, UNSAMPLED, cannot_sample, is_aside, is_telling, role_of, truth_of, types_in, words_in,
};
use crate::common::text::{Advice, quoted};
use crate::common::wording::listed;

/// Maps each heading in a list of factors to what its column holds, such as names or lower bounds.
/// Headings whose columns are ignored are left out.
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
    // Check the types first, so that the error names a distribution that cannot be sampled, and not
    // the unknown columns that hold its parameters.
    let types = columns.iter().filter(|(heading, _)| role_of(heading) == Some(Role::Type));
    let is_unsampled =
        |cell: &&&Node| types_in(cell.text()).is_some_and(|words| words.contains(&UNSAMPLED));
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
    let named: IndexSet<_> = headings.into_iter().filter(|heading| !heading.is_empty()).collect();
    let named = listed(named.into_iter().map(quoted)).join(", ");
    (!named.is_empty())
        .then(|| Advice::plain(format!("passed over in the list of factors: {named}")))
}

/// Works out what one column in a list of factors holds, such as lower bounds, from its heading and
/// its non-blank `cells`. Returns `None` if the column can safely be ignored, and an error if it is
/// not understood but may change a factor.
fn role(heading: &str, cells: &[&Node]) -> Result<Option<Role>> {
    let words = words_in(heading);
    let has_log = words.iter().any(|word| is_log(word));
    let doubtful = match role_of(heading) {
        // A column such as `min (log10)` holds exponents, and not the bounds themselves.
        Some(Role::Low | Role::High | Role::Range) if has_log => cells.first(),
        Some(role) => return Ok(Some(role)),
        None if is_aside(heading) || cells.is_empty() => None,
        None if cells.iter().all(|cell| is_kind(cell.text())) => return Ok(Some(Role::Type)),
        None if has_log
            || words.iter().any(|word| role_of(word).is_some_and(|role| role != Role::Name)) =>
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

/// Whether a cell holds only ordinary words, rather than a number, a flag, a factor's type, a
/// condition or a call such as `N(0,1)`.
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

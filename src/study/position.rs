//! Named factors for a table with no header, as where a list and its design are kept side by side.

use super::columns::Outline;
use super::given::{Changes, Factors};
use crate::text::Advice;
use crate::wording::listed;

/// The factors under their columns' numbers, if there is one for each column and none has a number.
pub(super) fn by_position(
    outline: &Outline,
    factors: &Factors,
    changes: &Changes,
    notes: &mut Vec<Advice>,
) -> Option<Factors> {
    let named = factors.named();
    let are_names = named.iter().all(|(name, _)| name.parse::<usize>().is_err());
    let fits = outline.headers.is_empty() && named.len() == outline.width && changes.was.is_empty();
    (are_names && fits && !named.is_empty()).then_some(())?;
    let pairs =
        named.iter().enumerate().map(|(at, (name, _))| format!("{name} is column {}", at + 1));
    let pairs = listed(pairs).join(", ");
    notes.push(Advice::plain(format!(
        "the table has no header, so factors go by position: {pairs}"
    )));
    let numbered = named.iter().zip(1..).map(|((_, bounds), at)| (format!("{at}"), bounds.clone()));
    Some(Factors::Named(numbered.collect()))
}

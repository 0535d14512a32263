//! Refuses, or warns of, a factor whose bounds were only assumed and do not fit its values.

use super::misplaced_rows;
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::listed;
use crate::designs::latin::Domain;
use crate::designs::study::columns::access::Naming;
use crate::designs::study::runs::Runs;

/// Guards against mistaking a column of results for a factor, which would fill it with invented
/// results.
///
/// A factor is suspect if the user gave no bounds and it is not Latin on the default ones. That
/// is an error if a person named the columns, and a warning if the header was only guessed.
///
/// A factor may also lack bounds because its runs were chosen from a table of candidates. It is
/// always an error if such a factor has values outside the default bounds.
pub(crate) fn guard(runs: &Runs, notes: &mut Vec<Advice>) -> Result<()> {
    let mut factors = runs.roles.factors.iter().enumerate();
    if let Some((factor, _)) =
        factors.find(|(_, factor)| factor.is_unbounded && factor.domain != Domain::UNIT)
    {
        let name = runs.roles.typed_name(factor);
        return Err(ReadError::new(format!(
            "factor {name} was chosen from a pool, and has no bounds"
        ))
        .advise([
            Advice::plain("to add more runs from a pool, use `select`"),
            Advice::plain("to give it bounds").with(Remedy::Factor(Some(name))),
        ]));
    }
    let naming = runs.columns.outline().naming;
    let are_unbounded = runs.roles.factors.iter().any(|factor| factor.is_unbounded);
    let is_doubted = (runs.roles.are_assumed || are_unbounded) && naming != Naming::None;
    let report = is_doubted.then(|| runs.design.check_part(runs.whole_size()).ok()).flatten();
    let named = runs.space.names().iter().zip(report.iter().flat_map(|report| &report.factors));
    let clashing = named.filter(|(_, factor)| !factor.clashes.is_empty());
    let names: Vec<_> = clashing.map(|(name, _)| quoted(name)).collect();
    let (verb, which) = match names.len() {
        0 => return Ok(()),
        1 => ("is", "it"),
        _ => ("are", "one"),
    };
    let names = listed(names.into_iter()).join(", ");
    let cause = format!(
        "{names} {verb} not Latin on the default bounds of 0 to 1, so {which} may hold results and not be a factor"
    );
    let advice = [
        Advice::plain("to name each factor").with(Remedy::Factor(None)),
        Advice::plain("if every one is a factor from 0 to 1").with(Remedy::UnitBounds),
    ];
    if naming == Naming::Named {
        let hints = misplaced_rows::hints(runs, false).into_iter().map(Advice::plain);
        return Err(ReadError::new(cause).advise(hints).advise(advice));
    }
    notes.extend([Advice::warning(cause)].into_iter().chain(advice));
    Ok(())
}

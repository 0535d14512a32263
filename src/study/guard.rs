//! A column of results must not be taken for a factor, and be filled with invented ones.

use super::Study;
use super::table::Doubt;
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::quoted;
use crate::wording::listed;

impl Study<'_> {
    /// Names the columns that may hold results, if the bounds were only assumed.
    #[must_use]
    pub fn doubted_columns(&self) -> Option<String> {
        let factors = self.design.seat(self.whole_size()).ok()?;
        let named = self.space.names().iter().zip(factors);
        let names: Vec<String> = named
            .filter(|(_, each)| !each.clashes.is_empty())
            .map(|(name, _)| quoted(name))
            .collect();
        let (verb, which) = if names.len() == 1 { ("is", "it") } else { ("are", "one") };
        let names = Some(listed(names.into_iter()).join(", ")).filter(|names| !names.is_empty())?;
        Some(format!(
            "{names} {verb} not Latin on the default bounds, so {which} may hold results and not be a factor"
        ))
    }

    pub(super) fn guard_assumed_bounds(&self, notes: &mut Vec<Advice>) -> Result<()> {
        let doubt = self.table.map_or(Doubt::None, |table| table.doubt);
        let Some(cause) = (doubt != Doubt::None).then(|| self.doubted_columns()).flatten() else {
            return Ok(());
        };
        let advice = [
            Advice::option("to name each factor", "factor", "NAME=LO:HI"),
            Advice::option("to confirm those assumed", "bounds", "0:1"),
        ];
        if doubt == Doubt::Refuse {
            let hints = self.hints(false).into_iter().map(Advice::plain);
            return Err(ReadError::new(cause).advise(hints).advise(advice));
        }
        notes.extend([Advice::warning(cause)].into_iter().chain(advice));
        Ok(())
    }
}

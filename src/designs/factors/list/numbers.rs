//! Reads the numbers in a list of factors, which may have decimal points or decimal commas.

use super::node::{self, Node};
use crate::common::text::Mark;
use crate::common::text::number::{Numeral, ungrouped};
use crate::common::text::quote::quoted;

/// Reads the numbers in a list of factors. Holds the list's decimal mark (point or comma), or
/// `None` if that is not known.
#[derive(Clone, Copy)]
pub(super) struct Numbers(pub Option<Mark>);

impl Numbers {
    pub(super) const WITH_POINT: Self = Self(Some(Mark::Point));

    /// Infers from `cells` whether decimals follow a point or a comma. Falls back on `usual` if no
    /// cell settles that. If some cells clearly use a point and others a comma, the decimal mark is
    /// left unknown.
    pub(super) fn among<'a>(cells: impl Iterator<Item = &'a str>, usual: Option<Mark>) -> Self {
        let proves = |cell: &&str| {
            Numeral::parse(cell).is_some_and(|it| !it.fraction.is_empty() && !it.may_be_thousands())
        };
        let mut proved = cells.filter(proves).map(Mark::of);
        let first = proved.next();
        Self(if proved.all(|mark| Some(mark) == first) { first.or(usual) } else { None })
    }

    pub(super) fn of(self, cell: &Node) -> node::Result<String> {
        self.plain(cell.single()?).map_err(|cause| cell.fault(cause))
    }

    /// Rewrites the number in `cell` for use in a factor's definition such as `0.5:2`: with a
    /// decimal point, and without thousands separators.
    pub(super) fn plain(self, cell: &str) -> Result<String, String> {
        let grouped = self.0.and_then(|mark| ungrouped(cell, mark.symbol()));
        let cell = grouped.as_deref().unwrap_or(cell);
        match Numeral::parse(cell) {
            Some(numeral) if self.0.is_none() && numeral.may_be_thousands() => Err(format!(
                "cannot tell whether {} has decimals or a thousands separator; write it with fewer or more decimals, or none",
                quoted(cell)
            )),
            Some(numeral) => Ok(numeral.value(cell).to_string()),
            None if cell.parse::<f64>().is_ok_and(f64::is_infinite) => Ok(cell.to_owned()),
            None => Err(format!("{} is not a number", quoted(cell))),
        }
    }
}

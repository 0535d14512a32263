//! What can be done with a study: check it, extend it, find its next runs, fill in results, repair
//! it, select runs from a table of candidates, and see what would be lost if it replaced another
//! table. No operation changes a table itself. An operation that has a change to make returns an
//! `Edit`.

pub(crate) mod check;
pub(crate) mod check_json;
pub(crate) mod edit;
pub(crate) mod extend;
pub(crate) mod fill;
mod next;
pub(crate) mod repair;
pub(crate) mod replace;
mod rounding;
pub(crate) mod select;

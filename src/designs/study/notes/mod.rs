//! Builds the text of the findings, warnings and advice that a user is shown about a study.

pub(crate) mod bad_cells;
pub(crate) mod clashes;
pub(crate) mod extension;
pub(crate) mod misplaced_rows;
pub(crate) mod quality;
pub(crate) mod strata;
pub(crate) mod unnamed_changes;

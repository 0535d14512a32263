//! The words in which a study's findings, warnings and advice reach the user.

pub(crate) mod bad_cells;
pub(crate) mod clashes;
pub(crate) mod growth;
pub(crate) mod misplaced_rows;
pub(crate) mod spread;
pub(crate) mod strata;
pub(crate) mod unnamed_changes;

//! The findings, warnings and advice that a user is shown about a study. Each file words one
//! subject, and none of them changes the study.

pub(crate) mod assumed_bounds;
pub(crate) mod bad_cells;
pub(crate) mod clashes;
pub(crate) mod extension;
pub(crate) mod factors;
pub(crate) mod failures;
pub(crate) mod misplaced_rows;
pub(crate) mod quality;
pub(crate) mod region;
pub(crate) mod strata;
pub(crate) mod uncounted;
pub(crate) mod unnamed_changes;

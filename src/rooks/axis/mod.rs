//! The puzzle in one dimension: give each rook a line of its own, moving them the least in all.
//!
//! `docs/algorithms.md` has the proofs.

#[cfg(any(test, feature = "tables"))]
pub(crate) mod counting;
pub(crate) mod sorting;
mod spare_lines;

//! Judges other people's solutions.
//!
//! `stress/` runs a solution on many boards, and shrinks a board that the solution fails on.
//! `jury.rs` reads and checks the files that a contest system hands to its checker. `package/`
//! writes a whole problem for a contest system.

pub(crate) mod jury;
pub(crate) mod package;
pub(crate) mod stress;

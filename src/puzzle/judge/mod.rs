//! Judges other people's solutions.
//!
//! `stress/` runs a solution on many boards, and shrinks one that it fails on. `jury.rs` reads and
//! checks the files that a contest system hands to its checker. `package/` writes a whole problem
//! for such a system.

pub(crate) mod jury;
pub(crate) mod package;
pub(crate) mod stress;

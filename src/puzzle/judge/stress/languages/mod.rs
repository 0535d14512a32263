//! Makes a learner's source file ready to run, using the tools of its language.
//!
//! A *driver* is a file of ours that gives a solution the same surroundings as LeetCode does, and
//! calls the solution on each board. `stress/function.rs` describes how nrooks and a driver talk to
//! each other. A *host* runs a whole program on many boards, as `stress/batch.rs` describes.

mod adapt;
mod code;
mod diagnosis;
mod language;
mod source;
mod table;
mod tools;
mod workshop;

pub use source::Source;
pub use workshop::Workshop;

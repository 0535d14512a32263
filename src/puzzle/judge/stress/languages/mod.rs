//! A learner's file, made ready to run with its language's own tools.
//!
//! A *driver* is a file of ours that gives a solution what LeetCode does, and calls it on each
//! board. `stress/function.rs` has what the two say to each other.

mod adapt;
mod code;
mod source;
mod table;
mod tools;
mod workshop;

pub use source::Source;
pub use workshop::Workshop;

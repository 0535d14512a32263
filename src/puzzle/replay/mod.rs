//! Records the moves of a plan for the puzzle, and draws boards and plans as still or animated SVG
//! pictures.

pub(super) mod animation;
pub(super) mod overview;
pub(super) mod recording;

pub use recording::{Recording, Replay, UNTITLED};

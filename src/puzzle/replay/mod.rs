//! A plan as it is played: a recording of its moves, and pictures of it.

pub(super) mod animation;
pub(super) mod overview;
pub(super) mod recording;

pub use recording::{Recording, Replay, UNTITLED};

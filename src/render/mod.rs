//! Boards and plans for the eye: an explanation, an animated picture, and a page to play with.

mod animation;
mod explain;
mod page;
mod replay;
mod svg;

pub use explain::explain;
pub use replay::{Medium, Recording, Replay, TooLarge};

//! Boards and plans for the eye: an explanation, an animated picture, a page to play with, and
//! the plot of a design.

mod animation;
mod explain;
mod medium;
mod overview;
mod page;
mod plot;
mod replay;
mod svg;

pub use explain::explain;
pub use medium::{Medium, still};
pub use page::{PYTHON_PREAMBLE, playground};
pub use plot::{Change, MOST_FACTORS, Plot, USUAL_FACTORS};
pub use replay::{Recording, Replay, UNTITLED};

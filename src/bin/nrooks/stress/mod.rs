//! What `nrooks stress` is made of: boards to try, a program to try them on, and a shrinker.

mod cases;
mod family;
mod process;
mod shrink;
mod solution;

pub use cases::Cases;
pub use shrink::shrink;
pub use solution::{Expect, Failing, Solution, text_of};

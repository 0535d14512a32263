//! What `nrooks stress` is made of: boards to try, a solution to try them on, and a shrinker.

mod call;
mod cases;
mod excerpt;
mod family;
mod fault;
mod function;
mod languages;
mod process;
mod program;
mod shrink;
mod slips;
mod solution;
mod trial;

pub use call::Call;
pub use cases::Cases;
pub use fault::Failing;
pub use languages::{Source, Workshop};
pub use program::{Expect, Program, Protocol, text_of};
pub use slips::split;
pub use solution::Solution;
pub use trial::Trial;

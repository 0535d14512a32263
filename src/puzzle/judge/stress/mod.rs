//! The parts of `nrooks stress`, which tests someone's solution to the puzzle. They generate
//! boards, run the solution on them, and reduce a board that it fails on to a small one.

mod arrangement;
mod batch;
mod call;
mod cases;
mod cost;
mod excerpt;
mod exhaustive;
mod fault;
mod forms;
mod function;
mod growth;
mod languages;
mod limits;
mod orphans;
mod process;
mod process_tree;
mod program;
mod sanitizer;
mod shrink;
mod slips;
mod solution;
mod trial;
mod verdict;
mod ways;

pub use call::Call;
pub use cases::Cases;
pub use cost::measure;
pub use fault::{Failing, FaultKind};
pub use forms::better_form;
pub use languages::{Source, Workshop};
pub use limits::{Limits, MEGABYTE};
pub use program::{Expect, Program, Protocol};
pub use solution::Solution;
pub use trial::{Found, Trial};
pub use verdict::{report_failure, report_pass};

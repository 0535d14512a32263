//! A study in stages: its list of sizes, its `stage` column, and a verdict for each.

mod column;
mod plan;
mod sizes;
mod verdicts;

pub use column::StageColumn;
pub use sizes::parse_sizes;
pub(super) use sizes::spelled;
pub use verdicts::Verdict;
pub(super) use verdicts::{json, lines};

//! A study in stages: its `stage` column, the sizes that this shows, and a verdict for each.

mod column;
mod plan;
mod verdicts;

pub(crate) use column::StageColumn;
pub(super) use verdicts::{StageVerdict, lines};

//! A study in stages: its `stage` column, the size that each stage should have, and whether each
//! stage is Latin.

mod column;
mod plan;
mod verdicts;

pub(crate) use column::StageColumn;
pub(super) use verdicts::{StageVerdict, lines};

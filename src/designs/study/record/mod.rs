//! A study's record: the settings and history that nrooks saves in a file beside the study's table,
//! so that the user need not repeat them in later commands.

mod after;
mod applied;
mod belonging;
mod data;
mod run;
mod text;

pub(super) use applied::AppliedRecord;
pub(crate) use belonging::Lag;
pub use data::Record;
pub(crate) use text::{MAX_RECORD_BYTES, is_record};

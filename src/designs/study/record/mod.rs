//! A study's record: the settings and history that nrooks saves in a file beside the study's table,
//! so that the user need not repeat them in later commands.

mod after;
mod belonging;
mod data;
mod recall;
mod run;
mod text;

pub(crate) use belonging::Lag;
pub use data::Record;
pub(super) use recall::Recall;
pub(crate) use text::{MAX_RECORD_BYTES, is_record};

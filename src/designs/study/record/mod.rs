//! The record: what nrooks remembers about a study in a file beside its table, so that the user has
//! to say nothing twice.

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

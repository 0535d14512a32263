//! What a study remembers beside its table, so that nothing has to be said twice.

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

//! What the user says about a study, before its table is read.

pub(crate) mod criteria;
pub(crate) mod given;
pub(crate) mod request;
pub(crate) mod sources;

//! What the user says about a study before its table is read, and what the user asks of new runs.

pub(crate) mod criteria;
pub(crate) mod given;
pub(crate) mod request;
pub(crate) mod sources;

//! The user's input to a study besides its table: the factors, their constraints, what has happened
//! to the runs, and the options for new runs.

pub(crate) mod constraints;
pub(crate) mod criteria;
pub(crate) mod given;
pub(crate) mod request;
pub(crate) mod sources;

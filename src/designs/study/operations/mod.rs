//! What can be done to a study. An operation that changes it gives an `Edit`, and changes no table itself.

pub(crate) mod check;
pub(crate) mod check_json;
pub(crate) mod edit;
pub(crate) mod extend;
pub(crate) mod repair;
pub(crate) mod replace;
pub(crate) mod select;

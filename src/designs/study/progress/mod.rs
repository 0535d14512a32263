//! What has become of each run: whether it is planned, done, in doubt or failed.

pub(crate) mod changes;
pub(crate) mod failed;
pub(crate) mod planned;
pub(crate) mod states;

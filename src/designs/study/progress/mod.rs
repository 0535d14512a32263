//! What has become of each run (planned, done, in doubt or failed), and the checks that refuse to
//! add runs while that is unclear.

pub(crate) mod changes;
pub(crate) mod failed;
pub(crate) mod planned;
pub(crate) mod states;

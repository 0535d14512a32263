//! Works out whether each run of a study is planned, done, failed or in doubt (with a word where
//! its result should be a number), and refuses to add runs while that is unclear.

pub(crate) mod changes;
pub(crate) mod failed;
pub(crate) mod planned;
pub(crate) mod states;

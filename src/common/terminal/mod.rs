//! What a running command shows: its results, its messages and its progress.

pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod report;

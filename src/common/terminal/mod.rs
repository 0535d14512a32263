//! What a running command shows. `output` writes the results, `progress` draws the progress bar,
//! and `report` prints notes and errors and chooses the exit status.

pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod report;

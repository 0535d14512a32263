//! A design as its owner has it, with names, ids, guards, warnings and reports.
//!
//! The command and the Python package both come through here, so they say the same. What a user
//! should know goes into `notes`, even if the call then fails.

mod change;
mod describe;
mod factors;
mod hints;
mod report;
mod runs;
mod table;

pub use factors::{Selection, parse_factor, parse_named_factor};
pub use report::Checked;
pub use runs::Study;
pub use table::{Mark, Options, Table};

//! A design as its owner has it, with names, ids, guards, warnings and reports.
//!
//! The command and the Python package both come through here, so they say the same. What a user
//! should know goes into `notes`, even if the call then fails.

mod change;
mod describe;
mod factors;
mod hints;
mod marks;
mod report;
mod request;
mod runs;
mod spread;
mod stages;
mod table;

pub use describe::{is_whole, label_index, labels};
pub use factors::{ListOptions, Selection, parse_factor, parse_named_factor, read_factors};
pub use marks::Mark;
pub use report::Checked;
pub use request::{CRITERIA, Request};
pub use runs::Study;
pub use stages::{StageColumn, Verdict, parse_sizes};
pub use table::{Options, Table, next_ids};

//! A design as its owner has it, with names, ids, guards, warnings and reports.
//!
//! The command and the Python package both come through here, so they say the same. What a user
//! should know goes into `notes`, even if the call then fails.

mod advice;
mod cells;
mod describe;
mod extend;
mod factors;
mod guard;
mod hints;
mod history;
mod marks;
mod repair;
mod report;
mod request;
mod runs;
mod select;
mod spread;
mod stages;
mod table;

pub use cells::{earlier_gaps, is_any_taken, rows_with};
pub use describe::{is_whole, labels};
pub use extend::Grown;
pub use factors::{
    ListOptions, Selection, any_number, parse_column, parse_factor, parse_named_factor,
    read_factors,
};
pub use history::{count_array, label_value};
pub use marks::Mark;
pub use report::Checked;
pub use request::{CRITERIA, Request};
pub use runs::Study;
pub use select::Chosen;
pub use stages::{StageColumn, Verdict, parse_sizes};
pub use table::{Changes, Holder, Options, Results, Table, next_ids};

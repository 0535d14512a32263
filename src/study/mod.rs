//! A table joined to its factors.

mod table;

pub use table::{Options, Selection, Table};

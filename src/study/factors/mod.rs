//! How users give their factors: one by one, or as a list in a file.

mod distribution;
mod list;
mod spelling;

pub use list::{ListOptions, read_factors};
pub(super) use spelling::is_any_number;
pub use spelling::{any_number, parse_column, parse_factor, parse_named_factor};

use crate::latin::Domain;

/// Which columns are factors, and of what kind. Bounds are never taken from the data.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Every column of numbers but an id, from 0 to 1 unless bounds are given.
    Numeric(Option<Domain>),
    /// Those with these headers, or these numbers from 1.
    Named(Vec<(String, Domain)>),
}

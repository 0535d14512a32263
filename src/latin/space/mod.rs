//! The factors of a design.

mod factor;

pub use factor::Factor;

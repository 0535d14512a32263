//! Makes a design more even.

pub(super) mod discrepancy;

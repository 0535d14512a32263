//! Steers the rank correlations between factors towards the requested values, or towards 0.

mod energy;
mod matrix;
mod targets;
mod window;

pub(super) use energy::Correlations;
pub(super) use targets::Targets;

//! Rank correlations between factors: those that were asked for, or none at all.

mod energy;
mod matrix;
mod targets;
mod window;

pub(super) use energy::Correlations;
pub(super) use targets::Targets;

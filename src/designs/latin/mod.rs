//! Latin hypercubes: make, check, extend and repair a design of experiments.
//!
//! Cut the range of each [`Factor`] into *n* equal *strata*. A [`Design`] of *n* runs is *Latin*
//! when each stratum of each factor holds one run. That is the n-rooks puzzle in *d* dimensions,
//! with a run for each rook.
//!
//! ```
//! use nrooks::latin::{Design, Factor, Sampler};
//!
//! let factors = [Factor::linear(10.0, 20.0)?, Factor::log(0.01, 1.0)?];
//! let mut values = vec![
//!     12.0, 0.30, // one run a row
//!     17.5, 0.02,
//! ];
//! let design = Design::new(&factors, &values)?;
//! assert!(design.check()?.is_latin());
//!
//! // Two more runs, and the two finished ones still count.
//! let extension = design.extend_with(4, &Sampler::default())?;
//! values.extend(extension.new_values);
//! assert!(Design::new(&factors, &values)?.check()?.is_latin());
//! # Ok::<(), nrooks::latin::Error>(())
//! ```
//!
//! A [`Space`] also takes whole numbers, categories and distributions, each a [`Domain`]. A
//! [`Sampler`] searches for runs that fill the space well, and [`Quality`] measures how well they
//! do. [`Design::extend_in_stages`] plans a design that is Latin at several sizes as it grows. A
//! [`History`] says which rows of a study no longer count, and [`Design::select`] chooses runs from
//! a pool of candidates. [`Space::within`] keeps every run inside a region, which [`Constraint`]s
//! define.
//!
//! Runs, factors and strata count from 0. Values are listed *run after run*: all the values of run
//! 0, then all the values of run 1, and so on.

#![expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "runs and strata are at most `MAX_RUNS`, so `f64` and `u32` hold them exactly"
)]

mod balance;
mod check;
mod confine;
mod cube;
mod deal;
mod design;
mod error;
#[cfg(feature = "tables")]
pub(crate) mod estimate;
mod extend;
mod failures;
#[cfg(feature = "tables")]
pub(crate) mod fence;
pub(crate) mod floors;
mod fold;
mod history;
mod hitting_set;
mod optimize;
mod part;
mod quality;
mod repair;
mod sampler;
mod seating;
mod select;
pub(crate) mod space;
pub(crate) mod stages;
mod twins;
mod whole;

pub use check::{FactorReport, Reliance, Report};
pub use design::{Design, Precision};
pub use error::Error;
#[cfg(feature = "tables")]
pub use estimate::{Estimate, Shares};
pub use extend::Extension;
pub use history::{Counted, History};
pub use quality::Quality;
pub use repair::{Movement, Placement, Repair};
pub use sampler::{Criterion, Sampler};
pub use seating::Clash;
pub use select::Selection;
pub use space::Space;
pub use space::curve::Distribution;
pub use space::domain::{Domain, Factor};
pub use space::region::constraint::Constraint;

/// The most runs, or strata, that a design may have.
pub const MAX_RUNS: usize = 10_000_000;

/// The most stages that a design may be planned in. Each stage ends at a number of runs at which
/// the design must be Latin.
pub const MAX_STAGES: usize = 64;

/// The most values (runs × factors) that a design may have.
pub const MAX_VALUES: usize = 100_000_000;

//! The fewest moves that leave one rook in each row and each column.
//!
//! *n* rooks stand on an *n*×*n* board. A move takes one rook to an adjacent cell, and two rooks
//! never share a cell. A board is *peaceful* when no two rooks share a row or a column.
//!
//! [`min_moves`] gives the number:
//!
//! ```
//! assert_eq!(nrooks::min_moves(&[[0, 0], [1, 0], [1, 1]]), Ok(3));
//! ```
//!
//! A [`Board`] also gives the moves, and checks anyone else's:
//!
//! ```
//! use nrooks::{Board, Verdict};
//!
//! let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
//! let plan = board.plan();
//! assert_eq!(board.verify(plan.steps()), Verdict::Minimal { moves: 3 });
//! # Ok::<(), nrooks::BoardError>(())
//! ```
//!
//! In more dimensions a peaceful board is a Latin hypercube: see [`latin`]. The feature `tables` adds
//! the modules `table`, `study` and `factors`, for designs in files and for the usual distributions.
//!
//! Rooks, rows and columns count from 0. No input makes this library panic. Depend on it with
//! `default-features = false` to leave out the command and what it needs.

pub mod latin;
mod memory;
mod parallel;
mod random;
mod rooks;
mod vector;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tables")]
pub mod factors;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod format;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod render;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod save;
#[cfg(feature = "tables")]
mod sheet;
#[cfg(feature = "tables")]
pub mod study;
#[cfg(feature = "tables")]
pub mod table;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod wording;
#[cfg(not(feature = "tables"))]
mod wording;

pub use parallel::set_threads;
pub use rooks::base::Base;
pub use rooks::board::{Board, BoardError, MAX_ROOKS};
pub use rooks::count::{Method, MethodError, min_moves};
pub use rooks::generate::Shape;
pub use rooks::geometry::{Axis, Cell, Direction, Size};
pub use rooks::moves::{Move, Slide, Step};
pub use rooks::plan::Plan;
pub use rooks::verify::{Fault, IllegalMove, Verdict, Verifier};
#[cfg(feature = "tables")]
#[doc(hidden)]
pub use rooks::{count::min_moves_in_place, kernel::Rook};

/// Runs the Rust examples of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The same for the changelog.
#[cfg(doctest)]
#[doc = include_str!("../CHANGELOG.md")]
struct Changelog;

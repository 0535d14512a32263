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

mod common;
mod designs;
mod puzzle;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use common::parallel::set_threads;
pub use designs::latin;
#[cfg(feature = "tables")]
pub use designs::{factors, study, table};
pub use puzzle::board::base::Base;
pub use puzzle::board::generate::Shape;
pub use puzzle::board::geometry::{Axis, Cell, Direction, Size};
pub use puzzle::board::moves::{Move, Slide, Step};
pub use puzzle::board::{Board, BoardError, MAX_ROOKS};
pub use puzzle::solve::count::{Method, MethodError, min_moves};
pub use puzzle::solve::plan::Plan;
pub use puzzle::verify::{Fault, IllegalMove, Verdict, Verifier};

// What the Python package and the tests need besides. None of it is a stable interface.
#[cfg(feature = "tables")]
#[doc(hidden)]
pub use {
    common::{save, text, wording},
    puzzle::solve::{count::min_moves_in_place, kernel::Rook},
    puzzle::{explain, format, page, replay},
};

/// Runs the Rust examples of the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The same for the changelog.
#[cfg(doctest)]
#[doc = include_str!("../CHANGELOG.md")]
struct Changelog;

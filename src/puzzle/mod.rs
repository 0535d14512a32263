//! The puzzle: a board, its count, its plan, and the verifier of anyone's moves.

pub(crate) mod axis;
pub(crate) mod base;
pub(crate) mod board;
pub(crate) mod count;
pub(crate) mod generate;
pub(crate) mod geometry;
pub(crate) mod kernel;
pub(crate) mod moves;
pub(crate) mod plan;
pub(crate) mod verify;

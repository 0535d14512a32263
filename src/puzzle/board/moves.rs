//! The two ways to describe a rook's movement: a slide over any number of cells, or a step of one
//! cell.

use crate::{Cell, Direction};

/// A straight movement of one rook along a row or a column. Each cell that the rook enters counts
/// as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The rook's index on its board.
    pub rook: usize,
    /// The cell where the rook starts the slide.
    pub from: Cell,
    /// The cell where the rook ends the slide.
    pub to: Cell,
}

impl Slide {
    /// The length of this slide in cells, each of which counts as one move.
    #[must_use]
    pub fn moves(&self) -> u64 {
        self.from.distance(self.to)
    }
}

/// One rook goes to an adjacent cell: a single move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The rook's index on its board.
    pub rook: usize,
    /// The direction in which the rook steps.
    pub direction: Direction,
}

/// A [`Slide`] or a [`Step`]: what a [`Verifier`](crate::Verifier) plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A rook moves any number of cells in a straight line.
    Slide(Slide),
    /// A rook moves to an adjacent cell.
    Step(Step),
}

impl From<Slide> for Move {
    fn from(slide: Slide) -> Self {
        Self::Slide(slide)
    }
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Self::Step(step)
    }
}

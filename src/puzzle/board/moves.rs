//! The two ways to write down what a rook does.

use crate::{Cell, Direction};

/// One rook goes along a row or a column. Each cell that it enters is one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The rook's index on its board.
    pub rook: usize,
    /// Where it starts.
    pub from: Cell,
    /// Where it stops.
    pub to: Cell,
}

impl Slide {
    /// How many moves this slide makes.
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
    /// Which way it goes.
    pub direction: Direction,
}

/// A [`Slide`] or a [`Step`]: what a [`Verifier`](crate::Verifier) plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Any number of cells in a straight line.
    Slide(Slide),
    /// One cell.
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

//! Generates boards from a seed. The board that a seed gives must never change, and
//! `tests/snapshots/generate.txt` pins it.

use super::default_size;
use crate::common::random::Random;
use crate::{Board, BoardError, Cell};

/// How [`Board::generate`] places the rooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// The rooks are scattered at random over the whole board.
    #[default]
    Uniform,
    /// All the rooks stand in one row.
    Row,
    /// All the rooks stand in one column.
    Column,
    /// The rooks are packed into the top left corner. Solving such a board takes close to the most
    /// moves possible.
    Corner,
    /// The rooks are scattered inside a square, somewhere on the board, and fill about a quarter of
    /// that square.
    Cluster,
    /// The board is already solved: each row and each column holds one rook.
    Peaceful,
}

impl Board {
    /// Generates a square board of `rooks` rooks, placed as `shape` says and listed in random
    /// order, in O(*n*) time.
    ///
    /// The same arguments give the same board on every platform and in every release.
    ///
    /// ```
    /// use nrooks::{Board, Shape};
    ///
    /// assert_eq!(Board::generate(1000, Shape::Peaceful, 7)?.min_moves(), 0);
    /// assert_eq!(Board::generate(4, Shape::Corner, 7)?.min_moves(), 8);
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `rooks` is 0 or more than [`MAX_ROOKS`](crate::MAX_ROOKS).
    pub fn generate(rooks: usize, shape: Shape, seed: u64) -> Result<Self, BoardError> {
        let n = default_size(rooks)?.rows;
        let root = (n - 1).isqrt() + 1;
        let mut random = Random::new(seed);
        let mut shuffle = |side| Shuffle::new(side, &mut random);
        let all = 0..n;
        match shape {
            Shape::Uniform => {
                let cells = shuffle(n);
                Self::new(all.map(|rook| cells.cell(rook)))
            }
            Shape::Row => {
                let cols = shuffle(root);
                let row = random.below(n);
                Self::new(all.map(|rook| Cell::new(row, cols.among(n, rook))))
            }
            Shape::Column => {
                let rows = shuffle(root);
                let col = random.below(n);
                Self::new(all.map(|rook| Cell::new(rows.among(n, rook), col)))
            }
            Shape::Corner => {
                let order = shuffle(root);
                Self::new(all.map(|rook| order.unshuffled(order.among(n, rook))))
            }
            Shape::Cluster => {
                let side = n.min(2 * root);
                let cells = shuffle(side);
                let [top, left] = [(); 2].map(|()| random.below(n - side + 1));
                let inside = all.map(|rook| cells.cell(rook));
                Self::new(inside.map(|cell| Cell::new(top + cell.row, left + cell.col)))
            }
            Shape::Peaceful => {
                let rows = shuffle(root);
                let cols = shuffle(root);
                Self::new(all.map(|rook| Cell::new(rows.among(n, rook), cols.among(n, rook))))
            }
        }
    }
}

/// A random permutation of the cells of a square, computed on demand in O(1) memory.
///
/// Each round rotates every column, then every row, by its own random amount. That is a Feistel
/// network: it can be undone, so no cell comes twice.
struct Shuffle {
    side: u32,
    rounds: [[u64; 2]; 3],
}

impl Shuffle {
    fn new(side: u32, random: &mut Random) -> Self {
        let rounds = [(); 3].map(|()| [random.bits(), random.bits()]);
        Self { side, rounds }
    }

    fn unshuffled(&self, index: u32) -> Cell {
        Cell::new(index / self.side, index % self.side)
    }

    fn cell(&self, index: u32) -> Cell {
        let rotate = |along: u32, line: u32, key: u64| {
            (along + Random::new(key ^ u64::from(line)).below(self.side)) % self.side
        };
        self.rounds.iter().fold(self.unshuffled(index), |cell, &[down, right]| {
            let row = rotate(cell.row, cell.col, down);
            Cell::new(row, rotate(cell.col, row, right))
        })
    }

    /// Returns the number that `index` becomes when `0..count` is shuffled. The square's cells are
    /// numbered row by row, and its permutation is applied again and again until it gives a number
    /// below `count`. The square must have at least `count` cells.
    fn among(&self, count: u32, mut index: u32) -> u32 {
        loop {
            let cell = self.cell(index);
            index = cell.row * self.side + cell.col;
            if index < count {
                return index;
            }
        }
    }
}

//! Generates boards from a seed. The board that a seed gives must never change, and
//! `tests/snapshots/generate.txt` pins it.

use super::default_size;
use crate::common::random::Random;
use crate::{Board, BoardError, Cell};

/// How [`Board::generate`] places the rooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Anywhere on the board.
    #[default]
    Uniform,
    /// All in one row.
    Row,
    /// All in one column.
    Column,
    /// Packed into the top left corner, which takes close to the most moves possible.
    Corner,
    /// Inside a square, somewhere on the board. The rooks fill about a quarter of the square.
    Cluster,
    /// Already one in each row and each column.
    Peaceful,
}

impl Board {
    /// A square board of `rooks` rooks in random order, in O(*n*) time.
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

/// The cells of a square in a random order, in O(1) memory.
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

    /// Where `index` goes in a shuffle of `0..count`, for a square with at least `count` cells.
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

//! The boards that a solution is tried on, from the smallest up.

use nrooks::{Board, Cell, Shape};

/// Counted back from the last case, so that even one case is the largest and most crowded.
pub const SHAPES: [Shape; 6] =
    [Shape::Corner, Shape::Uniform, Shape::Cluster, Shape::Row, Shape::Column, Shape::Peaceful];

/// Every board up to this side is tried.
pub const EXHAUSTED_SIDE: u32 = 3;

pub struct Cases {
    pub seeded: u32,
    pub max_rooks: u32,
    pub seed: u64,
}

impl Cases {
    pub fn all(&self) -> impl Iterator<Item = Board> {
        self.small().chain((0..self.seeded).rev().filter_map(|from_last| self.seeded(from_last)))
    }

    /// The largest side of which every board is tried.
    pub fn small_side(&self) -> u32 {
        self.max_rooks.min(EXHAUSTED_SIDE)
    }

    pub fn small(&self) -> impl Iterator<Item = Board> {
        (1..=self.small_side()).flat_map(|side| {
            let sets = (0_u32..1 << (side * side)).filter(move |cells| cells.count_ones() == side);
            sets.filter_map(move |cells| {
                let taken = (0..side * side).filter(|cell| cells >> cell & 1 == 1);
                Board::new(taken.map(|cell| Cell::new(cell / side, cell % side))).ok()
            })
        })
    }

    /// Each round has every shape, and sizes grow by a constant factor from round to round.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a size within the range"
    )]
    fn seeded(&self, from_last: u32) -> Option<Board> {
        let shapes = SHAPES.len() as u32;
        let smallness =
            f64::from(from_last / shapes) / f64::from(((self.seeded - 1) / shapes).max(1));
        let [least, most] = [self.max_rooks.min(EXHAUSTED_SIDE + 1), self.max_rooks].map(f64::from);
        let rooks = (most * (least / most).powf(smallness)).round() as usize;
        let seed = self.seed.rotate_left(32) ^ u64::from(from_last);
        Board::generate(rooks, SHAPES[(from_last % shapes) as usize], seed).ok()
    }
}

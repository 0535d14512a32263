//! The ways in which the rooks of a random test board are placed.

use crate::common::random::Random;
use crate::{Board, Cell, Shape};

/// The shapes of `nrooks generate`, with the one that takes the most moves first.
pub const SHAPES: [Shape; 6] =
    [Shape::Corner, Shape::Uniform, Shape::Cluster, Shape::Row, Shape::Column, Shape::Peaceful];

/// The arrangements that the random test boards take in turn.
pub const ARRANGEMENTS: [Arrangement; 8] = [
    Arrangement::Shape(SHAPES[0]),
    Arrangement::Shape(SHAPES[1]),
    Arrangement::Shape(SHAPES[2]),
    Arrangement::Shape(SHAPES[3]),
    Arrangement::Shape(SHAPES[4]),
    Arrangement::Shape(SHAPES[5]),
    Arrangement::Disturbed,
    Arrangement::Balanced,
];

/// A way to place the rooks of a random board. `Disturbed` and `Balanced` are nearly peaceful, to
/// catch a solution that takes a shortcut on a board that only looks solved.
#[derive(Clone, Copy)]
pub enum Arrangement {
    Shape(Shape),
    /// A peaceful board on which up to three rooks were each moved by one cell.
    Disturbed,
    /// A peaceful board on which two rooks were moved towards each other, along one axis and by the
    /// same distance. The sum of the rooks' rows, and that of their columns, still look peaceful.
    Balanced,
}

impl Arrangement {
    pub fn board(self, rooks: usize, seed: u64) -> Option<Board> {
        let disturb = match self {
            Self::Shape(shape) => return Board::generate(rooks, shape, seed).ok(),
            Self::Disturbed => nudge_a_few,
            Self::Balanced => bring_two_nearer,
        };
        let peaceful = Board::generate(rooks, Shape::Peaceful, seed).ok()?;
        let mut rooks = peaceful.rooks().to_vec();
        let mut random = Random::new(seed);
        disturb(&mut rooks, peaceful.size().rows, &mut random);
        if random.below(2) == 1 {
            for rook in &mut rooks {
                *rook = Cell::new(rook.col, rook.row);
            }
        }
        Board::new(rooks).ok()
    }
}

fn nudge_a_few(rooks: &mut [Cell], side: u32, random: &mut Random) {
    for _ in 0..=random.below(3) {
        let rook = random.below(side) as usize;
        let Cell { row, col } = rooks[rook];
        let to = match random.below(4) {
            0 => Cell::new(row.saturating_sub(1), col),
            1 => Cell::new(row + 1, col),
            2 => Cell::new(row, col.saturating_sub(1)),
            _ => Cell::new(row, col + 1),
        };
        if to.row.max(to.col) < side && !rooks.contains(&to) {
            rooks[rook] = to;
        }
    }
}

/// Moves two rooks of a peaceful board towards each other by the same number of rows. They cannot
/// land on another rook, since each still has a column to itself.
fn bring_two_nearer(rooks: &mut [Cell], side: u32, random: &mut Random) {
    if side < 3 {
        return;
    }
    // At least one row lies between the two, or they could only change places.
    let upper = random.below(side - 2);
    let lower = upper + 2 + random.below(side - 2 - upper);
    let distance = 1 + random.below((lower - upper) / 2);
    for rook in rooks {
        if rook.row == upper {
            rook.row += distance;
        } else if rook.row == lower {
            rook.row -= distance;
        }
    }
}

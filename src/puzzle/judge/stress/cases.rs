//! The boards that a solution is tried on, from the smallest up.

use crate::{Board, Cell, Shape};

/// The layouts that the random test boards cycle through. The last and largest board gets the first
/// layout, the board before it gets the second, and so on. So even if there is only one random
/// board, it is the largest and most crowded.
pub const SHAPES: [Shape; 6] =
    [Shape::Corner, Shape::Uniform, Shape::Cluster, Shape::Row, Shape::Column, Shape::Peaceful];

/// A solution is tested on every possible board that has at most this many rows and columns.
const EXHAUSTED_SIDE: u32 = 3;

#[derive(Clone, Copy)]
pub struct Cases {
    pub seeded: u32,
    pub min_rooks: u32,
    pub max_rooks: u32,
    pub seed: u64,
}

impl Cases {
    pub fn all(self) -> impl Iterator<Item = Board> {
        self.small()
            .chain((0..self.seeded).rev().filter_map(move |from_last| self.seeded(from_last)))
    }

    pub fn total(self) -> usize {
        self.small().count() + self.seeded as usize
    }

    /// The largest n for which the solution is tested on every possible n by n board.
    pub fn small_side(&self) -> u32 {
        self.max_rooks.min(EXHAUSTED_SIDE)
    }

    /// The exhaustive test cases: every board of up to three rooks that is within the requested
    /// range of sizes. Each set of cells appears once. The order in which its rooks are listed
    /// changes from one board to the next, cycling through all possible orders.
    pub fn small(self) -> impl Iterator<Item = Board> {
        (self.min_rooks..=self.small_side()).flat_map(every_set)
    }

    /// The last test board, which is the largest and most crowded. `None` if no random boards were
    /// requested.
    pub fn hardest(&self) -> Option<Board> {
        (self.seeded > 0).then(|| self.seeded(0))?
    }

    /// Boards for diagnosing a wrong solution, smaller boards first. The common mistakes give
    /// different answers on them. Telling some mistakes apart needs row and column numbers past 10.
    pub fn probes(self) -> impl Iterator<Item = Board> {
        let sizes = [6, 23].map(|rooks| rooks.clamp(self.min_rooks, self.max_rooks) as usize);
        let sizes = sizes.into_iter().flat_map(|rooks| SHAPES.map(|shape| (rooks, shape)));
        sizes.zip(0..).filter_map(|((rooks, shape), seed)| Board::generate(rooks, shape, seed).ok())
    }

    /// Builds the random test board that is `from_last` places before the last. The boards come in
    /// rounds with one board of each layout, and the size grows by a constant factor from round to
    /// round.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a size within the range"
    )]
    fn seeded(&self, from_last: u32) -> Option<Board> {
        let shapes = SHAPES.len() as u32;
        let smallness =
            f64::from(from_last / shapes) / f64::from(((self.seeded - 1) / shapes).max(1));
        let [least, most] =
            [(EXHAUSTED_SIDE + 1).clamp(self.min_rooks, self.max_rooks), self.max_rooks]
                .map(f64::from);
        let rooks = (most * (least / most).powf(smallness)).round() as usize;
        let seed = self.seed.rotate_left(32) ^ u64::from(from_last);
        Board::generate(rooks, SHAPES[(from_last % shapes) as usize], seed).ok()
    }
}

/// Every placement of `side` rooks on a `side` by `side` board, each with its rooks listed in just
/// one order. `side` is at most 5.
pub fn every_set(side: u32) -> impl Iterator<Item = Board> {
    cell_sets(side).zip(0..).filter_map(|(cells, order)| in_order(cells, order))
}

/// Every placement of `side` rooks on a `side` by `side` board, with its rooks listed in every
/// possible order.
pub fn every_order(side: u32) -> impl Iterator<Item = Board> {
    let orders = (1..=side as usize).product();
    (0..orders)
        .flat_map(move |order| cell_sets(side).filter_map(move |cells| in_order(cells, order)))
}

fn cell_sets(side: u32) -> impl Iterator<Item = Vec<Cell>> {
    let sets = (0_u32..1 << (side * side)).filter(move |cells| cells.count_ones() == side);
    sets.map(move |cells| {
        let taken = (0..side * side).filter(|cell| cells >> cell & 1 == 1);
        taken.map(|cell| Cell::new(cell / side, cell % side)).collect()
    })
}

/// Builds a board that lists `cells` in the order with the number `order`. For example, orders 0, 1
/// and 2 of the cells `abc` are `abc`, `bac` and `cab`. To pick each cell, `order` is divided by
/// the number of cells left. The remainder picks the cell, and the quotient is used for the next
/// pick.
fn in_order(mut cells: Vec<Cell>, mut order: usize) -> Option<Board> {
    let rooks = (1..=cells.len()).rev().map(|left| {
        let next = order % left;
        order /= left;
        cells.remove(next)
    });
    Board::new(rooks).ok()
}

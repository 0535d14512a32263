//! Lists all the small boards of some kind.

use crate::common::random::Random;
use crate::{Board, Cell};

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

/// Two boards for each *spread*, which is a way to share `side` rooks among `side` lines. The first
/// has that spread over its rows, and one rook in each column. The second is its mirror image.
///
/// The moves between rows do not depend on the columns, or the reverse. So these boards show
/// each axis every spread that it can have, though with the rooks listed in only one order.
pub fn every_spread(side: u32) -> impl Iterator<Item = Board> {
    spreads(side).zip(0..).flat_map(move |(rows, seed)| {
        let mut random = Random::new(seed);
        let mut cols: Vec<u32> = (0..side).collect();
        random.shuffle(&mut cols);
        let mut rooks: Vec<_> = rows.into_iter().zip(cols).collect();
        random.shuffle(&mut rooks);
        let board = Board::new(rooks.iter().map(|&(row, col)| Cell::new(row, col)));
        let mirrored = Board::new(rooks.iter().map(|&(row, col)| Cell::new(col, row)));
        [board, mirrored].into_iter().flatten()
    })
}

/// Every ascending list of `side` line numbers below `side`, with repeats allowed.
///
/// Adding 0, 1, 2 and so on to such a list makes its numbers distinct and below `2 * side - 1`. So
/// the lists correspond to the ways of choosing `side` of that many numbers.
fn spreads(side: u32) -> impl Iterator<Item = Vec<u32>> {
    let undo =
        |chosen: Vec<u32>| chosen.into_iter().zip(0..).map(|(number, at)| number - at).collect();
    choices(side, 2 * side - 1).map(undo)
}

/// Every way to choose `count` of the numbers below `bound`, each in ascending order. `bound` is
/// less than 32.
fn choices(count: u32, bound: u32) -> impl Iterator<Item = Vec<u32>> {
    let sets = (0_u32..1 << bound).filter(move |set| set.count_ones() == count);
    sets.map(move |set| (0..bound).filter(|number| set >> number & 1 == 1).collect())
}

fn cell_sets(side: u32) -> impl Iterator<Item = Vec<Cell>> {
    let cell = move |index| Cell::new(index / side, index % side);
    choices(side, side * side).map(move |indices| indices.into_iter().map(cell).collect())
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

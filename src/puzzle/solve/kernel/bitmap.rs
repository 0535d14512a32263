//! Checks that no two rooks share a cell, using one bit for each cell. This suits small boards, and
//! boards whose rooks stand close together.

use super::{Extent, Rook, sweep};
use crate::Cell;
use crate::common::memory;
use crate::common::parallel;

/// A bitmap, with one bit for each cell, is used to look for two rooks on one cell if it needs at
/// most this many bits per rook. At this limit, it is as large as the Bloom filter that would be
/// used otherwise.
const CELLS_A_ROOK: u64 = 8;

/// The most threads that look for two rooks on one cell with a bitmap. Each thread has a whole
/// bitmap of its own, so this bounds the memory.
const MOST_THREADS: usize = 4;

/// A bitmap of up to this many cells is used to look for two rooks on one cell however few the
/// rooks are, since clearing it takes only a few microseconds.
const CHEAP_CELLS: u64 = 1 << 20;

/// Returns true if a bitmap proves that no two rooks share a cell. Returns false if two rooks do,
/// and also if the rooks are spread too widely for a bitmap.
pub(super) fn proves_apart<R: Rook>(rooks: &[R], extent: Extent) -> bool {
    let Extent { top_left, bottom_right } = extent;
    let side = |low: u32, high: u32| (high - low).saturating_add(1);
    let width = side(top_left.col, bottom_right.col);
    let cells = u64::from(side(top_left.row, bottom_right.row)) * u64::from(width);
    if cells > CHEAP_CELLS.max(CELLS_A_ROOK * rooks.len() as u64) {
        return false;
    }
    let Ok(words) = usize::try_from(cells.div_ceil(32)) else { return false };
    let marked = |piece: &[R]| marked(piece, top_left, width, memory::table(0, words));
    parallel::allowing(sweep::pieces(rooks.len()).min(MOST_THREADS), || {
        sweep::in_pieces(rooks, marked, |taken, more| disjoint_union(taken?, more?)).is_some()
    })
}

/// Sets the bit for each rook's cell in the bitmap `taken`, and returns the bitmap, or `None` if
/// two rooks share a cell.
fn marked<R: Rook>(
    rooks: &[R],
    top_left: Cell,
    width: u32,
    mut taken: Vec<u32>,
) -> Option<Vec<u32>> {
    let in_reading_order = |cell: Cell| cell.row.wrapping_mul(width).wrapping_add(cell.col);
    let first = in_reading_order(top_left);
    let number = |rook: &R| in_reading_order(rook.cell()).wrapping_sub(first) as usize;
    let ask = sweep::asker(&taken);
    let words = &mut taken[..];
    let mut shared = 0;
    sweep::for_each_ahead(
        rooks,
        |rook| ask(number(rook) / 32),
        |rook| {
            let number = number(rook);
            if let Some(word) = words.get_mut(number / 32) {
                shared |= mark(word, 1 << (number % 32));
            }
        },
    );
    (shared == 0).then_some(taken)
}

fn disjoint_union(mut taken: Vec<u32>, more: Vec<u32>) -> Option<Vec<u32>> {
    let shared =
        taken.iter_mut().zip(more).fold(0, |shared, (word, bits)| shared | mark(word, bits));
    (shared == 0).then_some(taken)
}

/// Sets `bits` in `word`, and returns those of them that were set already.
#[inline]
fn mark(word: &mut u32, bits: u32) -> u32 {
    std::mem::replace(word, *word | bits) & bits
}

//! Counts the fewest moves with a one-byte counter of rooks for each row and column. The number of
//! rooks that must cross each border between them is summed with vector instructions.

use super::counters::{CARRY, Counters};
use super::{Rook, sweep};
use crate::Axis;
use crate::common::{parallel, vector};

/// The number of rows (or columns) whose rook counts are summed together as one block. This many
/// usually hold fewer than 256 rooks, and then the block's running totals fit in bytes.
const BLOCK: usize = 128;

/// The fewest moves for *n* rooks on an *n*×*n* board.
pub(super) fn count<R: Rook>(rooks: &[R]) -> u64 {
    let lines = rooks.len();
    if sweep::pieces(lines) == 1 {
        return Counters::of_both_axes::<1>(rooks, lines).map(moves).iter().sum();
    }
    let cost = |axis| count_axis(rooks, axis);
    let (rows, cols) = parallel::join(lines, || cost(Axis::Row), || cost(Axis::Column));
    rows + cols
}

/// The fewest moves that put one rook in each row, or in each column, as `axis` says. The board
/// must have as many of those as there are rooks.
pub(crate) fn count_axis<R: Rook>(rooks: &[R], axis: Axis) -> u64 {
    let mut counters = Counters::new(rooks.len());
    let ask = sweep::asker(&counters.bytes);
    let mut add = counters.adder();
    let line = |rook: &R| rook.cell().line(axis);
    sweep::for_each_ahead(rooks, |rook| ask(line(rook) as usize), move |rook| add(line(rook)));
    moves(counters)
}

fn moves(Counters { bytes, mut carries }: Counters) -> u64 {
    // There are at most n / 256 carries, and 256 > log n, so this sort stays within O(n).
    carries.sort_unstable();
    vector::widest(
        #[inline(always)]
        || {
            let mut walk = Walk::default();
            let mut start = 0;
            for end in carries.iter().map(|&line| line as usize).chain([bytes.len()]) {
                let (blocks, rest) = bytes[start..end].as_chunks();
                for block in blocks {
                    walk.pass_block(block);
                }
                walk.pass(rest);
                walk.flow += i64::from(CARRY);
                start = end;
            }
            walk.moves
        },
    )
}

/// The running totals of a scan over the rows (or columns): the net number of rooks that must cross
/// the current border, and the moves so far. It adds them up as `counting::cost` does.
#[derive(Default)]
struct Walk {
    flow: i64,
    moves: u64,
}

impl Walk {
    #[inline(always)]
    fn pass(&mut self, counts: &[u8]) {
        for &count in counts {
            self.flow += i64::from(count) - 1;
            self.moves += self.flow.unsigned_abs();
        }
    }

    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "all are small"
    )]
    fn pass_block(&mut self, counts: &[u8; BLOCK]) {
        let rooks: u32 = counts.iter().copied().map(u32::from).sum();
        if rooks > u8::MAX.into() {
            return self.pass(counts);
        }
        // If the flow is beyond these bounds, it keeps its sign all through the block, so the part
        // beyond them costs the same at each line and is added separately. Within the bounds, every
        // sum fits in 16 bits.
        let near = self.flow.clamp(-255, BLOCK as i64) as i16;
        let moves = |totals: &[u8]| -> u16 {
            let flows =
                totals.iter().zip(1..).map(|(&total, lines)| near + i16::from(total) - lines);
            flows.map(i16::unsigned_abs).sum()
        };
        // On a crowded board most blocks are empty. Their counts are all 0, and so can serve as
        // their running totals.
        let moves =
            if rooks == 0 { moves(counts) } else { moves(running_totals(counts).as_flattened()) };
        self.moves += u64::from(moves) + BLOCK as u64 * self.flow.abs_diff(near.into());
        self.flow += i64::from(rooks) - BLOCK as i64;
    }
}

/// Returns the running totals of `counts`, whose sum must fit in a byte. One multiplication adds
/// each byte of a word to all the later bytes.
#[inline(always)]
fn running_totals(counts: &[u8; BLOCK]) -> [[u8; 8]; BLOCK / 8] {
    let mut totals = [[0; 8]; BLOCK / 8];
    let mut before = 0;
    for (totals, &counts) in totals.iter_mut().zip(counts.as_chunks().0) {
        let running = (u64::from_le_bytes(counts) + before).wrapping_mul(0x0101_0101_0101_0101);
        *totals = running.to_le_bytes();
        before = running >> 56;
    }
    totals
}

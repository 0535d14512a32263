//! Counts the moves of a huge board, with one counter for each bucket of neighbouring lines.
//!
//! The rook of rank *i* goes to line *i*, and the counters give the ranks in each bucket. If all of
//! a bucket's ranks lie on one side of its lines, it does not matter which rook has which rank: the
//! moves are the sum of the ranks less the sum of the lines, or the reverse. Only the rooks in the
//! other buckets, the *open* ones, need sorting. On a random board, a few rooks in a hundred are in
//! open buckets.

use std::ops::Range;

use super::counters::Counters;
use super::{Rook, sweep};
use crate::Cell;
use crate::common::parallel;

const BUCKET_LINES: u32 = 64;

/// With more than one rook in this many to sort, counting by line is quicker.
const OPEN_SHARE: usize = 8;

/// The fewest moves for *n* rooks on an *n*×*n* board.
///
/// `None` if too many rooks are in open buckets, as they all are on a peaceful board.
pub(super) fn count<R: Rook>(rooks: &[R]) -> Option<u64> {
    let counters = sweep::in_pieces(
        rooks,
        |piece| Counters::of_both_axes::<BUCKET_LINES>(piece, rooks.len()),
        |[rows, cols], [more_rows, more_cols]| [rows.merge(more_rows), cols.merge(more_cols)],
    );
    let ranks = counters.map(|counters| Ranks::new(&counters.widened()));
    if ranks.iter().any(|ranks| ranks.open_rooks() > rooks.len() / OPEN_SHARE) {
        return None;
    }

    let lines = sweep::in_pieces(rooks, |piece| Lines::new(piece, &ranks), Lines::merge);
    let [rows, cols] = ranks;
    let closed = (rows.signed_sum + cols.signed_sum - lines.signed_sum).unsigned_abs();
    let (open_rows, open_cols) = parallel::join(
        rooks.len(),
        || rows.open_moves(lines.open_rows),
        || cols.open_moves(lines.open_cols),
    );
    Some(closed + open_rows + open_cols)
}

/// Where the rooks of each bucket go, on one axis.
struct Ranks {
    /// For each bucket, 1 if all its rooks go to later lines, −1 if they all go to earlier lines,
    /// and 0 if the bucket is open.
    signs: Vec<i8>,
    /// The sum of all ranks, each times its bucket's sign.
    signed_sum: i64,
    /// The ranks in the open buckets, rising.
    open: Vec<Range<u32>>,
}

impl Ranks {
    fn new(counts: &[u32]) -> Self {
        let mut signed_sum = 0;
        let mut open = Vec::new();
        let mut ranks = 0..0;
        let signs = counts.iter().zip(0..).map(|(&count, bucket)| {
            let lines = bucket * BUCKET_LINES..(bucket + 1) * BUCKET_LINES;
            ranks = ranks.end..ranks.end + count;
            let sign = i8::from(ranks.start >= lines.end) - i8::from(ranks.end <= lines.start);
            if sign == 0 {
                open.push(ranks.clone());
            }
            let sum = i64::from(count) * (i64::from(ranks.start + ranks.end) - 1) / 2;
            signed_sum += i64::from(sign) * sum;
            sign
        });
        Self { signs: signs.collect(), signed_sum, open }
    }

    fn open_rooks(&self) -> usize {
        self.open.iter().map(ExactSizeIterator::len).sum()
    }

    /// Counts the moves of the rooks in open buckets by the sorting method. `lines` holds the lines
    /// that those rooks stand on.
    fn open_moves(&self, mut lines: Vec<u32>) -> u64 {
        lines.sort_unstable();
        let ranks = self.open.iter().cloned().flatten();
        ranks.zip(lines).map(|(rank, line)| u64::from(rank.abs_diff(line))).sum()
    }
}

/// Where the rooks stand, on both axes.
struct Lines {
    /// The sum of all rows and columns, each times its bucket's sign.
    signed_sum: i64,
    open_rows: Vec<u32>,
    open_cols: Vec<u32>,
}

impl Lines {
    fn new(rooks: &[impl Rook], [rows, cols]: &[Ranks; 2]) -> Self {
        let mut signed_sum = 0;
        let mut open_rows = Vec::new();
        let mut open_cols = Vec::new();
        let rows = &rows.signs[..];
        let cols = &cols.signs[..];
        let ask_row = sweep::asker(rows);
        let ask_col = sweep::asker(cols);
        let bucket = |line: u32| (line / BUCKET_LINES) as usize;
        let signed = |line: u32, signs: &[i8], open: &mut Vec<u32>| {
            let sign = signs.get(bucket(line)).map_or(0, |&sign| i64::from(sign));
            if sign == 0 {
                sweep::push_seldom(open, line);
            }
            sign * i64::from(line)
        };
        sweep::for_each_ahead(
            rooks,
            |rook| {
                ask_row(bucket(rook.cell().row));
                ask_col(bucket(rook.cell().col));
            },
            |rook| {
                let Cell { row, col } = rook.cell();
                signed_sum += signed(row, rows, &mut open_rows) + signed(col, cols, &mut open_cols);
            },
        );
        Self { signed_sum, open_rows, open_cols }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            signed_sum: self.signed_sum + other.signed_sum,
            open_rows: sweep::concat(self.open_rows, other.open_rows),
            open_cols: sweep::concat(self.open_cols, other.open_cols),
        }
    }
}

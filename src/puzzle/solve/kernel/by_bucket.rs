//! Counts the fewest moves for a huge board, with one counter for each bucket of neighbouring rows.
//! Columns are handled in the same way.
//!
//! When the rooks are sorted by row, the *i*-th has row *i* as its target. So the counters give the
//! range of targets for each bucket. If that whole range lies after the bucket, all its rooks move
//! down, and it does not matter which rook gets which target. Their moves are the sum of their
//! targets minus the sum of their rows. If the range lies before the bucket, it is the reverse.
//!
//! Only the rooks in the other buckets, the *open* ones, need sorting. On a random board, a few
//! rooks in a hundred are in open buckets.

use std::ops::Range;

use super::counters::Counters;
use super::{Rook, sweep};
use crate::Cell;
use crate::common::parallel;

const BUCKET_LINES: u32 = 64;

/// Counting moves by buckets of rows or columns is abandoned if more than one rook in this many
/// would need sorting, since a counter for each row and column is then quicker.
const OPEN_SHARE: usize = 8;

/// The fewest moves for *n* rooks on an *n*×*n* board, computed from the number of rooks in each
/// bucket of neighbouring rows or columns.
///
/// A bucket's count is enough where all its rooks must move the same way. The rooks of other
/// buckets must be sorted. This returns `None` if there are too many of those to save time, as on a
/// board that is nearly solved.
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

/// Where the rooks of each bucket of neighbouring rows (or columns) must go, as far as the buckets'
/// counts alone can tell. A rook's target row is its rank when the rooks are sorted by row.
struct Ranks {
    /// For each bucket of rows (or columns), 1 if all its rooks go to rows after the bucket, −1 if
    /// they all go to rows before it, and otherwise 0, which means that its rooks need sorting.
    signs: Vec<i8>,
    /// The sum of all the rooks' target rows (or columns), each multiplied by its bucket's
    /// direction in `signs`: 1, −1 or 0.
    signed_sum: i64,
    /// The range of target rows (or columns) of each bucket whose rooks need sorting, in rising
    /// order.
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

    /// Counts the moves of the rooks whose buckets have no single direction of travel, by sorting
    /// those rooks. `lines` holds the rows (or columns) that they stand on.
    fn open_moves(&self, mut lines: Vec<u32>) -> u64 {
        lines.sort_unstable();
        let ranks = self.open.iter().cloned().flatten();
        ranks.zip(lines).map(|(rank, line)| u64::from(rank.abs_diff(line))).sum()
    }
}

/// The totals from a pass over the rooks' starting cells. If all the rooks of a bucket move one
/// way, their rows (or columns) are added to `signed_sum`. Those of the other buckets are listed in
/// `open_rows` and `open_cols`, to be sorted.
struct Lines {
    /// The sum of all the rooks' starting rows and columns, each multiplied by the direction in
    /// which the rooks of its bucket move: 1, −1, or 0 if they need sorting.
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

//! Counts the rooks in each row or column with one-byte counters, so that four times as many stay
//! in the cache as with `u32`. Overflows are listed separately.

use super::{Rook, sweep};
use crate::Cell;
use crate::common::memory;

/// The amount that a one-byte counter loses when it wraps round to 0.
pub(super) const CARRY: u32 = 256;

pub(super) struct Counters {
    pub bytes: Vec<u8>,
    /// Lists the overflows of the one-byte counters: a counter's index appears once for each time
    /// that it wrapped round.
    pub carries: Vec<u32>,
}

impl Counters {
    pub(super) fn new(counters: usize) -> Self {
        Self { bytes: memory::table(0, counters), carries: Vec::new() }
    }

    /// Counts the rooks by row and by column on a board of side `lines`. Each counter covers
    /// `WIDTH` neighbouring rows or columns.
    pub(super) fn of_both_axes<const WIDTH: u32>(rooks: &[impl Rook], lines: usize) -> [Self; 2] {
        let mut both = [(); 2].map(|()| Self::new(lines.div_ceil(WIDTH as usize)));
        let [ask_row, ask_col] = both.each_ref().map(|counters| sweep::asker(&counters.bytes));
        let [mut add_row, mut add_col] = both.each_mut().map(Self::adder);
        sweep::for_each_ahead(
            rooks,
            |rook| {
                let Cell { row, col } = rook.cell();
                ask_row((row / WIDTH) as usize);
                ask_col((col / WIDTH) as usize);
            },
            move |rook| {
                let Cell { row, col } = rook.cell();
                add_row(row / WIDTH);
                add_col(col / WIDTH);
            },
        );
        both
    }

    /// Returns a function that adds one to the counter at an index. The function borrows the bytes
    /// as a slice, so that a loop can keep their address and length in registers.
    #[inline]
    pub(super) fn adder(&mut self) -> impl FnMut(u32) {
        let bytes = &mut self.bytes[..];
        let carries = &mut self.carries;
        move |index| {
            if let Some(count) = bytes.get_mut(index as usize) {
                *count = count.wrapping_add(1);
                if *count == 0 {
                    sweep::push_seldom(carries, index);
                }
            }
        }
    }

    /// Adds the counts of `other` to these counts.
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.carries.extend(other.carries);
        for ((count, more), index) in self.bytes.iter_mut().zip(other.bytes).zip(0..) {
            *count = count.wrapping_add(more);
            if *count < more {
                self.carries.push(index);
            }
        }
        self
    }

    pub(super) fn widened(self) -> Vec<u32> {
        let mut counts: Vec<u32> = self.bytes.into_iter().map(u32::from).collect();
        self.carries.into_iter().for_each(|index| counts[index as usize] += CARRY);
        counts
    }
}

//! Reads rooks atomically from an array that Python owns, which another thread may write to at any
//! time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::Rook;
use crate::Cell;

impl Rook for [AtomicU32; 2] {
    #[inline]
    fn cell(&self) -> Cell {
        self.each_ref().map(|line| line.load(Relaxed)).into()
    }
}

impl Rook for [AtomicU64; 2] {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the rook is on the board")]
    fn cell(&self) -> Cell {
        self.each_ref().map(|line| line.load(Relaxed) as u32).into()
    }

    #[inline]
    fn saturating_cell(&self) -> Cell {
        self.each_ref().map(|line| line.load(Relaxed).try_into().unwrap_or(u32::MAX)).into()
    }
}

//! A solution under test, which is either a whole program that starts afresh for each board, or a
//! function that is called on many boards in one process.

use std::time::Duration;

use super::cases::Reach;
use super::fault::Attempt;
use super::function::Function;
use super::limits::Limits;
use super::program::Program;
use crate::Board;
use crate::common::terminal::report::Result;

pub enum Solution {
    Program(Program),
    Function(Function),
}

impl Solution {
    /// Says how far the fixed list of small boards goes, if no board may have more than `max_rooks`.
    ///
    /// The long list takes a program many seconds, so a program gets it only when small boards are
    /// all that the user asked for.
    pub fn reach(&self, max_rooks: u32) -> Reach {
        match self {
            Self::Program(_) if max_rooks > Reach::LONG.every_spread => Reach::SHORT,
            _ => Reach::LONG,
        }
    }

    /// Says which `boards` will be attempted next, so that a program can work through them in one
    /// batch. `start` is the time that it took on a tiny board.
    pub fn announce(&mut self, boards: impl Iterator<Item = Board>, start: Duration) {
        if let Self::Program(program) = self {
            program.start_batch(boards, start);
        }
    }

    /// Ends any process that is kept for later boards. Only one process tree may run at a time.
    pub fn stop(&mut self) {
        match self {
            Self::Program(program) => program.stop(),
            Self::Function(function) => function.stop(),
        }
    }

    pub fn attempt(&mut self, board: &Board, limits: Limits) -> Result<Attempt> {
        match self {
            Self::Program(program) => program.attempt(board, limits),
            Self::Function(function) => function.attempt(board, limits),
        }
    }

    /// The solution's peak observed memory in bytes, or 0 if it never ran long enough to be
    /// measured.
    pub fn peak_memory(&mut self) -> u64 {
        match self {
            Self::Program(program) => program.peak_memory,
            Self::Function(function) => function.peak_memory(),
        }
    }
}

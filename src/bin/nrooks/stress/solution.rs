//! The two ways in which a solution runs.

use std::time::Duration;

use nrooks::Board;

use super::fault::Attempt;
use super::function::Function;
use super::program::Program;
use crate::report::Result;

pub enum Solution {
    Program(Program),
    Function(Function),
}

impl Solution {
    pub fn attempt(&mut self, board: &Board, timeout: Duration) -> Result<Attempt> {
        match self {
            Self::Program(program) => program.attempt(board, timeout),
            Self::Function(function) => function.attempt(board, timeout),
        }
    }
}

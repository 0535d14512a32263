//! Solves a whole board: counts the fewest moves, and lists such moves in an order in which no two
//! rooks collide.

pub(crate) mod count;
pub(crate) mod kernel;
pub(crate) mod plan;
pub(super) mod spare_lines;

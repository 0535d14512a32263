//! The fewest moves for a whole board: their number, and a plan in which no two rooks collide.

pub(crate) mod count;
pub(crate) mod kernel;
pub(crate) mod plan;
pub(super) mod spare_lines;

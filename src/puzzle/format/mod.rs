//! Reads and writes boards and plans (sequences of moves) as text. Each format has a small grammar
//! of its own, and `docs/formats.md` gives the rules.

pub mod board;
pub mod contest;
mod coordinate;
mod json;
pub mod names;
pub mod plan;

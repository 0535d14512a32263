//! Boards and plans to and from text, by one small grammar a form. `docs/formats.md` has the rules.

pub mod board;
pub mod contest;
mod coordinate;
mod json;
pub mod names;
pub mod plan;

//! Turns bytes into lines and numbers, and reports where an input is wrong. The readers of boards
//! and of designs both build on this module.
//!
//! - `decode` unpacks and decodes bytes. `source` streams the text, and `whole` holds all of it in
//!   memory. `limits` bounds the size of both.
//! - `scan` steps through streamed text, and `lines` finds blanks, lines and comments.
//! - `number` parses numbers, `mark` is their decimal mark, and `words` classifies the cells that
//!   are not numbers.
//! - `error` describes a fault and its place, `remedy` names the option that would mend the fault,
//!   and `quote` makes a user's text safe to show.
//! - `option_names` pairs the values of an option with the words that choose them.
//! - `write` prints many integers quickly.

pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod limits;
pub(crate) mod lines;
mod mark;
pub(crate) mod number;
pub mod option_names;
pub(crate) mod quote;
mod remedy;
pub(crate) mod scan;
pub(crate) mod source;
pub(crate) mod whole;
pub(crate) mod words;
pub(crate) mod write;

pub use error::{Advice, Place, ReadError, Result};
pub use mark::Mark;
pub use quote::{escape, for_shell, quoted, shortened};
pub use remedy::Remedy;
pub use source::recover_excerpt;
pub use whole::decoded;

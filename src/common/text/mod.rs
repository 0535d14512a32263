//! From bytes to lines, numbers, positions and errors. It knows no rook and no factor.

pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod limits;
pub(crate) mod lines;
mod mark;
pub(crate) mod number;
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

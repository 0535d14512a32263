//! Text to and from boards, plans and tables. `docs/formats.md` gives the rules.
//!
//! Bytes become text in `decode`, a `Source` streams it, and one small grammar reads each form.

pub mod board;
pub mod contest;
mod decode;
pub mod design;
mod error;
mod json;
mod limits;
mod number;
pub mod plan;
mod scan;
mod source;
mod table;
mod write;

pub(crate) use error::shortened;
pub use error::{Advice, Place, ReadError, escape};
pub use source::recover_excerpt;

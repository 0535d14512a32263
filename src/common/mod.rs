//! Code that the puzzle, the designs and the command share. Nothing here works with rooks or
//! factors.
//!
//! These modules are always built:
//!
//! - `memory`, `parallel` and `vector` speed up large jobs, by hints about memory, by threads and
//!   by vector instructions.
//! - `random` makes seeded random numbers.
//! - `wording` holds pieces of English that many messages share.
//!
//! These modules need the feature `tables`:
//!
//! - `text` turns bytes into lines and numbers, and reports where an input is wrong.
//! - `sheet` splits a table or a workbook into rows of cells, and finds its header.
//! - `save` replaces files safely.
//! - `svg` builds pictures.
//!
//! `terminal`, which prints a command's results, messages and progress, needs the feature `cli`.

pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod vector;
#[doc(hidden)]
pub mod wording;

#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod save;
#[cfg(feature = "tables")]
pub(crate) mod sheet;
#[cfg(feature = "tables")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod text;

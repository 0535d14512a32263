//! What the puzzle and the designs both use. Nothing here knows a rook or a factor.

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

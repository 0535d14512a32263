//! The puzzle: move *n* rooks until each row and each column holds one.
//!
//! Start with `counting.rs` and `sorting.rs`. Each solves one axis in about ten lines, and the two
//! axes are independent, so that is the whole answer. `docs/algorithms.md` has the proofs.
//!
//! | Folder | Job |
//! |---|---|
//! | `board/` | A valid board, its cells and moves, and random boards |
//! | `solve/` | The count and the plan for a whole board. `kernel/` has the tuned loops. |
//! | `verify/` | Plays anyone's moves. It shares no logic with `solve/`. |
//! | `format/` | Boards and plans to and from text |
//! | `explain/` | Why a board takes so many moves, for a terminal |
//! | `replay/` | A plan as a recording, and as an animated picture |
//! | `page/` | The playground, whose scripts repeat the rules for the browser |
//! | `judge/` | Tests other people's solutions, and writes a package for a contest |

#[cfg(any(test, feature = "tables"))]
pub(crate) mod counting;
pub(crate) mod sorting;

pub(crate) mod board;
pub(crate) mod solve;
pub(crate) mod verify;

#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod explain;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod format;
#[cfg(feature = "cli")]
pub(crate) mod judge;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod page;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub mod replay;

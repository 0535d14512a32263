//! Writes a file so that nothing is lost: whole or not at all, by one writer at a time, and never
//! over someone else's change.
//!
//! - `replace` puts a new file in the place of an old file in one step. `unchanged` does so only if
//!   the old file's `stamp` shows that nobody has saved it since it was read.
//! - `lock` makes writers take turns, and `writers` finds other processes that are writing a file.
//! - `target` follows links to the real file, and `kinds` tells a file's kind from its name.

mod kinds;
mod lock;
mod replace;
mod stamp;
mod target;
mod unchanged;
mod writers;

pub use kinds::{check_takes_table, has_extension, is_workbook, separator_for, unpacked};
pub use lock::Lock;
pub use replace::{overwrite, replace};
pub use stamp::Stamp;
pub use target::{is_same_file, would_replace};
pub use unchanged::replace_unchanged;

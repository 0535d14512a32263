//! The limits that bound how much time and memory any input can take.

/// The most bytes of text in one input, after decompression.
pub(crate) const MAX_BYTES: u64 = 8 << 30;

/// The most bytes of a streamed input that may be read in a row without finding any data. This
/// limit refuses an endless stream of blanks quickly.
pub(crate) const MAX_IDLE_BYTES: u64 = 64 << 20;

/// The most bytes in one row of a streamed table or grid.
pub(crate) const MAX_ROW_BYTES: usize = 256 << 10;

/// The most bytes in one token of an input, such as a number, a key or a variable's declaration.
pub(crate) const MAX_TOKEN_BYTES: usize = 1024;

/// The deepest that brackets may be nested in an input.
pub(crate) const MAX_NESTING: usize = 64;

/// The most bytes in a text that is held whole in memory.
pub(crate) const MAX_WHOLE_BYTES: u64 = 2 << 30;

/// The most lines in an input that is read whole into memory. This limit refuses an endless input
/// before it fills the memory.
pub(crate) const MAX_WHOLE_LINES: usize = 25_000_000;

/// The most bytes in one row of a table that is read whole into memory.
pub(crate) const MAX_WHOLE_ROW_BYTES: usize = 4 << 20;

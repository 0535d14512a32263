//! What bounds the time and memory that any input can take.

/// Bytes of text in one input, after decompression.
pub(crate) const MAX_BYTES: u64 = 8 << 30;

/// Bytes of text with no data in them, so that endless blanks are refused quickly.
pub(crate) const MAX_IDLE_BYTES: u64 = 64 << 20;

/// Bytes in a row of a table or a grid that is streamed.
pub(crate) const MAX_ROW_BYTES: usize = 256 << 10;

/// Bytes in a number, a key or a declaration.
pub(crate) const MAX_TOKEN_BYTES: usize = 1024;

/// Brackets open at once.
pub(crate) const MAX_NESTING: usize = 64;

/// Bytes in a text that is held whole.
pub(crate) const MAX_WHOLE_BYTES: u64 = 2 << 30;

/// Lines in a text that is held whole, so that an endless one is refused before it fills memory.
pub(crate) const MAX_WHOLE_LINES: usize = 25_000_000;

/// Bytes in a row of a text that is held whole.
pub(crate) const MAX_WHOLE_ROW_BYTES: usize = 4 << 20;

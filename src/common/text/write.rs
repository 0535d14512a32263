//! Writes text that holds many integers. With `write!`, formatting the integers would take most of
//! the time.

use std::io::{self, Write};

/// Writes each pair in `parts` to `out`, as a piece of text followed by an integer, and then writes
/// `end`.
#[inline]
pub(crate) fn numbers<const N: usize>(
    out: &mut impl Write,
    parts: [(&str, u64); N],
    end: &str,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (text, number) in parts {
        out.write_all(text.as_bytes())?;
        out.write_all(digits.format(number).as_bytes())?;
    }
    out.write_all(end.as_bytes())
}

//! Text with many numbers in it, which `write!` would take most of the time over.

use std::io::{self, Write};

/// Each text, and after it its number.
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

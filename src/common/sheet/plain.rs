//! A fast way to split a table's rows into cells when they are simple, as rows that programs write
//! usually are.
//!
//! This path accepts only rows that `split.rs` would split in the same way. So a clean file pays
//! little for the tolerance that `split.rs` has for untidy files.

use super::Separator;
use crate::common::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::common::text::lines::line_end_len;

/// A table's row that is simple enough to be split by a fast path: a complete line of printable
/// ASCII that starts with a digit. Apart from its separators, the line has no blank, no quote and
/// none of `!#$%&/`.
#[derive(Clone, Copy)]
pub(crate) struct PlainRow<'a> {
    text: &'a str,
    separator: u8,
    /// The byte offset in the table's text at which the next row starts.
    pub end: usize,
}

impl<'a> PlainRow<'a> {
    /// Returns the row at byte `start` of `text`, if it is simple enough to be split into cells by
    /// the fast path.
    #[inline]
    pub(crate) fn at(text: &'a str, start: usize, separator: Separator) -> Option<Self> {
        let Separator::Char(separator) = separator else { return None };
        let separator = u8::try_from(separator).ok()?;
        let rest = &text[start..];
        let within = &rest.as_bytes()[..rest.len().min(MAX_WHOLE_ROW_BYTES)];
        within.first().filter(|first| first.is_ascii_digit())?;
        let (text, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', within)?);
        // The fold below tests every byte and never stops early, so the compiler can vectorise it.
        // The range from `(` leaves out quotes and the comment mark `#`, which come earlier in
        // ASCII.
        let is_plain =
            |byte: u8| byte == separator || byte != b'/' && (b'('..=b'~').contains(&byte);
        let end = start + text.len() + line_end_len(after);
        text.bytes().fold(true, |all, byte| all & is_plain(byte)).then_some(Self {
            text,
            separator,
            end,
        })
    }

    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> {
        let ends = memchr::memchr_iter(self.separator, self.text.as_bytes());
        ends.chain([self.text.len()])
            .scan(0, move |start, end| Some(&self.text[std::mem::replace(start, end + 1)..end]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn a_plain_row_is_split_as_any_other(
            text in "([0-9]{1,3}|[0-9.e-]{0,4}|[,;|\t ]|[,;|\t ]|[ -~]|//|# |\u{a0}){1,9}(\n|\r|\r\n)",
        ) {
            for separator in Separator::ALL.into_iter().chain([Separator::Char(' ')]) {
                if let Some(plain) = PlainRow::at(&text, 0, separator) {
                    let row = separator.row(&text, 0);
                    prop_assert!(plain.cells().eq(row.texts()) && plain.end == row.end());
                    prop_assert!(row.is_content() && row.check(99, 0, || unreachable!()).is_ok());
                }
            }
        }
    }
}

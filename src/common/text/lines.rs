//! Blanks, lines and comments in a piece of text.

use std::iter;

/// White space, and the marks that editors leave unseen: BOM, zero-width space and Ctrl-Z.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// A blank within a line.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    is_blank(c) && !is_line_end(c)
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    // Most cells have nothing to trim, and decoding their ends would take much of the time.
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() {
        return text;
    }
    text.trim_matches(is_blank)
}

/// How many bytes at the start of `text` pass `test`.
#[inline]
pub(crate) fn span(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// The length of the LF, CRLF or CR that starts `text`, or 0.
pub(crate) fn line_end_len(text: &str) -> usize {
    if text.starts_with("\r\n") { 2 } else { usize::from(text.starts_with(is_line_end)) }
}

pub(crate) fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// Each line without its ending, and its offset.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut offset = 0;
    iter::from_fn(move || {
        let (start, line) = (offset, first_line(&text[offset..]));
        offset += line.len() + line_end_len(&text[offset + line.len()..]);
        (offset > start).then_some((start, line))
    })
}

/// What follows the mark, if `line` is a comment.
#[inline]
pub(crate) fn comment_text(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(is_space);
    match line.as_bytes() {
        [b'#', ..] if is_spreadsheet_error(&line[1..]) => None,
        [b'#' | b'%', ..] => Some(&line[1..]),
        [b'/', b'/', ..] => Some(&line[2..]),
        [b'`', ..] if is_fence(first_line(line)) => Some(""),
        _ => None,
    }
}

/// Whether a `#` before `text` starts a cell such as `#N/A`, `#DIV/0!` or `####`.
fn is_spreadsheet_error(text: &str) -> bool {
    let (code, rest) = text.split_at(span(text, |c| c.is_uppercase() || "/0!?¡¿#".contains(c)));
    let is_named =
        code.len() > 2 && code.ends_with(['!', '?']) || matches!(code, "N/A" | "N/D" | "NV");
    is_named || !code.is_empty() && rest.starts_with([',', ';', '\t'])
}

/// Markdown's mark around a block of code.
pub(crate) fn is_fence(line: &str) -> bool {
    let is_language = |name: &str| name.trim_end().chars().all(|c| c.is_alphanumeric() || c == '+');
    line.strip_prefix("```").is_some_and(is_language)
}

/// The lines that are neither blank nor comments, trimmed.
pub(crate) fn significant_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text)
        .map(|(_, line)| trim(line))
        .filter(|line| !line.is_empty() && comment_text(line).is_none())
}

/// `text` without `prefix`, in any case.
pub(crate) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

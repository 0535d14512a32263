//! Finds white space, line endings and comments in a piece of text.

use std::iter;

/// Whether `c` is white space, or an invisible mark that editors leave: a byte order mark, a
/// zero-width space or Ctrl-Z.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Whether `c` is white space or an invisible character such as a byte order mark, but not a line
/// ending.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    is_blank(c) && !is_line_end(c)
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    // Most cells have nothing to trim, and decoding their first and last characters would take much
    // of the reading time.
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() {
        return text;
    }
    text.trim_matches(is_blank)
}

/// Returns the length in bytes of the longest prefix of `text` whose characters all pass `test`.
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

/// Returns the byte offset of each line, and the line's text without its ending.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut offset = 0;
    iter::from_fn(move || {
        let start = offset;
        let line = first_line(&text[offset..]);
        offset += line.len() + line_end_len(&text[offset + line.len()..]);
        (offset > start).then_some((start, line))
    })
}

/// If `line` is a comment, returns the text after the comment mark.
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

/// Whether a `#` that is followed by `text` starts a spreadsheet's error value, such as `#N/A`,
/// `#DIV/0!` or `####`, and so does not start a comment.
fn is_spreadsheet_error(text: &str) -> bool {
    let (code, rest) = text.split_at(span(text, |c| c.is_uppercase() || "/0!?¡¿#".contains(c)));
    let is_named =
        code.len() > 2 && code.ends_with(['!', '?']) || matches!(code, "N/A" | "N/D" | "NV");
    is_named || !code.is_empty() && rest.starts_with([',', ';', '\t'])
}

/// Whether `line` is a fence, which opens or closes a block of code in Markdown.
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

/// If `text` starts with the whole word `prefix`, in upper or lower case, returns the text after
/// that word.
pub(crate) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

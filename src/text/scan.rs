//! The small pieces that every grammar is made of: blanks, comments, lines and tokens.

use std::{fmt, iter};

use super::error::{Place, ReadError, Result, quoted};
use super::limits::MAX_TOKEN_BYTES;
use super::source::Source;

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

pub(crate) fn trim(text: &str) -> &str {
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

pub(crate) fn closer_of(opener: char) -> Option<char> {
    match opener {
        '[' => Some(']'),
        '(' => Some(')'),
        '{' => Some('}'),
        _ => None,
    }
}

/// Whether `c` can be part of a number or a bare word.
#[inline]
pub(crate) fn is_token_char(c: char) -> bool {
    let punctuation =
        matches!(c, ',' | ';' | ':' | '=' | '#' | '/' | '[' | ']' | '(' | ')' | '{' | '}');
    c.is_ascii_digit() || !(punctuation || is_blank(c) || is_quote(c))
}

/// A bracket that is still open.
#[derive(Clone, Copy)]
pub(crate) struct Open {
    pub place: Place,
    pub closer: char,
}

impl Source<'_> {
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<char>> {
        Ok(self.ahead(0)?.chars().next())
    }

    /// The text ahead, as far as one token may reach.
    #[inline]
    pub(crate) fn nearby(&mut self) -> Result<&str> {
        let text = self.ahead(MAX_TOKEN_BYTES)?;
        Ok(&text[..text.floor_char_boundary(MAX_TOKEN_BYTES)])
    }

    /// The nearby part of the current line.
    pub(crate) fn glimpse(&mut self) -> Result<&str> {
        self.nearby().map(first_line)
    }

    /// Passes `expected` if it is next.
    #[inline]
    pub(crate) fn eat(&mut self, expected: char) -> Result<bool> {
        let found = self.peek()? == Some(expected);
        if found {
            self.advance(expected.len_utf8());
        }
        Ok(found)
    }

    pub(crate) fn eat_str(&mut self, expected: &str) -> Result<bool> {
        let found = self.ahead(expected.len())?.starts_with(expected);
        if found {
            self.advance(expected.len());
        }
        Ok(found)
    }

    /// Passes any spaces, and then `expected`.
    pub(crate) fn expect(&mut self, expected: char) -> Result<()> {
        self.skip_while(is_space)?;
        if self.eat(expected)? {
            Ok(())
        } else {
            Err(self.unexpected(format_args!("`{expected}`")))
        }
    }

    #[inline]
    pub(crate) fn skip_while(&mut self, test: impl Fn(char) -> bool) -> Result<()> {
        loop {
            match span(self.ahead(0)?, &test) {
                0 => return Ok(()),
                bytes => self.advance(bytes),
            }
        }
    }

    pub(crate) fn skip_rest_of_line(&mut self) -> Result<()> {
        self.skip_while(|c| !is_line_end(c))
    }

    /// Passes spaces and comments, but not the end of the line.
    pub(crate) fn skip_line_trivia(&mut self) -> Result<()> {
        loop {
            self.skip_while(is_space)?;
            match self.ahead(2)?.as_bytes() {
                [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => {
                    return self.skip_rest_of_line();
                }
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    /// Passes blanks and comments.
    pub(crate) fn skip_trivia(&mut self) -> Result<()> {
        loop {
            self.skip_while(is_blank)?;
            let before = self.place();
            self.skip_line_trivia()?;
            if self.place() == before {
                return Ok(());
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<()> {
        let start = self.place();
        self.advance("/*".len());
        loop {
            self.skip_while(|c| c != '*')?;
            if !self.eat('*')? {
                return Err(start.error("this comment is never closed"));
            }
            if self.eat('/')? {
                return Ok(());
            }
        }
    }

    /// Checks that only spaces and comments are left on the line.
    pub(crate) fn expect_line_end(&mut self) -> Result<()> {
        self.skip_line_trivia()?;
        if self.peek()?.is_none_or(is_line_end) {
            Ok(())
        } else {
            Err(self.unexpected("the end of the line"))
        }
    }

    /// The number or word at the cursor, which may be empty. The cursor stays.
    #[inline]
    pub(crate) fn token(&mut self) -> Result<&str> {
        let place = self.place();
        let text = self.ahead(MAX_TOKEN_BYTES)?;
        match span(text, is_token_char) {
            bytes @ ..=MAX_TOKEN_BYTES => Ok(&text[..bytes]),
            _ => {
                Err(place
                    .error(format_args!("a word is past the limit of {MAX_TOKEN_BYTES} bytes")))
            }
        }
    }

    /// Passes an opening bracket, if one is next.
    pub(crate) fn open_bracket(&mut self) -> Result<Option<Open>> {
        let place = self.place();
        let open = self.peek()?.and_then(closer_of).map(|closer| Open { place, closer });
        self.advance(usize::from(open.is_some()));
        Ok(open)
    }

    /// Passes trivia inside `open`, and its closing bracket if that is next.
    pub(crate) fn closes(&mut self, open: Open) -> Result<bool> {
        self.skip_trivia()?;
        if self.peek()?.is_none() {
            let cause = format!(
                "this bracket is never closed: the input ends before its `{}`",
                open.closer
            );
            return Err(open.place.error(cause));
        }
        self.eat(open.closer)
    }

    /// After an item inside `open`: passes a comma, or the closing bracket and says so.
    pub(crate) fn closes_after_item(&mut self, open: Open) -> Result<bool> {
        if self.closes(open)? {
            Ok(true)
        } else if self.eat(',')? {
            self.closes(open)
        } else {
            Err(self.unexpected(format_args!("`,` or `{}`", open.closer)))
        }
    }

    /// The error for finding what is at the cursor in place of `expected`.
    pub(crate) fn unexpected(&mut self, expected: impl fmt::Display) -> ReadError {
        let found = match self.ahead(MAX_TOKEN_BYTES) {
            Err(error) => return error,
            Ok("") => "the end of the input".to_owned(),
            Ok(text) if text.starts_with(is_line_end) => "the end of the line".to_owned(),
            Ok(text) => quoted(&text[..span(text, is_token_char).max(text.ceil_char_boundary(1))]),
        };
        self.place().error(format_args!("expected {expected}, found {found}"))
    }
}

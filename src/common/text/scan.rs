//! The steps that every parser of streamed text is built from. Each step looks at or moves past
//! blanks, comments, tokens or brackets.

use std::fmt;

use super::error::{Place, ReadError, Result};
use super::limits::{MAX_ROW_BYTES, MAX_TOKEN_BYTES};
use super::lines::{
    first_line, is_blank, is_line_end, is_quote, is_space, significant_lines, span,
};
use super::quote::quoted;
use super::source::Source;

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

/// An opening bracket that the parser has passed and whose closing bracket it has not yet reached.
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

    /// Returns the text after the cursor, up to the greatest length that a token may have.
    #[inline]
    pub(crate) fn nearby(&mut self) -> Result<&str> {
        let text = self.ahead(MAX_TOKEN_BYTES)?;
        Ok(&text[..text.floor_char_boundary(MAX_TOKEN_BYTES)])
    }

    /// Returns a sample of the input for detecting its format: up to `MAX_ROW_BYTES` of the text
    /// after the cursor.
    ///
    /// If that limit cuts the last line short, the partial line is dropped. It is kept, however, if
    /// fewer than three other lines would remain, not counting blank lines and comments.
    pub(crate) fn sample(&mut self) -> Result<&str> {
        let text = self.ahead(MAX_ROW_BYTES)?;
        if text.len() <= MAX_ROW_BYTES {
            return Ok(text);
        }
        let text = &text[..text.floor_char_boundary(MAX_ROW_BYTES)];
        let whole_lines = &text[..text.rfind(is_line_end).unwrap_or(0)];
        Ok(if significant_lines(whole_lines).nth(2).is_some() { whole_lines } else { text })
    }

    /// Returns the rest of the current line, up to the greatest length that a token may have.
    pub(crate) fn glimpse(&mut self) -> Result<&str> {
        self.nearby().map(first_line)
    }

    /// Moves past `expected` if it is the next character, and returns whether it was.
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

    /// Moves past any spaces and then past `expected`. Fails if `expected` is not there.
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

    /// Moves past spaces and comments, but not past the end of the line.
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

    /// Moves past blanks, line ends and comments.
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

    /// Returns the number or word at the cursor, or an empty text if there is none. The cursor does
    /// not move.
    #[inline]
    pub(crate) fn token(&mut self) -> Result<&str> {
        let place = self.place();
        let text = self.ahead(MAX_TOKEN_BYTES)?;
        let too_long =
            || place.error(format!("a word is past the limit of {MAX_TOKEN_BYTES} bytes"));
        let bytes = span(text, is_token_char);
        if bytes <= MAX_TOKEN_BYTES { Ok(&text[..bytes]) } else { Err(too_long()) }
    }

    /// If the next character is an opening bracket, moves past the bracket and returns it.
    pub(crate) fn open_bracket(&mut self) -> Result<Option<Open>> {
        let place = self.place();
        let open = self.peek()?.and_then(closer_of).map(|closer| Open { place, closer });
        self.advance(usize::from(open.is_some()));
        Ok(open)
    }

    /// Moves past blanks and comments inside the bracket `open`. If the closing bracket is next,
    /// moves past it too and returns `true`.
    pub(crate) fn closes(&mut self, open: Open) -> Result<bool> {
        self.skip_trivia()?;
        if self.peek()?.is_none() {
            let why = format!("the input ends before its `{}`", open.closer);
            return Err(open.place.error(format!("this bracket is never closed: {why}")));
        }
        self.eat(open.closer)
    }

    /// Moves past what follows an item inside the bracket `open`: a comma, the closing bracket, or
    /// both. Returns whether the bracket was closed.
    pub(crate) fn closes_after_item(&mut self, open: Open) -> Result<bool> {
        if self.closes(open)? {
            Ok(true)
        } else if self.eat(',')? {
            self.closes(open)
        } else {
            Err(self.unexpected(format_args!("`,` or `{}`", open.closer)))
        }
    }

    /// Makes an error that says what was `expected` and what stands at the cursor instead.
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

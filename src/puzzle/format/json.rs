//! Reads JSON objects as a stream. Python's dicts and JavaScript's object literals are read too.
//!
//! A general JSON library would hold a whole string in memory, and could not say where in the text
//! a rook was written.

use crate::common::text::error::{Place, Result};
use crate::common::text::limits::MAX_NESTING;
use crate::common::text::lines::{is_blank, span};
use crate::common::text::scan::{Open, is_token_char};
use crate::common::text::source::Source;

/// Returns the first key of the object that `text` starts with, or `None` if it starts otherwise.
pub(super) fn first_key(text: &str) -> Option<&str> {
    let text = text.strip_prefix('{')?.trim_start_matches(is_blank);
    let (key, bytes) = split_key(text)?;
    text[bytes..].trim_start_matches(is_blank).starts_with(':').then_some(key)
}

/// Returns the quoted or bare key that starts `text`, and its length in bytes, quotes included.
pub(super) fn split_key(text: &str) -> Option<(&str, usize)> {
    let Some(quote @ ('"' | '\'')) = text.chars().next() else {
        let bytes = span(text, is_token_char);
        return text.starts_with(char::is_alphabetic).then_some((&text[..bytes], bytes));
    };
    let mut escaped = false;
    let end = text[1..].find(|c| {
        let ends = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    })?;
    Some((&text[1..=end], end + 2))
}

/// Reads a JSON object, and returns the line and column where it starts.
///
/// For each key that is among `keys`, `read` is called with the key and must read its value. The
/// values of other keys are skipped.
pub(super) fn object(
    source: &mut Source,
    keys: &[&'static str],
    mut read: impl FnMut(&mut Source, &'static str) -> Result<()>,
) -> Result<Place> {
    let open = open(source, '{')?;
    let mut seen = 0_u32;
    let mut closed = source.closes(open)?;
    while !closed {
        let place = source.place();
        let Some((key, bytes)) = split_key(source.nearby()?) else {
            return Err(source.unexpected("a key"));
        };
        let wanted = keys.iter().position(|wanted| wanted.eq_ignore_ascii_case(key));
        source.advance(bytes);
        source.skip_trivia()?;
        source.expect(':')?;
        source.skip_trivia()?;
        match wanted {
            Some(index) if seen & 1 << index != 0 => {
                return Err(place.error(format_args!("the key `{}` comes twice", keys[index])));
            }
            Some(index) => {
                seen |= 1 << index;
                read(source, keys[index])?;
            }
            None => skip_value(source)?,
        }
        closed = source.closes_after_item(open)?;
    }
    Ok(open.place)
}

/// Reads an array, calling `read` for each item.
pub(super) fn array(
    source: &mut Source,
    mut read: impl FnMut(&mut Source) -> Result<()>,
) -> Result<()> {
    let open = open(source, '[')?;
    let mut closed = source.closes(open)?;
    while !closed {
        read(source)?;
        closed = source.closes_after_item(open)?;
    }
    Ok(())
}

/// Reads `[first, second]`, calling `read` for each of the two items.
pub(super) fn pair<T>(
    source: &mut Source,
    mut read: impl FnMut(&mut Source) -> Result<T>,
) -> Result<[T; 2]> {
    let Some(open) = source.open_bracket()? else { return Err(source.unexpected("`[`")) };
    source.skip_trivia()?;
    let first = read(source)?;
    if !source.closes_after_item(open)? {
        let second = read(source)?;
        if source.closes_after_item(open)? {
            return Ok([first, second]);
        }
    }
    Err(open.place.error("expected two numbers in these brackets"))
}

pub(super) fn open(source: &mut Source, opener: char) -> Result<Open> {
    let open = if source.peek()? == Some(opener) { source.open_bracket()? } else { None };
    open.ok_or_else(|| source.unexpected(format_args!("`{opener}`")))
}

/// Skips one value of any kind. Its brackets and quotes must pair up, but it need not be valid
/// JSON.
pub(super) fn skip_value(source: &mut Source) -> Result<()> {
    let mut open: Vec<Open> = Vec::new();
    loop {
        if let Some(bracket) = source.open_bracket()? {
            if open.len() == MAX_NESTING {
                return Err(too_deep(bracket.place));
            }
            open.push(bracket);
        } else if let Some(quote @ ('"' | '\'')) = source.peek()? {
            skip_string(source, quote)?;
        } else if open.is_empty() || !(source.eat(',')? || source.eat(':')?) {
            source.number("a value", |_| Ok(()))?;
        }
        while let Some(&innermost) = open.last()
            && source.closes(innermost)?
        {
            open.pop();
        }
        if open.is_empty() {
            return Ok(());
        }
    }
}

pub(super) fn too_deep(place: Place) -> crate::common::text::ReadError {
    place.error(format_args!("brackets are nested past the limit of {MAX_NESTING}"))
}

fn skip_string(source: &mut Source, quote: char) -> Result<()> {
    let start = source.place();
    source.advance(1);
    loop {
        source.skip_while(|c| !matches!(c, '\\' | '\n' | '\r') && c != quote)?;
        if source.eat(quote)? {
            return Ok(());
        }
        if !source.eat('\\')? {
            return Err(start.error("this string is never closed"));
        }
        let escaped = source.peek()?.map_or(0, char::len_utf8);
        source.advance(escaped);
    }
}

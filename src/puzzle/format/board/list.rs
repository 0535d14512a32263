//! Reads a list of rooks in brackets, by this grammar:
//!
//! ```text
//! value = quotes (list | call) quotes
//! call  = constructor "(" (list | call) {"," (word | name "=" anything)} ")"
//! list  = constructor open rook {[","] rook} [","] close   |   "[" pair {";" pair} "]"
//! rook  = constructor open pair [","] close
//! pair  = [name ":"] number [","] [name ":"] number
//! ```

use super::rooks::Rooks;
use super::{code, fast_path, names, prose};
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::limits::MAX_NESTING;
use crate::common::text::lines::{is_quote, span};
use crate::common::text::number::{Flaw, is_ellipsis};
use crate::common::text::quote::quoted;
use crate::common::text::scan::Open;
use crate::common::text::source::Source;
use crate::puzzle::format::coordinate::coordinate;
use crate::puzzle::format::json;
use crate::{Axis, Cell};

/// Whether a pair of brackets in the input turned out to hold one rook or a list of rooks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Rook,
    List,
}

/// Reads a list of rooks that is the value of a JSON key or of a variable. A single rook with no
/// list around it is an error here.
pub(in crate::puzzle::format) fn read_value(source: &mut Source) -> Result<Rooks> {
    let start = source.place();
    let mut rooks = Rooks::default();
    match quoted_group(source, &mut rooks)? {
        Group::List => Ok(rooks),
        Group::Rook => Err(start.error("expected a list of rooks, found a list of numbers")),
    }
}

/// Reads a list of rooks, or a series of rooks with no outer brackets. Such a series runs to the
/// end of the input, or to a label such as `Output:`.
pub(super) fn read(source: &mut Source) -> Result<Rooks> {
    let mut rooks = Rooks::default();
    if quoted_group(source, &mut rooks)? == Group::Rook {
        loop {
            source.skip_trivia()?;
            source.eat(',')?;
            source.skip_trivia()?;
            if source.peek()?.is_none() || prose::is_answer(source.glimpse()?) {
                break;
            }
            rook(source, &mut rooks)?;
        }
    }
    Ok(rooks)
}

fn quoted_group(source: &mut Source, rooks: &mut Rooks) -> Result<Group> {
    let quotes = |source: &mut Source| -> Result<usize> {
        let text = source.nearby()?;
        let bytes = span(text, is_quote);
        let count = text[..bytes].chars().count();
        source.advance(bytes);
        Ok(count)
    };
    let start = source.place();
    let opened = quotes(source)?;
    source.skip_trivia()?;
    let found = group(source, rooks, 1)?;
    if opened > 0 {
        source.skip_trivia()?;
        if quotes(source)? != opened {
            return Err(start.error("this quote is not closed after the list"));
        }
    }
    Ok(found)
}

fn group(source: &mut Source, rooks: &mut Rooks, depth: usize) -> Result<Group> {
    let open = open(source, "a list of rooks")?;
    if depth > MAX_NESTING {
        return Err(json::too_deep(open.place));
    }
    if source.closes(open)? {
        return Ok(Group::List);
    }
    let text = source.nearby()?;
    let after_label = code::label(text).map_or(text, |(_, bytes)| text[bytes..].trim_start());
    if code::constructor_len(text).is_none() || code::cast_len(after_label).is_some() {
        return numbers(source, rooks, open);
    }
    match group(source, rooks, depth + 1)? {
        Group::Rook => rest_of_list(source, rooks, open)?,
        Group::List => rest_of_call(source, open)?,
    }
    Ok(Group::List)
}

/// Skips a constructor such as `vec!`, if there is one, and reads the opening bracket.
fn open(source: &mut Source, expected: &str) -> Result<Open> {
    let place = source.place();
    let text = source.nearby()?;
    if is_ellipsis(text) {
        let advice = Advice::plain("print every row: in NumPy, `print(rooks.tolist())`");
        return Err(Flaw::NotANumber.at(place, source.token()?).advise([advice]));
    }
    let bytes = code::constructor_len(text).unwrap_or(0);
    if code::transposes(&text[..bytes]) {
        let cause = "expected pairs, but this holds all the rows and then all the columns";
        return Err(place.error(cause));
    }
    source.advance(bytes);
    source.open_bracket()?.ok_or_else(|| source.unexpected(expected))
}

fn rest_of_list(source: &mut Source, rooks: &mut Rooks, open: Open) -> Result<()> {
    loop {
        fast_path::list_items(source, rooks)?;
        if source.closes(open)? || (source.eat(',')? || source.eat(';')?) && source.closes(open)? {
            return Ok(());
        }
        rook(source, rooks)?;
    }
}

/// Skips the arguments that follow the list of rooks in a pasted call such as
/// `array(…, dtype=int32)`.
fn rest_of_call(source: &mut Source, open: Open) -> Result<()> {
    if open.closer == ']' {
        let advice = Advice::plain("several boards go one a line, with no brackets around them");
        let error = open.place.error("expected a list of rooks, found a list of lists of them");
        return Err(error.advise([advice]));
    }
    while !source.closes_after_item(open)? {
        let place = source.place();
        let text = source.nearby()?;
        let is_column = |rest| names::axis_mentioned(code::first_word(rest)) == Some(Axis::Column);
        match code::label(text) {
            Some(("columns", bytes)) if is_column(&text[bytes..]) => {
                let cause = "these pairs have the column first, but a list needs the row first";
                return Err(place.error(cause));
            }
            Some((_, bytes)) => source.advance(bytes),
            None if text.starts_with(char::is_alphanumeric) => {}
            None => return Err(source.unexpected(format_args!("`{}`", open.closer))),
        }
        source.skip_trivia()?;
        json::skip_value(source)?;
    }
    Ok(())
}

fn rook(source: &mut Source, rooks: &mut Rooks) -> Result<()> {
    let open = open(source, "a rook in brackets")?;
    let cell = pair(source, open)?;
    close_rook(source, open)?;
    rooks.push(source, cell, open.place)
}

/// Reads brackets that hold bare numbers: one rook, or a MATLAB matrix of rooks such as
/// `[0 1; 2 3]`.
fn numbers(source: &mut Source, rooks: &mut Rooks, open: Open) -> Result<Group> {
    let mut place = open.place;
    let mut found = Group::Rook;
    loop {
        let cell = pair(source, open)?;
        rooks.push(source, cell, place)?;
        let line = source.place().line;
        source.skip_trivia()?;
        let next_row =
            source.eat(';')? || source.place().line > line && source.peek()? != Some(',');
        if !next_row {
            return close_rook(source, open).map(|()| found);
        }
        if source.closes(open)? {
            return Ok(found);
        }
        place = source.place();
        found = Group::List;
    }
}

fn close_rook(source: &mut Source, open: Open) -> Result<()> {
    if source.closes(open)? || source.eat(',')? && source.closes(open)? {
        Ok(())
    } else if source.token()?.is_empty() {
        Err(source.unexpected(format_args!("`{}`", open.closer)))
    } else {
        let advice = Advice::plain("if these are the rows of a board drawn in 0 and 1")
            .with(Remedy::Form("grid"));
        let is_binary = matches!(source.token()?, "0" | "1");
        Err(not_two(source.place(), "more").advise(is_binary.then_some(advice)))
    }
}

fn not_two(place: Place, has: &str) -> ReadError {
    place.error(format_args!("a rook has two numbers, a row and a column, but this one has {has}"))
}

fn pair(source: &mut Source, open: Open) -> Result<Cell> {
    if source.closes(open)? {
        return Err(not_two(open.place, "none"));
    }
    let first = labelled_number(source)?;
    if source.closes(open)? || source.eat(',')? && source.closes(open)? {
        return Err(not_two(open.place, "one"));
    }
    match [first, labelled_number(source)?] {
        [(None, row), (None, col)]
        | [(Some(Axis::Row), row), (Some(Axis::Column), col)]
        | [(Some(Axis::Column), col), (Some(Axis::Row), row)] => Ok(Cell::new(row, col)),
        _ => Err(open.place.error("this rook must name one row and one column, or neither")),
    }
}

fn labelled_number(source: &mut Source) -> Result<(Option<Axis>, u32)> {
    let place = source.place();
    let Some((name, bytes)) = code::label(source.nearby()?) else {
        return Ok((None, number(source)?));
    };
    let Some(axis) = names::axis_named(name) else {
        return Err(place.error(format_args!("{} names neither a row nor a column", quoted(name))));
    };
    source.advance(bytes);
    source.skip_trivia()?;
    Ok((Some(axis), number(source)?))
}

/// Reads a rook's row or column as source code may write it: `3`, `3u32`, `"3"` or `np.int64(3)`.
fn number(source: &mut Source) -> Result<u32> {
    let text = source.nearby()?;
    let (lead, closer) = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => (1, Some(quote)),
        _ => code::cast_len(text).map_or((0, None), |bytes| (bytes, Some(')'))),
    };
    source.advance(lead);
    let value = source.number("a number", |text| coordinate(code::without_suffix(text)))?;
    closer.map_or(Ok(()), |closer| source.expect(closer))?;
    Ok(value)
}

//! Tells the form of a board from the start of its text.

use super::{Form, columns, grid, object, statement};
use crate::format::error::Result;
use crate::format::limits::MAX_ROW_BYTES;
use crate::format::number::Numeral;
use crate::format::scan::{self, is_blank, is_line_end, significant_lines};
use crate::format::source::Source;

/// The start of the text: its whole lines if it has any, as far as one row may reach.
pub(super) fn sample<'s>(source: &'s mut Source) -> Result<&'s str> {
    let text = source.ahead(MAX_ROW_BYTES)?;
    if text.len() <= MAX_ROW_BYTES {
        return Ok(text);
    }
    let text = &text[..text.floor_char_boundary(MAX_ROW_BYTES)];
    let whole_lines = &text[..text.rfind(is_line_end).unwrap_or(0)];
    Ok(if significant_lines(whole_lines).nth(2).is_some() { whole_lines } else { text })
}

/// Passes blanks and comments that would fill the whole sample.
pub(super) fn skip_long_preamble(source: &mut Source) -> Result<()> {
    loop {
        let text = sample(source)?;
        if text.len() < MAX_ROW_BYTES / 2
            || significant_lines(text).next().is_some()
            || grid::is_grid(text)
        {
            return Ok(());
        }
        let last_line = text.rfind(is_line_end).unwrap_or(0);
        source.advance(last_line);
        source.skip_while(is_blank)?;
        source.skip_line_trivia()?;
    }
}

/// Each test below is sure of its form, so a text that passes none is refused as a table.
pub(super) fn form(sample: &str, header: Option<bool>) -> Form {
    let first = significant_lines(sample).next().unwrap_or("");
    let from_first = sample.find(first).map_or("", |at| &sample[at..]);
    let is_code = first.contains(['[', '(', '{', '='])
        || first.starts_with("/*")
        || statement::is_import(first);
    let has_header = header == Some(true) && !first.contains(['[', '{'])
        || header != Some(false) && columns::has_named_header(sample);
    if object::starts(from_first.strip_prefix('[').map_or(from_first, scan::trim)) {
        Form::Json
    } else if has_header {
        Form::Table
    } else if statement::is_statement(sample)
        || is_code && !columns::names_separator(first)
        || first.ends_with(':')
    {
        Form::List
    } else if grid::is_grid(sample) {
        Form::Grid
    } else if Numeral::parse(first.split('#').next().map_or("", scan::trim), false).is_some() {
        Form::Judge
    } else if significant_lines(sample).nth(1).is_some_and(|second| second.starts_with(['[', '{']))
    {
        Form::List
    } else {
        Form::Table
    }
}

/// A guess, used only to word errors.
pub(super) fn has_several_boards(sample: &str) -> bool {
    let starts_board =
        |line: &&str| ["[[", "[(", "{{", "\"rooks\""].iter().any(|start| line.contains(start));
    significant_lines(sample).filter(starts_board).nth(1).is_some()
}

//! Detects which text format a board is written in, from the start of its text.

use super::labels::Labels;
use super::prose::LIST_STARTS;
use super::{Form, Options, columns, grid, object, prose};
use crate::common::sheet::{Row, separator_of};
use crate::common::text::error::Result;
use crate::common::text::limits::{MAX_ROW_BYTES, MAX_TOKEN_BYTES};
use crate::common::text::lines::{is_blank, is_line_end, significant_lines, trim};
use crate::common::text::source::Source;

/// Skips a long run of blanks and comments at the start of an input. The format is detected from a
/// sample of the input's start, and such a run could fill the whole sample.
pub(super) fn skip_long_preamble(source: &mut Source) -> Result<()> {
    loop {
        let text = source.sample()?;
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

/// Detects a board's text format from `sample`, the start of the input. Each test here passes only
/// if it is sure of its format. A text that passes none is read as a table, so any error comes from
/// the table reader.
pub(super) fn form(sample: &str, options: Options) -> Form {
    let mut lines = significant_lines(sample);
    let first = lines.next().unwrap_or("");
    let from_first = sample.find(first).map_or("", |at| &sample[at..]);
    if object::starts(from_first.strip_prefix('[').map_or(from_first, trim)) {
        return Form::Json;
    } else if first.len() > MAX_TOKEN_BYTES && LIST_STARTS.iter().any(|start| first.contains(start))
    {
        // Splitting so long a line into a table's cells would take longer than reading it as a
        // list.
        return Form::List;
    } else if prose::is_panel(sample) {
        // This comes before the search for a header, since a panel may quote code such as `x, y`.
        return Form::List;
    }
    let is_headed = match options.header {
        Some(true) if !first.contains(['[', '{']) => true,
        Some(false) => false,
        _ => columns::is_headed(sample, options),
    };
    let first_row = separator_of(first, 2).row(first, 0);
    if options.header != Some(true) && Labels::of(sample).is_some() {
        Form::Grid
    } else if is_headed {
        Form::Table
    } else if prose::is_statement(sample) || is_code(&first_row) {
        Form::List
    } else if grid::is_grid(sample) {
        Form::Grid
    } else if first_row.len() == 1 && first_row.numeral(0).is_some() {
        Form::Judge
    } else if lines.next().is_some_and(|second| second.starts_with(['[', '{'])) {
        Form::List
    } else {
        Form::Table
    }
}

/// Whether the first line of an input is source code, and not a table row that has brackets in a
/// name or a comment.
fn is_code(line: &Row) -> bool {
    let text = &line.text[..line.range(line.len().saturating_sub(1)).end];
    let is_balanced =
        text.matches(['[', '(', '{']).count() == text.matches([']', ')', '}']).count();
    let ends_with_pair =
        line.len() > 1 && (line.len() - 2..line.len()).all(|column| line.numeral(column).is_some());
    let has_marks =
        text.contains(['[', '(', '{', '=']) || text.starts_with("/*") || text.ends_with(':');
    has_marks && !(is_balanced && ends_with_pair) && !line.names_separator()
        || prose::is_import(text)
        || prose::is_prompt_with_no_list(text)
}

/// Guesses from `sample`, the start of an input, whether the input holds several boards. The guess
/// only affects the wording of errors.
pub(super) fn has_several_boards(sample: &str) -> bool {
    let starts_board =
        |line: &&str| LIST_STARTS.iter().chain(&["\"rooks\""]).any(|start| line.contains(start));
    significant_lines(sample).filter(starts_board).nth(1).is_some()
}

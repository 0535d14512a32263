//! Finds the lists of rooks in a text, skipping what stands between them: variable declarations,
//! and the prose of a pasted problem statement or LeetCode panel.
//!
//! A board follows each `Input` label, and the rest of such a text is prose. The page has the same
//! rule in `model/statement.js`, and `tests/fixtures/boards/pastes.json` is run through both.

use super::prose::{
    INPUT, LIST_STARTS, PRINTED, after_label, is_answer, is_caption, is_import, is_panel,
    is_prompt_with_no_list, is_statement,
};
use super::rooks::Rooks;
use super::{Options, code, judge, list, object};
use crate::common::text::error::{Advice, Place, Result};
use crate::common::text::lines::{is_blank, is_fence, is_space, span, strip_word};
use crate::common::text::number::whole;
use crate::common::text::source::Source;
use crate::common::wording::counted;

/// Reads the boards of an input that holds lists of rooks, one board at a time.
pub(super) struct Lists {
    is_statement: bool,
    /// Whether a line of words is skipped as a caption. Above the first list of a plain text it is
    /// refused instead, since it may be a header that changes the list's meaning.
    skips_captions: bool,
    section: Section,
}

/// The part of the text that the reader is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Boards,
    /// Prose, which is skipped up to the next `Input` label.
    Prose,
    /// What a solution printed. It is skipped as prose is, but a list in it is no lost board.
    Printed,
}

impl Lists {
    pub(super) fn new(sample: &str) -> Self {
        let is_statement = is_statement(sample);
        let section = if is_statement { Section::Prose } else { Section::Boards };
        Self { is_statement, skips_captions: is_statement || is_panel(sample), section }
    }

    /// Moves to the next board, and says whether there is one.
    pub(super) fn seek(&mut self, source: &mut Source) -> Result<bool> {
        loop {
            source.skip_while(is_blank)?;
            let place = source.place();
            let line = source.glimpse()?;
            if line.is_empty() {
                return Ok(false);
            } else if let Some(rest) = after_label(line, &INPUT) {
                let bytes = line.len() - rest.len();
                source.advance(bytes);
                self.section = Section::Boards;
            } else if is_answer(line) {
                let is_printed = after_label(line, &PRINTED).is_some();
                self.section = if is_printed { Section::Printed } else { Section::Prose };
                skip_word(source)?;
            } else if self.section == Section::Prose && place.column == 1 && is_list(line) {
                // Skipping this line might lose a board.
                let advice =
                    Advice::plain("put `Input:` before it if it is a board, or leave it out");
                return Err(place.error("this list is outside any `Input:`").advise([advice]));
            } else if self.section != Section::Boards {
                skip_word(source)?;
            } else if is_fence(line)
                || is_import(line)
                || is_prompt_with_no_list(line)
                || self.skips_captions && is_caption(line)
            {
                source.skip_rest_of_line()?;
            } else if !source.eat_str(">>>")? {
                source.skip_line_trivia()?;
                if source.place() == place {
                    return Ok(true);
                }
            }
        }
    }

    /// Reads a board, to the end of its last line.
    pub(super) fn read(
        &mut self,
        source: &mut Source,
        options: Options,
        notes: &mut Vec<Advice>,
    ) -> Result<Rooks> {
        let line = source.glimpse()?;
        if self.is_statement && whole(line.trim_end()).is_ok() {
            self.section = Section::Prose;
            return judge::read(source, options, true, notes);
        }
        let is_title = !line.contains(['[', '(', '{', '=', ':', '"', '\'']);
        // Inline code, as in Markdown's `rooks = [[0,0]]`.
        let in_backticks = line.starts_with('`') && line[1..].starts_with(char::is_alphabetic);
        source.advance(usize::from(in_backticks));
        let stated = stated_count(source)?;
        let mut is_declared = false;
        while let Some(bytes) = code::declaration_len(source.glimpse()?) {
            is_declared |= source.loaded()[..bytes].ends_with(['=', '-']);
            source.advance(bytes);
            source.skip_trivia()?;
        }
        let read = match (object::starts(source.nearby()?), is_declared) {
            (true, _) => object::read,
            (false, true) => list::read_value,
            (false, false) => list::read,
        };
        let advice = is_title.then(|| Advice::plain("if this line is a title, put `#` before it"));
        let rooks = read(source).map_err(|error| error.advise(advice))?;
        if let Some((count, place)) = stated
            && usize::try_from(count) != Ok(rooks.cells.len())
        {
            let found = counted(rooks.cells.len(), "rook");
            return Err(place.error(format!("n is {count}, but the list has {found}")));
        }
        if in_backticks {
            source.expect('`')?;
        }
        finish_line(source)?;
        self.skips_captions = true;
        if self.is_statement {
            self.section = Section::Prose;
        }
        Ok(rooks)
    }
}

/// Reads the number of rooks, such as `n = 3,`, that some problem statements put before the list of
/// rooks.
fn stated_count(source: &mut Source) -> Result<Option<(i64, Place)>> {
    let line = source.glimpse()?;
    let value = strip_word(line, "n").and_then(|rest| rest.trim_start().strip_prefix('='));
    let value = value.unwrap_or("").trim_start();
    if !value.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(None);
    }
    let bytes = line.len() - value.len();
    source.advance(bytes);
    let place = source.place();
    let count = source.number("a number", whole)?;
    source.skip_while(|c| is_blank(c) || matches!(c, ',' | ';'))?;
    Ok(Some((count, place)))
}

fn finish_line(source: &mut Source) -> Result<()> {
    source.skip_while(is_space)?;
    // The answer that a test expects, as in `assert solve([[0,0]]) == 0`.
    if source.eat_str("==")? {
        source.skip_while(|c| is_space(c) || c.is_ascii_digit())?;
    }
    source.eat_str("as const")?;
    source.skip_while(|c| is_space(c) || matches!(c, ';' | ','))?;
    if is_answer(source.glimpse()?) { Ok(()) } else { source.expect_line_end() }
}

/// Skips one word of prose. Going word by word finds an `Input:` anywhere in a line.
fn skip_word(source: &mut Source) -> Result<()> {
    source.skip_while(|c| !is_blank(c))
}

/// Whether a line of prose is a list of numbers, or assigns one. Words may follow the list, but
/// code that builds one from a single item is no list: `grid = [[0] * n]` in a traceback, say.
fn is_list(line: &str) -> bool {
    let value = code::declaration_len(line)
        .filter(|&bytes| line[..bytes].ends_with('=') && !is_statement(&line[..bytes]))
        .map_or(line, |bytes| line[bytes..].trim_start());
    let before_code = &value[..span(value, |c| !c.is_alphabetic() && c != '*')];
    let numbers = before_code.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    LIST_STARTS.iter().any(|start| value.starts_with(start))
        && (before_code == value || numbers.count() > 2)
}

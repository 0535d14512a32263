//! Finds the lists of rooks in a text, skipping what stands between them: variable declarations,
//! and the prose of a pasted problem statement.

use super::prose::{
    INPUT, LIST_STARTS, after_label, is_answer, is_import, is_prompt_with_no_list, is_statement,
};
use super::rooks::Rooks;
use super::{Options, code, judge, list, object};
use crate::common::text::error::{Advice, Place, Result};
use crate::common::text::lines::{is_blank, is_fence, is_space, strip_word};
use crate::common::text::number::whole;
use crate::common::text::source::Source;
use crate::common::wording::counted;

/// Reads the boards of an input that holds lists of rooks, one board at a time.
pub(super) struct Lists {
    is_statement: bool,
    /// Whether the reader is in the prose of a pasted problem statement, which it skips up to the
    /// next `Input` label.
    in_prose: bool,
}

impl Lists {
    pub(super) fn new(sample: &str) -> Self {
        let is_statement = is_statement(sample);
        Self { is_statement, in_prose: is_statement }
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
                self.in_prose = false;
            } else if self.in_prose || is_answer(line) {
                self.in_prose = true;
                skip_prose(source)?;
            } else if is_fence(line) || is_import(line) || is_prompt_with_no_list(line) {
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
            self.in_prose = true;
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
        self.in_prose = self.is_statement;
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

/// Skips one word of the prose in a pasted problem statement. Going word by word finds an `Input:`
/// anywhere in a line.
///
/// A line of prose that starts with a list is an error, because skipping it might lose a board.
fn skip_prose(source: &mut Source) -> Result<()> {
    let place = source.place();
    let line = source.glimpse()?;
    let list = code::declaration_len(line)
        .filter(|&bytes| line[..bytes].ends_with('='))
        .map_or(line, |bytes| &line[bytes..]);
    if place.column == 1
        && LIST_STARTS.iter().any(|start| list.trim_start().starts_with(start))
        && !is_answer(line)
    {
        let advice = Advice::plain("put `Input:` before it if it is a board, or leave it out");
        return Err(place.error("this list is outside any `Input:`").advise([advice]));
    }
    source.skip_while(|c| !is_blank(c))
}

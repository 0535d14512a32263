//! What stands between lists: declarations, and the prose of a pasted problem statement.

use super::rooks::Rooks;
use super::{code, list, object};
use crate::format::error::{Advice, Result};
use crate::format::scan::{is_blank, is_fence, is_space, lines, strip_word};
use crate::format::source::Source;

/// Finds each list in a text.
pub(super) struct Lists {
    is_statement: bool,
    /// Whether lines are passed over, up to the next `Input`.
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
            let (place, line) = (source.place(), source.glimpse()?);
            if line.is_empty() {
                return Ok(false);
            } else if let Some(rest) = after_label(line, "input") {
                let bytes = line.len() - rest.len();
                source.advance(bytes);
                self.in_prose = false;
            } else if self.in_prose && (line.starts_with("[[") || line.starts_with("rooks =")) {
                let advice =
                    Advice::plain("put `Input:` before it if it is a board, or `#` if not");
                return Err(place.error("this list is outside any `Input:`").advise([advice]));
            } else if self.in_prose || is_answer(line) {
                self.in_prose = true;
                source.skip_rest_of_line()?;
            } else if is_fence(line) || is_import(line) {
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
    pub(super) fn read(&mut self, source: &mut Source) -> Result<Rooks> {
        let line = source.glimpse()?;
        let is_title = !line.contains(['[', '(', '{', '=', ':', '"', '\'']);
        // Inline code, as in Markdown's `rooks = [[0,0]]`.
        let in_backticks = line.starts_with('`') && line[1..].starts_with(char::is_alphabetic);
        source.advance(usize::from(in_backticks));
        while let Some(bytes) = code::declaration_len(source.glimpse()?) {
            source.advance(bytes);
            source.skip_trivia()?;
        }
        let advice = is_title.then(|| Advice::plain("if this line is a title, put `#` before it"));
        let read = if object::starts(source.nearby()?) { object::read } else { list::read };
        let rooks = read(source).map_err(|error| error.advise(advice))?;
        if in_backticks {
            source.expect('`')?;
        }

        source.skip_while(is_space)?;
        // The answer that a test expects, as in `assert solve([[0,0]]) == 0`.
        if source.eat_str("==")? {
            source.skip_while(|c| is_space(c) || c.is_ascii_digit())?;
        }
        source.skip_while(|c| is_space(c) || matches!(c, ';' | ','))?;
        if !is_answer(source.glimpse()?) {
            source.expect_line_end()?;
        }
        self.in_prose = self.is_statement;
        Ok(rooks)
    }
}

pub(super) fn is_statement(sample: &str) -> bool {
    lines(sample).any(|(_, line)| after_label(line, "input").is_some())
}

pub(super) fn is_import(line: &str) -> bool {
    ["import ", "from ", "use ", "using "].iter().any(|word| line.starts_with(word))
        && !line.contains(['[', '('])
}

fn is_answer(line: &str) -> bool {
    ["output", "expected", "explanation"].iter().any(|label| after_label(line, label).is_some())
}

/// What follows `Input:`, `**Input:**`, or `Input` alone on its line.
fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let is_markup = |c| is_space(c) || matches!(c, '*' | '>');
    let rest = strip_word(line.trim_start_matches(is_markup), label)?.trim_start_matches(is_markup);
    if rest.is_empty() {
        Some(rest)
    } else {
        Some(rest.strip_prefix(':')?.trim_start_matches(is_markup))
    }
}

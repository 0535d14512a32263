//! Checks a list of factors for lines such as `% ethanol,5,50` and `# of passes,1,6`, which may be
//! either comments or factors.

use super::spelled;
use super::syntax::Syntax;
use crate::common::text::lines::{comment_text, lines};
use crate::common::text::{Advice, Place, Result, quoted};

/// How many lines from the top of a list of factors are enough to show its layout. To test whether
/// a comment could be a factor, it is appended to this many lines, and the result is parsed.
const TELLING_LINES: usize = 10;

/// Refuses a line such as `% ethanol,5,50`, which looks like a comment but could also be a factor
/// whose name starts with `#` or `%`. `count` returns how many factors a text lists, or `None` if
/// the text cannot be read.
///
/// If the list is not a table, as with lines such as `speed=10:15`, a `#` is the usual way to leave
/// a factor out. So there a `#` line is not refused, unless it starts with `# of `. The first such
/// line is mentioned in `notes`.
pub(super) fn check(
    text: &str,
    count: impl Fn(&str) -> Option<usize>,
    notes: &mut Vec<Advice>,
) -> Result<()> {
    let mut candidates =
        lines(text).filter_map(|(start, line)| Some((start, line, after_mark(line)?))).peekable();
    if candidates.peek().is_none() {
        return Ok(());
    }
    let top = top_of(text);
    let listed = count(&top).unwrap_or(0);
    let is_table = !spelled::fits(text)
        && spelled::said(text).next().is_some_and(|(_, first)| Syntax::of(text, first).is_none());
    let mut is_noted = false;
    for (start, line, rest) in candidates {
        if count(&format!("{top}x{rest}\n")).is_none_or(|with_line| with_line <= listed) {
            continue;
        }
        let place = || Place::START.after(&text[..start]);
        if is_table || line.trim_start().starts_with('%') || rest.trim_start().starts_with("of ") {
            let cause =
                format!("cannot tell whether {} is a factor or a comment", quoted(line.trim()));
            return Err(place().error(cause).advise([
                Advice::plain("if it is a factor, put its name in quotes"),
                Advice::plain("if it is a comment, start it with `##`"),
            ]));
        } else if !is_noted {
            is_noted = true;
            let line_number = place().line;
            notes.push(Advice::plain(format!(
                "line {line_number}, {}, was taken for a comment",
                quoted(line.trim())
            )));
        }
    }
    Ok(())
}

/// The text after the first character of `line`, if the line is a comment that starts with a single
/// `#` or `%`. A factor's name may also start with either character.
fn after_mark(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = comment_text(line).filter(|_| line.starts_with(['#', '%']))?;
    (!rest.starts_with(['#', '%'])).then_some(rest)
}

/// The first few lines of `text` that are not comments, preceded by the last comment above them,
/// because that comment may be their header.
fn top_of(text: &str) -> String {
    let all = lines(text).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let is_comment = |line: &&str| comment_text(line).is_some();
    let header = all.clone().take_while(is_comment).last();
    let said = all.filter(|line| !is_comment(line)).take(TELLING_LINES);
    header.into_iter().chain(said).flat_map(|line| [line, "\n"]).collect()
}

//! Reads a list of factors whose lines look like `speed=10:15` or `speed: [10, 15]`, or are
//! `--factor` flags pasted from a command line.

use super::item::{Listed, range_in};
use super::node::{ListFault, Result};
use crate::common::text::lines::{comment_text, lines};
use crate::designs::factors::spelling::{parse_factor, parse_named};

/// The lines that are neither blank nor comments, each with its offset. A comment at the end of a
/// line is cut off.
pub(super) fn said(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all =
        lines(text).map(|(start, line)| (start, line.split(" #").next().unwrap_or(line).trim()));
    all.filter(|(_, line)| !line.is_empty() && comment_text(line).is_none())
}

/// The lines that should define factors: all but blank lines, comments and `[section]` headings.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    said(text).filter(|(_, line)| {
        !(line.starts_with('[') && line.ends_with(']')) || line.contains([',', ':'])
    })
}

fn statement(line: &str) -> std::result::Result<Listed, String> {
    let line = line.trim_end_matches([',', ';']).trim_end();
    let plain = || parse_named(line.trim_matches(['"', '\'']));
    let Some((name, value)) = line.split_once(['=', ':']) else { return plain() };
    let [name, value] = [name, value].map(|part| part.trim().trim_matches(['"', '\'']));
    let spelling = range_in(value).map_or(value.to_owned(), |bounds| bounds.join(":"));
    match parse_factor(&spelling) {
        Ok(domain) if !name.is_empty() => Ok((name.to_owned(), domain)),
        Err(cause) if !line.contains('=') => Err(cause),
        _ => plain(),
    }
}

/// Whether the first statement in `text` looks like `speed=10:15`, `speed: [10, 15]` or a
/// `--factor` flag. A table's header does not look like that, because it has no `=` or `:` before a
/// number.
pub(super) fn fits(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| {
        let is_assignment = line.split_once('=').is_some_and(|(name, value)| {
            value.contains(':') && !name.contains([',', ';', '\t', ':', '{'])
        });
        line.contains("--factor")
            || is_assignment
            || !line.starts_with('{') && statement(line).is_ok()
    })
}

pub(super) fn read(text: &str) -> Result<Vec<Listed>> {
    let mut factors = Vec::new();
    for (start, line) in statements(text) {
        let error_here = |cause: String| ListFault { at: start, cause };
        if !line.contains("--factor") {
            factors.push(statement(line).map_err(error_here)?);
            continue;
        }
        let words = shlex::split(line.trim_end_matches(['\\', '^', '`']));
        for word in words.ok_or_else(|| error_here("a quote is not closed".into()))? {
            if word != "--factor" {
                factors
                    .push(parse_named(word.trim_start_matches("--factor=")).map_err(error_here)?);
            }
        }
    }
    Ok(factors)
}

//! Reads a list of factors from a file, in the forms in which people keep such lists.
//!
//! A table, or a tree of JSON, TOML or YAML, is first turned into one row of fields for each
//! factor. Then `columns` decides what each heading means, and `item` makes a factor from each row.
//! Lines such as `speed=10:15`, and Weights & Biases sweeps, are read without those two steps.

mod bare;
mod columns;
mod comments;
mod item;
mod nested;
mod node;
mod numbers;
mod several;
mod spelled;
mod sweep;
mod syntax;
mod table;
mod words;

use std::collections::HashSet;
use std::io::Read;

use item::Listed;
use node::ListFault;
use syntax::Syntax;
use table::ListTable;

use crate::common::sheet::workbook;
use crate::common::text::Mark;
use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::quote::quoted;
use crate::common::text::whole;
use crate::designs::latin::Domain;

/// The size limit for a list of factors. No real list is this long, but a table of runs that the
/// user passes in its place by mistake may be.
const MAX_BYTES: usize = 16 << 20;

/// The user's settings for reading a list of factors.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions<'a> {
    /// The sheet to read, if the list of factors is in a workbook.
    pub sheet: Option<&'a str>,
    /// The decimal mark (point or comma), which settles how to read ambiguous numbers such as
    /// `1,250`.
    pub decimal: Option<Mark>,
}

/// Reads a list of factors. Bounds are never taken from a column whose meaning would have to be
/// guessed.
///
/// # Errors
///
/// If the input is not a list of factors, or can be read in two ways.
pub fn read_list(
    input: impl Read,
    options: ListOptions,
    notes: &mut Vec<Advice>,
) -> Result<Vec<(String, Domain)>> {
    let (input, sheet) = workbook::open(input, options.sheet).map_err(ReadError::about_list)?;
    let text = whole::decoded(input)?;
    let decimal = options.decimal.or(sheet.as_ref().map(|_| Mark::Point));
    let factors = if text.len() > MAX_BYTES {
        Err(ReadError::new("this is too long for a list of factors"))
    } else {
        let count = |text: &str| Some(read_text(text, decimal, &mut Vec::new()).ok()?.len());
        comments::check(&text, count, notes).and_then(|()| read_text(&text, decimal, notes))
    };
    let factors = factors.and_then(checked);
    factors.map_err(|error| workbook::locate(sheet.as_ref(), error.quoting(&text, Place::START)))
}

fn read_text(text: &str, decimal: Option<Mark>, notes: &mut Vec<Advice>) -> Result<Vec<Listed>> {
    let syntax = spelled::said(text).next().and_then(|(_, first)| Syntax::of(text, first));
    let factors = match syntax.map(|syntax| syntax.parse(text)) {
        Some(Ok(tree)) if tree.scalar().is_none() => nested::read(&tree, notes),
        Some(Err(fault)) if syntax == Some(Syntax::Json) => Err(fault),
        // If the text fails both as a tree and as lines of spellings, report the fault of the
        // reading that got further, since that form is the one that the user meant.
        Some(Err(fault)) if spelled::fits(text) => spelled::read(text).map_err(|line_fault| {
            if text.get(line_fault.at..fault.at).is_some_and(|rest| rest.contains('\n')) {
                fault
            } else {
                line_fault
            }
        }),
        _ if spelled::fits(text) => spelled::read(text),
        // A table's title may look like the start of a tree.
        Some(Err(fault)) => match ListTable::new(text, decimal) {
            Ok(table) if table.names_bounds() => table.factors(notes),
            table => table
                .ok()
                .and_then(|table| table.factors(notes).ok())
                .filter(|factors| !factors.is_empty())
                .ok_or(fault),
        },
        _ => ListTable::new(text, decimal)?.factors(notes),
    };
    factors.map_err(|ListFault { at, cause }| {
        Place::START.after(&text[..at]).error(cause).advise([shapes()])
    })
}

fn checked(factors: Vec<(String, Domain)>) -> Result<Vec<(String, Domain)>> {
    let mut seen = HashSet::new();
    match factors.iter().find(|(name, _)| !seen.insert(name)) {
        Some((name, _)) => Err(ReadError::new(format!("factor {} is listed twice", quoted(name)))),
        None if factors.is_empty() => Err(ReadError::new("it lists no factor").advise([shapes()])),
        None => Ok(factors),
    }
}

fn shapes() -> Advice {
    Advice::plain(
        "a list has a line such as speed=10:15 for each factor, or the header name,min,max",
    )
}

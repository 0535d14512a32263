//! Lists of factors, as people keep them. Each shape is brought to a spelling.

mod columns;
mod item;
mod json;
mod numbers;

mod spelled;
mod table;

use std::collections::HashSet;
use std::io::Read;

use crate::latin::Domain;
use crate::sheet::workbook;
use crate::text::Mark;
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::quote::quoted;
use crate::text::whole;

/// No list is this long, but a design that is given in its place may be.
const MAX_BYTES: usize = 16 << 20;

/// What the user says about a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions<'a> {
    /// The sheet to read, if it is a workbook.
    pub sheet: Option<&'a str>,
    /// The decimal mark, for numbers such as `1,250`.
    pub decimal: Option<Mark>,
}

/// Reads a list. Bounds are never taken from a column whose meaning is a guess.
///
/// # Errors
///
/// If it is no list of factors, or can be read in two ways.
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
    } else if text.trim_start().starts_with(['{', '[']) && !spelled::fits(&text) {
        json::read(&text, notes)
    } else if spelled::fits(&text) {
        spelled::read(&text)
    } else {
        table::read(&text, decimal, notes)
    };
    let factors = factors.and_then(checked);
    factors.map_err(|error| workbook::locate(sheet.as_ref(), error.quoting(&text, Place::START)))
}

fn checked(factors: Vec<(String, Domain)>) -> Result<Vec<(String, Domain)>> {
    let mut seen = HashSet::new();
    match factors.iter().find(|(name, _)| !seen.insert(name)) {
        Some((name, _)) => Err(ReadError::new(format!("factor {} is listed twice", quoted(name)))),
        None if factors.is_empty() => {
            Err(ReadError::new("it lists no factor").advise([item::shapes()]))
        }
        None => Ok(factors),
    }
}

//! Detects the separator between the cells of a table.

use super::Row;
use super::split::Separator;
use crate::common::text::lines::{comment_text, lines};
use crate::common::text::words::is_name;

/// Detects the separator between the cells of the table in `text`, by trying each candidate.
///
/// The best separator splits the header and the data into about the same number of cells. Ties go
/// to the separator that yields the most cells that are numbers. `fewest` is how many numbers a row
/// of data must have at least.
pub(crate) fn of(text: &str, fewest: usize) -> Separator {
    let [chars @ .., spaces] = Separator::ALL;
    let split = |by: Separator| by.sample(text);
    let scored = chars.into_iter().rev().map(|by| (score(&split(by)), by));
    let ((is_headed, numbers), best) =
        scored.max_by_key(|&(score, _)| score).unwrap_or(((false, 0), spaces));
    let words = split(spaces);
    let by_spaces: usize = words.iter().map(|row| row.numbers().count()).sum();
    let is_comma = best == Separator::Char(',');

    if numbers + by_spaces == 0 {
        let comment = || lines(text).filter_map(|(_, line)| comment_text(line)).last();
        let names = words.last().map(|row| row.text).or_else(comment).unwrap_or("");
        chars.into_iter().find(|by| by.row(names, 0).len() > 1).unwrap_or(spaces)
    } else if is_comma && !is_headed && fewest == 1 && is_one_column_below_one(&split(best)) {
        Separator::Char(';')
    } else if (is_headed || 2 * numbers >= by_spaces) && !(is_comma && has_decimal_commas(&words)) {
        // Splitting at spaces also finds numbers inside remarks, so spaces must yield over twice as
        // many numbers to win.
        best
    } else if has_empty_cells(&split(Separator::Char(' '))) {
        Separator::Char(' ')
    } else {
        spaces
    }
}

/// Scores a possible cell separator, given the `rows` that result from splitting a table at it. The
/// score has two parts:
///
/// 1. Whether some row could be the header: it has no numbers, and as many cells as the data or one
///    fewer.
/// 2. How many cells are numbers.
fn score(rows: &[Row]) -> (bool, usize) {
    let split = rows.iter().filter(|row| row.len() > 1 && row.stray_quote.is_none());
    let cells = split.clone().rfind(|row| row.has_number()).map_or(0, Row::len);
    let is_header = |row: &Row| {
        !row.has_number()
            && !row.text.starts_with(char::is_numeric)
            && (row.len()..=row.len() + 1).contains(&cells)
    };
    (split.clone().any(is_header), split.map(|row| row.numbers().count()).sum())
}

/// Whether `rows`, which were split at commas, are really one column of numbers below 1 with
/// decimal commas, such as `0,25`.
fn is_one_column_below_one(rows: &[Row]) -> bool {
    let mut data = rows.iter().skip_while(|row| row.len() == 1 && is_name(row.cell(0)));
    data.all(|row| row.len() == 2 && row.cell(0) == "0" && row.cell(1).parse::<u64>().is_ok())
}

/// Whether the commas in `rows`, which were split at spaces, are decimal marks, as in `0,25 0,75`.
fn has_decimal_commas(rows: &[Row]) -> bool {
    let is_decimal =
        |row: &Row, at| row.numeral(at).is_some_and(|numeral| !numeral.fraction.is_empty());
    let is_sound =
        |row: &Row, at| !row.cell(at).contains(',') || row.is_quoted(at) || is_decimal(row, at);
    let mut marked = rows.iter().filter(|row| row.text.contains(',') && !row.text.ends_with(','));
    marked.clone().next().is_some()
        && marked.all(|row| row.numbers().count() > 1 && (0..row.len()).all(|at| is_sound(row, at)))
}

/// Whether each single space in a table's `rows` separates two cells, so that two spaces enclose an
/// empty cell. Both pandas and R can write a missing value in this way.
fn has_empty_cells(rows: &[Row]) -> bool {
    let [header, first, ..] = rows else { return false };
    let data = &rows[1..];
    let has_gap = |row: &Row| (1..row.len()).any(|at| row.range(at).is_empty());
    let starts_empty = |row: &Row| row.range(0).is_empty();
    // If two spaces follow every id, they more likely align the columns than enclose an empty cell.
    let is_aligned = starts_empty(first)
        || !first.is_quoted(0) && data.iter().all(|row| row.range(1).is_empty());
    (header.len() == first.len() || header.len() + 1 == first.len() && !is_aligned)
        && first.has_number()
        && !has_gap(header)
        && !(starts_empty(header) && starts_empty(first))
        && data.iter().all(|row| row.len() == first.len())
        && rows.iter().any(|row| starts_empty(row) || has_gap(row))
}

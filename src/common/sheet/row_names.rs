//! Decides why the rows of a table have one cell more than the header: either each row starts with
//! a name, or each row ends with a stray cell.

use std::collections::HashSet;

use super::{Expected, Row, RowNames};
use crate::common::text::number::is_number;
use crate::common::text::words::{is_id_name, is_missing, is_name};

/// Decides whether the rows `below` the `header` start with names that the header has no cell for.
pub(super) fn under(header: &Row, below: &[Row], expected: Expected) -> RowNames {
    let names = if header.is_comment { header.width() } else { header.len() };
    let rows: Vec<&Row> = below.iter().filter(|row| row.has_number()).collect();
    let are_longer = names > 0
        && below.first().is_some_and(|first| first.has_number() && first.width() <= names + 1)
        && rows.iter().all(|row| row.len() > names);
    match expected.row_names {
        Some(true) => RowNames::Marked,
        None if is_printed_over(header, &rows) => RowNames::Marked,
        None if are_longer => {
            let picked = (expected.pick)(&header.texts().collect::<Vec<_>>());
            let clues = Clues::of(header, &rows, &picked);
            if rows.iter().all(|row| row.width() <= names) {
                clues.before_an_empty_cell(header, &rows, &picked)
            } else {
                clues.before_a_filled_cell(header, &rows)
            }
        }
        _ => RowNames::None,
    }
}

/// Whether the header's first name is right-aligned over the second cell of every row. R and pandas
/// print a table with row names in this way.
fn is_printed_over(header: &Row, rows: &[&Row]) -> bool {
    let end = |row: &Row, column| row.text[..row.range(column).end].chars().count();
    let is_under =
        |row: &&Row| end(row, 0) < header.range(0).start && end(row, 1) == end(header, 0);
    !header.is_comment
        && !header.cell(0).is_empty()
        && !rows.is_empty()
        && rows.iter().all(is_under)
}

/// What the first column holds, in a table whose rows have one cell more than the header.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Firsts {
    /// The table's first column holds whole numbers that count up from 1, perhaps with gaps.
    Counting,
    /// The table's first column holds whole numbers that are all different, but do not count up
    /// from 1.
    Distinct,
    /// The table's first column holds words, perhaps mixed with whole numbers. Numbers are allowed
    /// because rows that are added to a table with named rows get numbers for names.
    Words,
    Other,
}

struct Clues {
    firsts: Firsts,
    are_quoted: bool,
    /// Whether the header's first name is one such as `id`, and seems to describe the first column.
    /// If so, the header probably does not lack a cell for that column.
    ///
    /// This is false if the second column counts up, since `id` could then describe the second
    /// column. It is also false if the caller reads values from the column with that name.
    is_named: bool,
}

impl Clues {
    fn of(header: &Row, rows: &[&Row], picked: &[usize]) -> Self {
        let column = |at| rows.iter().map(move |row| row.cell(at));
        let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
        let firsts = match column(0).all(is_whole) {
            true if count_up(column(0)) => Firsts::Counting,
            true if column(0).collect::<HashSet<_>>().len() == rows.len() => Firsts::Distinct,
            false if column(0).all(|cell| is_name(cell) || is_whole(cell)) => Firsts::Words,
            _ => Firsts::Other,
        };
        let is_named = is_id_name(header.cell(0)) && !picked.contains(&0) && !count_up(column(1));
        Self { firsts, are_quoted: header.is_quoted(0) && rows[0].is_quoted(0), is_named }
    }

    fn before_a_filled_cell(&self, header: &Row, rows: &[&Row]) -> RowNames {
        // When a printed table is copied, the header often loses its indentation, but the wide gap
        // after the index remains.
        let is_printed =
            header.range(0).start > rows[0].range(0).start + 1 || rows[0].text.starts_with("0   ");
        // If the header has a single name, a row such as `1,250` is more likely one number than two
        // cells.
        let is_split =
            header.len() == 1 && rows.iter().all(|row| row.cell(1).parse::<u64>().is_ok());
        match self.firsts {
            _ if self.are_quoted || is_printed => RowNames::Marked,
            Firsts::Other => RowNames::None,
            _ if header.is_comment => RowNames::Likely,
            Firsts::Words if !self.is_named => RowNames::Likely,
            Firsts::Counting if !self.is_named && !is_split => RowNames::Likely,
            Firsts::Distinct if !self.is_named && !is_split && rows.len() > 2 => RowNames::Unsure,
            _ => RowNames::None,
        }
    }

    fn before_an_empty_cell(&self, header: &Row, rows: &[&Row], picked: &[usize]) -> RowNames {
        // R quotes its row names, but never quotes a number in the data.
        let is_from_r =
            self.are_quoted && rows[0].numbers().any(|column| !rows[0].is_quoted(column));
        let fits_shifted = picked.iter().all(|column| is_number(rows[0].cell(column + 1)));
        match self.firsts {
            _ if header.is_comment => RowNames::None,
            Firsts::Counting | Firsts::Distinct if is_from_r => RowNames::Marked,
            Firsts::Words if picked.contains(&0) => RowNames::Likely,
            _ if self.is_named || !fits_shifted || header.width() < header.len() => RowNames::None,
            Firsts::Words if !is_from_r => RowNames::None,
            Firsts::Other => RowNames::None,
            _ if picked.is_empty() => RowNames::Unlikely,
            _ => RowNames::Unsure,
        }
    }
}

/// Whether the `cells` of a column look like row numbers: whole numbers that rise from 1 or more,
/// with gaps allowed for rows that were left out.
fn count_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> =
        cells.filter(|cell| !is_missing(cell)).map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let is_near = |number: &usize| (1..=8 * numbers.len()).contains(number);
        !numbers.is_empty() && numbers.iter().all(is_near) && numbers.is_sorted_by(|a, b| a < b)
    })
}

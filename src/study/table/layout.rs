//! A table's separator and header, and which of its columns hold numbers.

use std::iter;

use crate::sheet::row::{Row, Separator, rows};
use crate::text::lines::{comment_text, lines};
use crate::text::number::Numeral;

#[derive(Debug)]
pub(super) struct Layout {
    pub separator: Separator,
    /// The rows of names, lined up with the data. A second one usually holds units.
    pub headers: Vec<Vec<String>>,
    /// The bytes before the first row of data.
    pub preamble: usize,
    pub width: usize,
    /// The columns in which at least half of the cells that hold anything hold a number.
    pub numeric: Vec<usize>,
    /// Whether numbers are written with a decimal comma.
    pub decimal_comma: bool,
}

impl Layout {
    pub(super) fn of(text: &str, has_header: Option<bool>) -> Self {
        let sample = Sample::of(text);
        let headers = match has_header {
            Some(false) => Vec::new(),
            _ => sample.headers(has_header.is_some()),
        };
        let names = |(_, row): &Located| {
            let unnamed = iter::repeat_n("", sample.lacks_first_name(row).into());
            unnamed.chain(row.cells()).map(String::from).collect::<Vec<_>>()
        };
        let preamble = headers.last().map_or(sample.start(), |(offset, row)| offset + row.bytes());
        let first_run = sample.rows.iter().map(|(_, row)| row).find(|row| sample.is_run(row));
        let any_row = sample.rows.last().map(|(_, row)| row);
        let width = headers
            .last()
            .map_or(first_run.or(any_row).map_or(0, Row::len), |header| names(header).len());
        Self {
            separator: sample.separator,
            headers: headers.iter().map(names).filter(|names| names.len() == width).collect(),
            decimal_comma: sample.rows.iter().any(|(offset, row)| {
                *offset >= preamble && row.numbers().any(|column| row.cell(column).contains(','))
            }),
            preamble,
            width,
            numeric: sample.numeric.iter().copied().filter(|&column| column < width).collect(),
        }
    }

    /// A column's name, or its number from 1.
    pub(super) fn name(&self, column: usize) -> String {
        let name = self
            .headers
            .first()
            .and_then(|names| names.get(column))
            .filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
    }
}

/// What programs write for a value that they lack.
pub(super) fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 8] = ["", "nan", "na", "n/a", "null", "none", "inf", "infinity"];
    WORDS.iter().any(|word| cell.trim_start_matches(['+', '-', '#']).eq_ignore_ascii_case(word))
}

/// Not a number, a missing one, a spreadsheet's error, or a number in a form that we do not read.
fn is_name(cell: &str) -> bool {
    let is_mistyped = cell.contains('.')
        && cell.chars().all(|c| c.is_ascii_digit() || ".,+-eEdDOolI[]".contains(c));
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    !(is_mistyped
        || is_error
        || is_missing(cell)
        || Numeral::parse(cell.trim_end_matches(['%', ' ']), true).is_some())
}

/// A row, and its offset.
type Located<'a> = (usize, Row<'a>);

/// The first rows of a table.
struct Sample<'a> {
    text: &'a str,
    separator: Separator,
    rows: Vec<Located<'a>>,
    numeric: Vec<usize>,
    /// The last row with numbers, which unlike the first is no title.
    model: Option<Row<'a>>,
}

impl<'a> Sample<'a> {
    fn of(text: &'a str) -> Self {
        let separator = separator(text);
        let rows: Vec<Located> = rows(text, separator).collect();
        // A title may hold numbers too, so the data is what follows the last row of words above it.
        let has_number = |row: &&Row| row.numbers().next().is_some();
        let from_last = rows.iter().rev().map(|(_, row)| row).skip_while(|row| !has_number(row));
        let data: Vec<&Row> = from_last.take_while(has_number).collect();
        let is_numeric = |&column: &usize| {
            let filled = data.iter().filter(|row| !is_missing(row.cell(column)));
            let numbers = filled.clone().filter(|row| row.numeral(column).is_some()).count();
            numbers > 0 && 2 * numbers >= filled.count()
        };
        let width = data.iter().map(|row| row.len()).max().unwrap_or(0);
        let (numeric, model) =
            ((0..width).filter(is_numeric).collect(), data.first().copied().cloned());
        Self { text, separator, rows, numeric, model }
    }

    fn start(&self) -> usize {
        self.rows.first().map_or(self.text.len(), |&(offset, _)| offset)
    }

    fn is_run(&self, row: &Row) -> bool {
        self.numeric.iter().all(|&column| row.numeral(column).is_some())
    }

    fn lacks_first_name(&self, header: &Row) -> bool {
        self.model.as_ref().is_some_and(|run| header.lacks_first_name(run))
    }

    fn is_header(&self, row: &Row) -> bool {
        if self.lacks_first_name(row) {
            return row.cells().all(is_name) || row.counts_columns_from(0);
        }
        // An index may have no name, and pandas numbers the columns that have none.
        let over_index = row.cell(0).is_empty()
            && self.model.as_ref().is_some_and(|run| !run.cell(0).is_empty());
        let first = usize::from(over_index);
        let numbered = row
            .cells()
            .skip(first)
            .zip(0..)
            .take_while(|(cell, index)| *cell == index.to_string())
            .count();
        let others = self.numeric.iter().filter(|&&column| column >= first + numbered);
        let (names, others) =
            (others.clone().filter(|&&column| is_name(row.cell(column))).count(), others.count());
        // A few names may be odd, as `Na` and `100` are.
        let is_mostly_names =
            names > 1 && 2 * names >= others && row.numbers().all(|column| column >= names);
        names == others && (over_index || names > 0 && numbered != 1) || is_mostly_names
    }

    /// A row of units may have gaps, but no number, and no id that would make it a run.
    fn is_units(&self, row: &Row) -> bool {
        let units =
            self.numeric.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty());
        let is_anonymous =
            self.numeric.contains(&0) || !row.cell(0).contains(|c: char| c.is_ascii_digit());
        is_anonymous
            && units.clone().next().is_some()
            && units.clone().all(|unit| unit == "-" || is_name(unit))
    }

    fn headers(&self, is_demanded: bool) -> Vec<Located<'a>> {
        let Some(model) = &self.model else {
            // With no numbers, there is a header and perhaps rows that cannot be read.
            let width = self.rows.last().map(|(_, row)| row.width());
            let first = self.rows.iter().find(|(_, row)| Some(row.width()) == width);
            let names = first.filter(|(_, row)| {
                row.cells().all(|cell| cell.is_empty() || is_name(cell) || is_demanded)
            });
            return names.cloned().or_else(|| self.commented_header()).into_iter().collect();
        };
        // A row of data with a gap in it must not pass for a title above some later row of words.
        let is_title = |row: &Row| {
            row.numbers().count() <= row.cells().filter(|cell| is_name(cell)).count()
                && !self.is_run(row)
        };
        let below_titles =
            self.rows.iter().skip_while(|(_, row)| !self.is_header(row) && is_title(row));
        let is_heading = |&(index, (_, row)): &(usize, &Located)| {
            if index == 0 { self.is_header(row) } else { self.is_units(row) }
        };
        let mut headers: Vec<Located> =
            below_titles.enumerate().take_while(is_heading).map(|(_, row)| row.clone()).collect();
        if headers.is_empty() {
            let commented = self.commented_header();
            let demanded =
                self.rows.iter().find(|(_, row)| is_demanded && row.width() >= model.width());
            headers.extend(commented.or(demanded.cloned()));
        }
        headers
    }

    /// Names in the last comment above the data, as NumPy and Dakota write them.
    fn commented_header(&self) -> Option<Located<'a>> {
        let comments = lines(&self.text[..self.start()])
            .filter_map(|(offset, line)| Some(offset + line.len() - comment_text(line)?.len()));
        // `savetxt(header="a, b")` keeps the commas, whatever separates the data.
        let readings = |offset| {
            [Separator::Char(','), self.separator]
                .map(|by| (offset, Row::split(&self.text[offset..], by)))
        };
        let lines_up = |row: &Row| {
            self.model.as_ref().map_or(row.width() > 1, |model| model.width() == row.width())
        };
        readings(comments.last()?)
            .into_iter()
            .find(|(_, row)| lines_up(row) && row.numbers().next().is_none())
    }
}

/// The separator that finds the most numbers, or that splits the names if there are none.
fn separator(text: &str) -> Separator {
    let numbers = |separator| {
        let split = rows(text, separator)
            .filter(|(_, row)| row.len() > 1 || separator == Separator::Spaces);
        split.map(|(_, row)| row.numbers().count()).sum::<usize>()
    };
    let [chars @ .., spaces] = Separator::ALL;
    let mut split = rows(text, Separator::Char(','))
        .map(|(_, row)| row)
        .skip_while(|row| row.len() == 1 && is_name(row.cell(0)))
        .peekable();
    if split.peek().is_some()
        && split
            .all(|row| row.len() == 2 && row.cell(0) == "0" && row.cell(1).parse::<u64>().is_ok())
    {
        // One column, with decimal commas.
        return Separator::Char(';');
    }
    let best =
        chars.into_iter().rev().max_by_key(|&separator| numbers(separator)).unwrap_or(spaces);
    match (numbers(best), numbers(spaces)) {
        (0, 0) => {
            let last_comment = || lines(text).filter_map(|(_, line)| comment_text(line)).last();
            Separator::best_for(
                rows(text, spaces)
                    .last()
                    .map(|(_, row)| row.text)
                    .or_else(last_comment)
                    .unwrap_or(""),
            )
        }
        // Spaces find numbers in remarks too, so they have to win by far.
        (by_char, by_spaces) if 2 * by_char >= by_spaces => best,
        _ => spaces,
    }
}

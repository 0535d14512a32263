//! Recognises the numbers or letters that label the rows and columns of a board drawn in
//! characters. They stand beside the rows, and above or below the columns.

use super::square::{SEPARATORS, cells, drawn_lines, is_gap, squares};
use crate::common::text::error::{Place, Result};
use crate::common::text::lines::span;

pub(super) struct Labels {
    /// The difference between a row's label and the label above it (1 or −1), if rows have labels.
    step: Option<i64>,
    /// How many columns of the drawn board have labels, if any do.
    columns: Option<usize>,
    /// The number in the label of the last row read from the drawn board, or 0 if rows have no
    /// labels. It is `None` before the first row.
    last: Option<i64>,
    /// Whether a line of column labels has come below the rows of the drawn board. No row may
    /// follow that line.
    is_closed: bool,
}

impl Labels {
    /// Detects the row and column labels of a board drawn in characters, from `sample`, the start
    /// of the input. Returns `None` unless it is a drawn board with labels.
    pub(super) fn of(sample: &str) -> Option<Self> {
        let lines = drawn_lines(sample).filter(|line| !is_frame(line));
        let columns = lines.clone().find_map(ruler_len);
        let rows: Vec<&str> = lines.filter(|line| ruler_len(line).is_none()).collect();
        let numbers: Option<Vec<i64>> = rows.iter().map(|row| ordinal(split(row).0)).collect();
        let step = numbers
            .and_then(|numbers| Some(numbers.get(1)? - numbers[0]))
            .filter(|step| step.abs() == 1);

        [step, None]
            .into_iter()
            .map(|step| Self { step, columns, last: None, is_closed: false })
            .find(|labels| {
                let drawn: Option<Vec<_>> =
                    rows.iter().map(|row| squares(labels.squares_in(row)?)).collect();
                let Some(drawn) = drawn.filter(|drawn| drawn.iter().any(|row| !row.is_empty()))
                else {
                    return false;
                };
                // Rows of numbers are a table, unless each of three or more columns has its label.
                if drawn.iter().flatten().any(|square| square.is_digit()) {
                    drawn.len() > 2 && drawn[0].len() > 2 && Some(drawn[0].len()) == columns
                } else {
                    labels.step.is_some() || columns.is_some()
                }
            })
    }

    /// Returns the part of a drawn board's `line` that holds its squares, without the row's label.
    /// Returns `None` if the line holds only column labels or is part of a border around the board.
    pub(super) fn squares_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        let is_row = !is_frame(line) && ruler_len(line).is_none();
        is_row.then(|| if self.step.is_some() { split(line).1 } else { line })
    }

    /// Takes the next line of a drawn board, and returns the part that holds its squares, if it is
    /// a row. It is an error if the row's label does not follow the label of the row before.
    pub(super) fn pass<'a>(&mut self, line: &'a str, start: Place) -> Result<Option<&'a str>> {
        let Some(squares) = self.squares_in(line) else {
            self.is_closed |= self.last.is_some() && !is_frame(line);
            return Ok(None);
        };
        let label = self.step.map_or(Some(0), |_| ordinal(split(line).0));
        let expected = self.last.map(|last| last + self.step.unwrap_or(0));
        if self.is_closed || label.is_none() || expected.is_some_and(|next| label != Some(next)) {
            return Err(start.error("by the grid's labels, this row does not follow the last"));
        }
        self.last = label;
        Ok(Some(squares))
    }

    pub(super) fn check_width(&self, width: u32, top: Place) -> Result<()> {
        match self.columns.filter(|&columns| columns != width as usize) {
            Some(columns) => {
                Err(top.error(format!("this grid has {width} columns, and labels for {columns}")))
            }
            None => Ok(()),
        }
    }
}

/// Splits a drawn board's `line` into the row's label and the text after the separator that follows
/// the label.
fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_gap);
    let (label, rest) = line.split_at(span(line, |c| !is_gap(c)));
    let rest = rest.trim_start_matches(['"', '\'']);
    (label.trim_end_matches([':', ')']), rest.strip_prefix(SEPARATORS).unwrap_or(rest))
}

/// The number that a row or column label stands for. For example, `3`, `V3` and `c` all stand for
/// 3.
fn ordinal(label: &str) -> Option<i64> {
    match label.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some((letter - b'a' + 1).into()),
        [a @ b'a'..=b'z', b @ b'a'..=b'z'] => {
            Some(26 * i64::from(a - b'a' + 1) + i64::from(b - b'a' + 1))
        }
        _ => label.trim_start_matches(char::is_alphabetic).parse::<u32>().ok().map(i64::from),
    }
}

/// If `line` is a run of column labels that counts up from 0, 1 or `a`, returns how many labels it
/// has.
fn ruler_len(line: &str) -> Option<usize> {
    let labels = cells(line, None);
    let first = ordinal(labels.first()?.1).filter(|&first| first <= 1)?;
    let counts =
        labels.iter().zip(first..).all(|((_, label), number)| ordinal(label) == Some(number));
    (counts && labels.len() > 1).then_some(labels.len())
}

fn is_frame(line: &str) -> bool {
    let is_corner = |c| "+┌┐└┘├┤┬┴┼─".contains(c);
    line.contains(is_corner) && line.chars().all(|c| is_corner(c) || c == '-' || is_gap(c))
}

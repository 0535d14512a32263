//! Writes a table back with new rows or moved values, and everything else byte for byte.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::Table;
use crate::latin::{Extension, Factor, Repair};
use crate::sheet::row::{Row, Separator};
use crate::text::lines::{is_line_end, is_space, line_end_len};
use crate::wording::number;

/// How far printing may move a value, in strata. A new one is random anyway, and a moved one is
/// meant to be as near to its old place as can be.
const NEW_SLACK: f64 = 1e-6;
const MOVED_SLACK: f64 = 1e-10;

impl Table {
    /// The table less its dropped rows, and then the new ones.
    pub fn write_extended(&self, out: &mut impl Write, extension: &Extension) -> io::Result<()> {
        let text = &self.text.content;
        self.text.write_start(out)?;
        let (mut copied, mut ends_line) = (0, true);
        let dropped = extension.dropped.iter().map(|&run| (self.rows[run], self.row(run).bytes()));
        for (start, bytes) in dropped.chain([(text.len(), 0)]) {
            self.text.write(out, &text[copied..start])?;
            ends_line =
                if start > copied { text[..start].ends_with(is_line_end) } else { ends_line };
            copied = start + bytes;
        }

        let template = Template::of(self);
        let mut line = String::from(if ends_line { "" } else { template.ending });
        for (index, values) in extension.new_values.chunks_exact(self.columns.len()).enumerate() {
            let mut cells = vec![None; template.cells.len()];
            cells[0] = self.ids.as_ref().map(|ids| ids.new_id(index));
            for ((&column, factor), &value) in self.columns.iter().zip(&self.factors).zip(values) {
                cells[column] = Some(self.numeral(rounded(
                    value,
                    factor,
                    extension.old_runs.strata,
                    NEW_SLACK,
                )));
            }
            template.fill(&mut line, cells);
            self.text.write(out, &line)?;
            line.clear();
        }
        Ok(())
    }

    /// The table with the cells of moved values replaced.
    pub fn write_repaired(&self, out: &mut impl Write, repair: &Repair) -> io::Result<()> {
        let (text, width) = (&self.text.content, self.columns.len());
        let mut by_column: Vec<usize> = (0..width).collect();
        by_column.sort_by_key(|&factor| self.columns[factor]);
        self.text.write_start(out)?;
        let mut copied = 0;
        for (run, &start) in self.rows.iter().enumerate() {
            let row = self.row(run);
            for &factor in &by_column {
                let value = repair.values[run * width + factor];
                if value.to_bits() != self.values[run * width + factor].to_bits() {
                    let (column, value) = (
                        self.columns[factor],
                        rounded(value, &self.factors[factor], self.rows.len(), MOVED_SLACK),
                    );
                    let cell = row.range(column);
                    self.text.write(out, &text[copied..start + cell.start])?;
                    let quote = quote_of(&row, column);
                    self.text
                        .write(out, &protect(&self.numeral(value), quote, self.layout.separator))?;
                    copied = start + cell.end;
                }
            }
        }
        self.text.write(out, &text[copied..])
    }

    fn numeral(&self, value: f64) -> String {
        let text = number(value).to_string();
        if self.layout.decimal_comma { text.replace('.', ",") } else { text }
    }
}

/// `value` with no more decimals than it needs to stay within `slack`, and in its stratum.
#[expect(clippy::cast_precision_loss, clippy::float_cmp, reason = "strata are small whole numbers")]
fn rounded(value: f64, factor: &Factor, strata: usize, slack: f64) -> f64 {
    let stratum_width = factor.value_at(factor.share(value) + 1.0 / strata as f64) - value;
    let reach = slack * if factor.is_log() { stratum_width.min(value) } else { stratum_width };
    // Powers of ten are exact up to 10²², so the quotient is the number that a reader will get.
    let mut scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(23);
    let short = scales
        .find(|scale| scale * reach >= 1.0)
        .map_or(value, |scale| (value * scale).round() / scale);
    if factor.floor(short, strata) == factor.floor(value, strata) { short + 0.0 } else { value }
}

fn quote_of<'a>(row: &Row<'a>, column: usize) -> &'a str {
    &row.text[row.range(column)][..usize::from(row.is_quoted(column))]
}

/// `cell` in its column's quotes, or in new ones if it would be split without.
fn protect(cell: &str, quote: &str, separator: Separator) -> String {
    let splits = |c| {
        separator == Separator::Char(c)
            || separator == Separator::Spaces && (is_space(c) || c == ',')
    };
    let quote = if quote.is_empty() && cell.contains(splits) { "\"" } else { quote };
    format!(
        "{quote}{}{quote}",
        if quote.is_empty() { cell.to_owned() } else { cell.replace(quote, &quote.repeat(2)) }
    )
}

/// How a new row looks: as the last row does.
struct Template<'a> {
    separator: Separator,
    /// What stands before each cell, and its quote.
    cells: Vec<(String, &'a str)>,
    ending: &'a str,
}

impl<'a> Template<'a> {
    fn of(table: &'a Table) -> Self {
        let (text, separator) = (&table.text.content, table.layout.separator);
        let last = table.rows.last().map(|&offset| table.row_at(offset));
        let gap = |column: usize| match (
            last.as_ref().filter(|row| column < row.len()),
            column.checked_sub(1),
            separator,
        ) {
            (Some(row), before, _) => row.text
                [before.map_or(0, |before| row.range(before).end)..row.range(column).start]
                .to_owned(),
            (None, None, _) => String::new(),
            (None, _, Separator::Char(separator)) => separator.to_string(),
            (None, _, Separator::Spaces) => " ".to_owned(),
        };
        let cell = |column| (gap(column), last.as_ref().map_or("", |row| quote_of(row, column)));
        let first_ending =
            text.find(is_line_end).map(|at| &text[at..at + line_end_len(&text[at..])]);
        let ending = last
            .as_ref()
            .map(|row| row.ending)
            .filter(|ending| !ending.is_empty())
            .or(first_ending);
        Self {
            separator,
            cells: (0..table.layout.width).map(cell).collect(),
            ending: ending.unwrap_or("\n"),
        }
    }

    fn fill(&self, line: &mut String, cells: Vec<Option<String>>) {
        let empty = if self.separator == Separator::Spaces { "nan" } else { "" };
        for ((gap, quote), cell) in self.cells.iter().zip(cells) {
            let _ = write!(
                line,
                "{gap}{}",
                cell.map_or(empty.to_owned(), |cell| protect(&cell, quote, self.separator))
            );
        }
        line.push_str(self.ending);
    }
}

//! Writes a table back with new rows or moved values, and everything else byte for byte.

use std::io::{self, Write};

use super::Table;
use crate::latin::Repair;
use crate::latin::space::line::Line;
use crate::latin::space::scale::Scale;
use crate::sheet::Separator;
use crate::study::Grown;
use crate::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::text::lines::{comment_text, is_line_end, is_space, line_end_len};
use crate::text::quote::quoted;
use crate::wording::{number, significant};

/// How far printing may move a value, in strata. A new one is random anyway, and a moved one is
/// meant to be as near to its old place as can be.
const NEW_SLACK: f64 = 1e-6;
const MOVED_SLACK: f64 = 1e-10;

/// A new row, with `None` for an empty cell.
pub(super) type Cells = Vec<Option<String>>;

impl Table {
    /// The table less its dropped rows, and then the new ones, which look as the last row does.
    pub fn write_extended(&self, out: &mut dyn Write, grown: &Grown) -> io::Result<()> {
        let text = &self.text;
        out.write_all(&self.encoding.bom)?;
        let (mut copied, mut ends_line) = (0, true);
        let dropped = grown.dropped.iter().map(|&row| (self.rows[row], self.row(row).end()));
        for (start, end) in dropped.chain([(text.len(), 0)]) {
            out.write_all(&self.encoding.encode(&text[copied..start]))?;
            ends_line =
                if start > copied { text[..start].ends_with(is_line_end) } else { ends_line };
            copied = end;
        }
        self.write_new_rows(out, grown, ends_line)
    }

    /// The header and the new rows alone.
    pub fn write_batch(&self, out: &mut dyn Write, grown: &Grown) -> io::Result<()> {
        let head = &self.text[..self.head.end];
        out.write_all(&self.encoding.bom)?;
        out.write_all(&self.encoding.encode(head))?;
        self.write_new_rows(out, grown, head.is_empty() || head.ends_with(is_line_end))
    }

    fn write_new_rows(
        &self,
        out: &mut dyn Write,
        grown: &Grown,
        ends_line: bool,
    ) -> io::Result<()> {
        let Grown { made, stages, .. } = grown;
        if !(ends_line || made.new_values.is_empty()) {
            out.write_all(&self.encoding.encode(self.template().1))?;
        }
        let cells = |(index, values): (usize, &[f64])| {
            let mut cells = self.own_cells(index, stages.as_ref().map(|stages| stages[index]));
            for (factor, (&column, &value)) in self.columns.iter().zip(values).enumerate() {
                cells[column] =
                    Some(self.printed(factor, value, made.sizes_of(factor), NEW_SLACK)?);
            }
            Ok(cells)
        };
        self.write_rows(
            out,
            made.new_values.chunks_exact(self.columns.len()).enumerate().map(cells),
        )
    }

    /// New row `index`, with only its id and its stage.
    pub(super) fn own_cells(&self, index: usize, stage: Option<u32>) -> Cells {
        let mut cells = vec![None; self.width];
        let number = || self.has_row_names.then(|| (self.rows.len() + index + 1).to_string());
        cells[self.label_column] = self.ids.as_ref().map(|ids| ids.new_id(index)).or_else(number);
        if let Some(((column, _), stage)) = self.stages.as_ref().zip(stage) {
            cells[*column] = Some(stage.to_string());
        }
        cells
    }

    pub(super) fn write_rows(
        &self,
        out: &mut dyn Write,
        rows: impl Iterator<Item = io::Result<Cells>>,
    ) -> io::Result<()> {
        let ((template, ending), mut line) = (self.template(), String::new());
        let is_spaced = matches!(self.separator, Separator::Spaces | Separator::Char(' '));
        let empty = if is_spaced { "nan" } else { "" };
        for cells in rows {
            for ((gap, quote), cell) in template.iter().zip(cells?) {
                line.extend([
                    gap,
                    cell.map(|cell| self.protect(&cell, quote)).as_deref().unwrap_or(empty),
                ]);
            }
            check_length(line.len())?;
            line.push_str(ending);
            out.write_all(&self.encoding.encode(&line))?;
            line.clear();
        }
        Ok(())
    }

    /// `text`, if the table's encoding has it.
    pub(super) fn held(&self, text: &str) -> io::Result<String> {
        let held = self.encoding.can_hold(text).then(|| text.to_owned());
        held.ok_or_else(|| io::Error::other(cannot_hold(text)))
    }

    /// The table with the cells of moved values replaced.
    pub fn write_repaired(&self, out: &mut dyn Write, repair: &Repair) -> io::Result<()> {
        let (runs, width) = (self.rows.len(), self.columns.len());
        let mut by_column: Vec<(usize, usize)> = self.columns.iter().copied().zip(0..).collect();
        by_column.sort_unstable();
        out.write_all(&self.encoding.bom)?;
        let mut copied = 0;
        for (run, row) in (0..runs).map(|run| (run, self.row(run))) {
            let mut length = row.text.len();
            for &(column, factor) in &by_column {
                let (value, cell) = (repair.values[run * width + factor], row.range(column));
                if value.to_bits() != self.values[run * width + factor].to_bits() {
                    let moved = self.protect(
                        &self.printed(factor, value, &[runs], MOVED_SLACK)?,
                        row.quote(column),
                    );
                    out.write_all(
                        &self.encoding.encode(&self.text[copied..row.start + cell.start]),
                    )?;
                    out.write_all(&self.encoding.encode(&moved))?;
                    (copied, length) = (row.start + cell.end, length + moved.len() - cell.len());
                }
            }
            check_length(length)?;
        }
        out.write_all(&self.encoding.encode(&self.text[copied..]))
    }

    fn printed(
        &self,
        factor: usize,
        value: f64,
        sizes: &[usize],
        slack: f64,
    ) -> io::Result<String> {
        let (domain, scale) = (&self.space.domains[factor], self.design().scale(factor));
        if let Some(label) = domain.label(value) {
            return self.held(label);
        }
        let strata = sizes[sizes.len() - 1];
        let short = match scale {
            Scale::Line(line) => rounded(value, line, strata, slack),
            Scale::Curve(_) => rounded_on_curve(value, scale, strata, slack),
            Scale::Levels(_) => value + 0.0,
        };
        let is_safe = scale.levels().is_some() || scale.may_stand_for(short, value, sizes);
        let text = number(if is_safe { short } else { value }).to_string();
        Ok(self.mark.put_in(&text))
    }

    /// `cell` in its column's quotes, or in new ones if it would be misread without.
    pub(super) fn protect(&self, cell: &str, quote: &str) -> String {
        let splits = |c| {
            self.separator == Separator::Char(c)
                || self.separator == Separator::Spaces && is_space(c)
                || matches!(c, '"' | '\n' | '\r' | ';' | '#')
        };
        let is_misread =
            || cell.contains(splits) || cell.starts_with('\'') || comment_text(cell).is_some();
        match if quote.is_empty() && is_misread() { "\"" } else { quote } {
            "" => cell.to_owned(),
            quote => format!("{quote}{}{quote}", cell.replace(quote, &quote.repeat(2))),
        }
    }

    /// What stands before each cell of the last row and its quote, and how lines end.
    pub(super) fn template(&self) -> (Vec<(String, &str)>, &str) {
        let last = self.rows.len().checked_sub(1).map(|run| self.row(run));
        let cell = |column: usize| match (
            last.as_ref().filter(|row| column < row.len()),
            self.separator,
        ) {
            (Some(row), _) => {
                let after = column.checked_sub(1).map_or(0, |before| row.range(before).end);
                (row.text[after..row.range(column).start].to_owned(), row.quote(column))
            }
            _ if column == 0 => (String::new(), ""),
            (_, Separator::Char(separator)) => (separator.to_string(), ""),
            (_, Separator::Spaces) => (" ".to_owned(), ""),
        };
        let rest = &self.text[self.text.find(is_line_end).unwrap_or(0)..];
        let endings = [last.as_ref().map_or("", |row| row.ending), &rest[..line_end_len(rest)]];
        let ending = endings.into_iter().find(|ending| !ending.is_empty()).unwrap_or("\n");
        ((0..self.width).map(cell).collect(), ending)
    }
}

pub(super) fn cannot_hold(text: &str) -> String {
    format!("the table's encoding cannot hold {}; save it as UTF-8", quoted(text))
}

/// What is written must open again.
fn check_length(row: usize) -> io::Result<()> {
    let limit = MAX_WHOLE_ROW_BYTES >> 10;
    let refusal = || io::Error::other(format!("a row would be past the limit of {limit} KiB"));
    if row > MAX_WHOLE_ROW_BYTES { Err(refusal()) } else { Ok(()) }
}

/// `value` with no more decimals than it needs to stay within `slack`.
#[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
fn rounded(value: f64, line: &Line, strata: usize, slack: f64) -> f64 {
    let stratum_width = line.value_at(line.share(value) + 1.0 / strata as f64) - value;
    let reach = slack * if line.is_log { stratum_width.min(value) } else { stratum_width };
    // Powers of ten are exact up to 10²², so the quotient is the number that a reader will get.
    let mut powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(23);
    let power = powers.find(|power| power * reach >= 1.0);
    power.map_or(value, |power| (value * power).round() / power) + 0.0
}

/// The same for a distribution, where only its CDF can tell how many digits that takes.
#[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
fn rounded_on_curve(value: f64, scale: Scale, strata: usize, slack: f64) -> f64 {
    let exact = scale.share(value);
    let is_near = |&short: &f64| (scale.share(short) - exact).abs() * strata as f64 <= slack;
    (7 + strata.ilog10() as usize..17)
        .map(|digits| significant(value, digits))
        .find(is_near)
        .unwrap_or(value)
}

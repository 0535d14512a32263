//! Writes a new factor's one value into the rows that were run before it was varied.

use super::Table;
use crate::latin::Domain;
use crate::sheet::{Row, Separator};
use crate::study::describe::{label_index, labels};
use crate::study::{earlier_gaps, label_value};
use crate::text::error::{ReadError, Result};
use crate::text::number::Numeral;
use crate::text::quote::quoted;

/// A factor that was added, with its earlier value as it was typed and as a design holds it.
pub(super) struct Added<'a> {
    pub factor: usize,
    pub name: &'a str,
    domain: &'a Domain,
    pub typed: &'a str,
    pub value: f64,
}

impl<'a> Added<'a> {
    pub(super) fn new(
        factor: usize,
        name: &'a str,
        domain: &'a Domain,
        typed: &'a str,
    ) -> Result<Self> {
        let value = match labels(domain) {
            Some(_) => (!typed.is_empty()).then(|| label_value(domain, typed, Some(typed))),
            None => Numeral::parse(typed).map(|numeral| numeral.value(typed)),
        };
        let value = value.filter(|value| value.is_finite()).ok_or_else(|| {
            ReadError::new(format!(
                "{} cannot be the earlier value of {name}={domain}",
                quoted(typed)
            ))
        })?;
        Ok(Self { factor, name, domain, typed, value })
    }
}

impl Table {
    /// The text with that value in the empty cells, down to the first row that has another.
    /// A table that lacks the column gets it at its end. Only the layout must have been read.
    pub(super) fn with_earlier(
        &self,
        &Added { name, domain, typed, .. }: &Added,
    ) -> Result<String> {
        let value = match label_index(domain, typed).and_then(|value| domain.label(value)) {
            Some(label) => label.to_owned(),
            None if labels(domain).is_some() => typed.to_owned(),
            None => self.mark.put_in(typed),
        };
        if let Some(text) = [name, &value].into_iter().find(|text| !self.encoding.can_hold(text)) {
            return Err(ReadError::new(super::write::cannot_hold(text)));
        }
        // A cell too many must not be taken for the new column's.
        (0..self.rows.len()).try_for_each(|at| self.check_width(at, &self.row(at)))?;
        let (cell, rows) = (self.protect(&value, ""), (0..self.rows.len()).map(|at| self.row(at)));
        let edits: Vec<Edit> = if let Ok(column) = self.column_named(name) {
            let gaps = earlier_gaps(domain, &self.texts_under(column), &value);
            gaps.into_iter().map(|at| self.placed(&self.row(at), column, &cell)).collect()
        } else if self.is_boxed() {
            self.widened_box(name, &cell)
        } else if self.has_header() || name.parse() == Ok(self.width + 1) {
            let mut edits = self.widened_head(name);
            edits.extend(rows.map(|row| self.placed(&row, self.width, &cell)));
            edits
        } else {
            let number = self.width + 1;
            return Err(ReadError::new(format!(
                "the table has no header, so a new factor goes by its column's number, {number}"
            )));
        };
        let (mut text, mut copied) = (String::new(), 0);
        for Edit { start, end, new } in edits {
            text.extend([&self.text[copied..start], &new]);
            copied = end;
        }
        Ok(text + &self.text[copied..])
    }

    /// Whether each row ends with a bar, as in Markdown.
    fn is_boxed(&self) -> bool {
        let last = self.headers.first().and_then(|names| names.last());
        self.separator == Separator::Char('|') && last.is_some_and(String::is_empty)
    }

    /// One more cell and bar for the header, its rule and each row.
    fn widened_box(&self, name: &str, cell: &str) -> Vec<Edit> {
        let rows = self.separator.rows(&self.text, self.head.start);
        let edit = |row: Row| {
            let new = match row.start {
                _ if row.is_filler() => "---|".to_owned(),
                start if start == self.head.start => format!(" {} |", self.protect(name, "")),
                start if start < self.head.end => " |".to_owned(),
                _ => format!(" {cell} |"),
            };
            let end = row.start + row.text.trim_end().len();
            Edit { start: end, end, new }
        };
        rows.filter(|row| !row.is_comment && row.text.trim_end().ends_with('|')).map(edit).collect()
    }

    /// The name after the header's last, and nothing for its units.
    fn widened_head(&self, name: &str) -> Vec<Edit> {
        let rows = self.separator.rows(&self.text[..self.head.end], self.head.start);
        let mut rows = rows.enumerate().filter(|(at, row)| *at == 0 || row.is_content());
        let Some((_, header)) = rows.next() else { return Vec::new() };
        let name = self.protect(name, header.quote(header.len().saturating_sub(1)));
        let unit = if self.separator == Separator::Spaces { "-" } else { "" };
        let units = rows.map(|(_, row)| self.placed(&row, row.len(), unit));
        [self.placed(&header, header.len(), &name)].into_iter().chain(units).collect()
    }

    /// A row that is too short gets the separators that it lacks, spaced as its last one is.
    fn placed(&self, row: &Row, column: usize, cell: &str) -> Edit {
        let last = row.len().saturating_sub(1);
        if column < row.len() && !row.cell(column).starts_with("# ") {
            let range = row.range(column);
            return Edit {
                start: row.start + range.start,
                end: row.start + range.end,
                new: cell.to_owned(),
            };
        }
        let last = last.min(column.saturating_sub(1));
        let gap = match self.separator {
            _ if last > 0 => row.text[row.range(last - 1).end..row.range(last).start].to_owned(),
            Separator::Char(separator) => separator.to_string(),
            Separator::Spaces => " ".to_owned(),
        };
        let end = row.start + row.range(last).end;
        Edit { start: end, end, new: gap.repeat(column - last) + cell }
    }
}

/// What takes the place of some bytes of the text.
struct Edit {
    start: usize,
    end: usize,
    new: String,
}

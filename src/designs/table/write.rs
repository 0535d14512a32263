//! Writes a table with an edit applied, and keeps everything that was not edited byte for byte.

use std::borrow::Cow;
use std::io::{self, Write};

use super::cells::{Printer, check_length};
use super::text::Table;
use crate::common::parallel;
use crate::common::text::lines::{is_line_end, line_end_len};
use crate::designs::latin::space::scale::NEW_SLACK;
use crate::designs::study::{Edit, FactorColumn, NewCells, Study, labels};

/// Roughly how many bytes of new rows a thread formats at a time when a table is written.
const BLOCK_BYTES: usize = 1 << 19;
/// Roughly how many bytes a printed number takes.
const NUMBER_BYTES: usize = 16;

/// How a column is written in the new rows: the separator before each cell, the quote around it,
/// and the cells themselves.
struct ColumnLook<'a> {
    gap: String,
    quote: &'a str,
    cells: Option<&'a NewCells>,
}

/// A table with an edit applied, ready to be written.
pub struct Edited<'a> {
    before: &'a Table,
    pub(super) factors: &'a [FactorColumn],
    /// The table with the edit's changed cells and new columns, but before any rows are dropped or
    /// added.
    pub(super) table: Cow<'a, Table>,
    pub(super) edit: &'a Edit,
    pub(super) printer: Printer<'a>,
    pub(super) has_old_rows: bool,
}

impl<'a> Edited<'a> {
    /// Applies `edit` to the table of `study`, ready for writing. `edit` must have been made for
    /// this study. If it selects rows from a table of candidate runs, `pool` must be that table.
    ///
    /// # Errors
    ///
    /// If the table's encoding cannot hold a new cell, or a row would be too long to be read again.
    pub fn new(
        study: &'a Study<Table>,
        edit: &'a Edit,
        pool: Option<&'a Study<Table>>,
    ) -> io::Result<Self> {
        let table = study.columns();
        let pool = pool.map(|pool| (pool.columns(), &edit.pool_rows[..]));
        let printer = Printer { dialect: &table.dialect, domains: study.space().domains(), pool };
        Self::printed(table, &study.roles.factors, edit, printer)
    }

    pub(super) fn printed(
        table: &'a Table,
        factors: &'a [FactorColumn],
        edit: &'a Edit,
        printer: Printer<'a>,
    ) -> io::Result<Self> {
        let before = table;
        let changed = (!edit.changed.is_empty()).then(|| table.changed(edit, printer));
        let table = changed.transpose()?.map_or(Cow::Borrowed(table), Cow::Owned);
        Ok(Self { before, factors, table, edit, printer, has_old_rows: true })
    }

    /// Leaves out the old rows, so that only the header and the new rows are written.
    #[must_use]
    pub fn without_old_rows(self) -> Self {
        Self { has_old_rows: false, ..self }
    }

    /// Writes the edited table as text: the old rows that the edit did not drop, and then the new
    /// rows, formatted like the last old row.
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Table { text, starts, head, .. } = &*self.table;
        if !self.has_old_rows {
            return self.write_after(&[&text[..head.end]], out);
        }
        let dropped = self.edit.dropped.iter().map(|&row| starts[row]..self.table.row(row).end());
        let mut kept = Vec::new();
        let mut copied = 0;
        for gap in dropped.chain(Some(text.len()..0)) {
            kept.push(&text[copied..gap.start]);
            copied = gap.end;
        }
        self.write_after(&kept, out)
    }

    fn write_after(&self, old: &[&str], out: &mut dyn Write) -> io::Result<()> {
        let table = &*self.table;
        let ending = self.line_ending();
        out.write_all(&table.dialect.encoding.bom)?;
        let mut write = |text: &str| out.write_all(&table.dialect.encoding.encode(text));
        old.iter().try_for_each(|text| write(text))?;
        let end = old.iter().rfind(|text| !text.is_empty());
        if self.edit.new_rows > 0 && end.is_some_and(|text| !text.ends_with(is_line_end)) {
            write(ending)?;
        }
        if let Some((pool, rows)) = self.printer.pool.filter(|(pool, _)| self.is_laid_out_as(pool))
        {
            return rows.iter().map(|&at| pool.row(at)).try_for_each(|row| {
                let keeps_ending = std::ptr::eq(table, pool) && !row.ending.is_empty();
                let ending = if keeps_ending { row.ending } else { ending };
                write(&(self.printer.held(row.text)? + ending))
            });
        }

        let rows = self.edit.new_rows;
        let columns = self.looks();
        // Each thread prints a few blocks at a time, so that little of the text is held at once.
        let longest = |domain| labels(domain)?.iter().map(String::len).max();
        let label_bytes: usize = self.printer.domains.iter().filter_map(longest).sum();
        let block = BLOCK_BYTES.div_ceil(1 + NUMBER_BYTES * columns.len() + label_bytes);
        let print = |start: usize| {
            let mut text = String::new();
            for index in start..rows.min(start + block) {
                self.print_row(index, &columns, &mut text)?;
                text.push_str(ending);
            }
            io::Result::Ok(text)
        };
        let starts: Vec<usize> = (0..rows).step_by(block).collect();
        for starts in starts.chunks(4 * parallel::threads()) {
            let texts = parallel::map(starts.len(), BLOCK_BYTES / 4, |at| print(starts[at]));
            texts.into_iter().try_for_each(|text| write(&text?))?;
        }
        Ok(())
    }

    /// How to write each column of the new rows. The spacing and the quotes are copied from the
    /// table's last row.
    fn looks(&self) -> Vec<ColumnLook<'_>> {
        let table = &*self.table;
        let last = table.starts.len().checked_sub(1).map(|run| table.row(run));
        let look = |at| ColumnLook {
            gap: table.dialect.gap_before(last.as_ref(), at),
            quote: last.as_ref().map_or("", |row| row.quote(at)),
            cells: None,
        };
        let mut columns: Vec<_> = (0..table.outline.width).map(look).collect();
        for (column, cells) in &self.edit.added {
            columns[self.position(*column)].cells = Some(cells);
        }
        columns
    }

    /// Formats the edit's new row number `index` and appends it to `text`, with no line ending.
    fn print_row(&self, index: usize, columns: &[ColumnLook], text: &mut String) -> io::Result<()> {
        let table = &*self.table;
        let start = text.len();
        for (column, ColumnLook { gap, quote, cells }) in columns.iter().enumerate() {
            gap.chars().for_each(|c| text.push(c));
            let cell = match cells {
                Some(cells) if quote.is_empty() && self.printer.push_plain(cells, index, text) => {
                    continue;
                }
                Some(cells) => self.printer.cell(cells, index, NEW_SLACK)?,
                None if column == table.label_column() && table.dialect.has_row_names => {
                    (table.starts.len() + index + 1).to_string()
                }
                None => String::new(),
            };
            match &*cell {
                "" => text.push_str(table.dialect.blank()),
                cell => text.push_str(&table.dialect.protect(cell, quote)),
            }
        }
        check_length(text.len() - start)
    }

    /// The position in the edited table of a column that the edit refers to. In a Markdown table, a
    /// new column goes before the empty cell that follows the last bar.
    pub(super) fn position(&self, column: usize) -> usize {
        column - usize::from(self.before.is_boxed() && column >= self.before.outline.width)
    }

    /// Whether rows chosen from `pool`, the table of candidate runs, can be copied into the output
    /// verbatim, because both tables have the same columns, separator and decimal mark.
    fn is_laid_out_as(&self, pool: &Table) -> bool {
        let layout =
            |table: &Table| (table.outline.width, table.dialect.separator, table.dialect.mark);
        let is_copied = |&&(column, ref cells): &&_| matches!(cells, &NewCells::Pool(source) if source == column);
        std::ptr::eq(&raw const *self.table, pool)
            || layout(&self.table) == layout(pool)
                && self.edit.added.iter().filter(is_copied).count() == pool.outline.width
    }

    /// The line ending for new rows: the last row's ending, or else the first line's, or else `\n`.
    fn line_ending(&self) -> &str {
        let Table { text, starts, .. } = &*self.table;
        let last = starts.len().checked_sub(1).map_or("", |run| self.table.row(run).ending);
        let rest = &text[text.find(is_line_end).unwrap_or(0)..];
        let first = &rest[..line_end_len(rest)];
        [last, first].into_iter().find(|ending| !ending.is_empty()).unwrap_or("\n")
    }
}

//! Writes a table as a new workbook, with numbers as numbers and text as text.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::write::Edited;
use crate::common::sheet::workbook::duration;
use crate::common::sheet::{Row, Separator};
use crate::designs::study::{exact_texts, labels};

impl Edited<'_> {
    /// Writes the edited table as a workbook. `text` is the edited table, already written as text.
    pub(super) fn write_workbook(&self, out: &mut dyn Write, text: &str) -> io::Result<()> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory();
        sheet.and_then(|sheet| self.fill_sheet(sheet, text)).map_err(io::Error::other)?;
        out.write_all(&book.save_to_buffer().map_err(io::Error::other)?)
    }

    fn fill_sheet(&self, sheet: &mut Worksheet, text: &str) -> Result<(), XlsxError> {
        let column = |index: usize| u16::try_from(index).unwrap_or(u16::MAX);
        let is_kept = |row: &Row| !row.is_filler() && !row.names_separator();
        // A header in a comment starts after the comment's mark, so look for the start of its line.
        let top = text[..self.table.head.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let mut at = 0;
        for title in self.table.dialect.separator.rows(&text[..top], 0).filter(is_kept) {
            self.write_row(sheet, at, &title)?;
            at += 1;
        }
        let bold = Format::new().set_bold();
        for names in &self.table.outline.headers {
            for (index, name) in names.iter().enumerate() {
                sheet.write_string_with_format(at, column(index), name, &bold)?;
            }
            at += 1;
        }
        sheet.set_column_range_width(0, column(self.table.outline.width.saturating_sub(1)), 14)?;
        let rows = self.table.dialect.separator.rows(text, self.table.head.end);
        for (row, at) in rows.filter(is_kept).zip(at..) {
            self.write_row(sheet, at, &row)?;
        }
        Ok(())
    }

    fn write_row(&self, sheet: &mut Worksheet, at: u32, row: &Row) -> Result<(), XlsxError> {
        if row.is_comment && !self.table.dialect.is_sheet() {
            return sheet.write_string(at, 0, row.text).map(drop);
        }
        for index in 0..row.len() {
            let column = u16::try_from(index).unwrap_or(u16::MAX);
            let cell = row.text_of(index);
            // If the table came from a workbook, quotes mark the cells that were text in the sheet.
            let was_text = self.table.dialect.is_sheet() && row.is_quoted(index);
            if let Some(days) =
                duration::days(&cell).filter(|_| self.table.dialect.is_sheet() && !was_text)
            {
                let format = if cell.contains('.') { "[hh]:mm:ss.000" } else { "[hh]:mm:ss" };
                sheet.write_number_with_format(
                    at,
                    column,
                    days,
                    &Format::new().set_num_format(format),
                )?;
                continue;
            }
            match (self.number_in(row, index), &*cell) {
                (Some(number), _) => sheet.write_number(at, column, number)?,
                (None, "") => continue,
                (None, "nan") if self.table.dialect.separator == Separator::Spaces => continue,
                (None, "TRUE" | "FALSE") if !was_text => {
                    sheet.write_boolean(at, column, cell == "TRUE")?
                }
                (None, text) => sheet.write_string(at, column, text)?,
            };
        }
        Ok(())
    }

    fn number_in(&self, row: &Row, column: usize) -> Option<f64> {
        let factor = self.factors.iter().find(|factor| self.position(factor.column) == column);
        match factor {
            Some(factor) if labels(&factor.domain).or(exact_texts(&factor.domain)).is_some() => {
                None
            }
            _ => self.table.dialect.number_in(row, column, factor.is_some()),
        }
    }
}

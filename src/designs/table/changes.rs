//! Applies an edit to a table's existing rows: replaces the changed cells, appends the new columns,
//! and keeps every other byte.

use std::io;

use super::cells::{MOVED_SLACK, Printer, check_length};
use super::text::{Doubts, Table};
use crate::common::sheet::{Row, Separator};
use crate::designs::study::{ChangedCells, Edit, NewCells};

impl Table {
    pub(super) fn changed(&self, edit: &Edit, printer: Printer) -> io::Result<Self> {
        let names = edit.new_columns.iter().map(|name| printer.held(name));
        let names: Vec<String> = names.collect::<io::Result<_>>()?;
        // Each column's changes, and how many of them have been made.
        let mut pending: Vec<(&ChangedCells, usize)> =
            edit.changed.iter().map(|each| (each, 0)).collect();
        pending.sort_by_key(|(each, _)| each.column);
        let mut text = String::with_capacity(self.text.len());
        let mut starts = Vec::new();
        let mut copied = 0;
        let mut head = self.head.clone();
        for row in self.dialect.separator.rows(&self.text, self.head.start) {
            text.push_str(&self.text[copied..row.start]);
            let run = starts.len();
            let start = text.len();
            let mut cells = Vec::new();
            if self.starts.get(run) == Some(&row.start) {
                starts.push(start);
                let is_due =
                    |(each, done): &&mut (&ChangedCells, usize)| each.rows.get(*done) == Some(&run);
                for (each, done) in pending.iter_mut().filter(is_due) {
                    let is_value = matches!(each.cells, NewCells::Values { .. });
                    let quote = if is_value { row.quote(each.column) } else { "" };
                    let cell = printer.cell(&each.cells, *done, MOVED_SLACK)?;
                    let cell = if cell.is_empty() { self.dialect.blank() } else { &cell };
                    cells.push((each.column, self.dialect.protect(cell, quote)));
                    *done += 1;
                }
            } else {
                let headings = names.iter().filter_map(|name| self.heading_cell(&row, name));
                cells.extend((row.len()..).zip(headings));
            }
            self.splice(&row, &cells, &mut text);
            check_length(text.len() - start)?;
            copied = row.start + row.text.len();
            if row.start < self.head.end {
                head.end = text.len() + (self.head.end - copied);
            }
        }
        text.push_str(&self.text[copied..]);

        let mut outline = self.outline.clone();
        if let Some(header) = outline.headers.first_mut() {
            let end = header.len() - usize::from(self.is_boxed());
            header.splice(end..end, names);
        }
        outline.width += edit.new_columns.len();
        let dialect = self.dialect.clone();
        let doubts = Doubts::default();
        Ok(Self { text, outline, head, starts, dialect, doubts })
    }

    /// The cell that a new column gets in a row that is not a run: the column's name in the header,
    /// a placeholder in a row of units, or `---` in the line under a Markdown table's header. Other
    /// rows get no cell.
    fn heading_cell(&self, row: &Row, name: &str) -> Option<String> {
        if row.start == self.head.start && !self.head.is_empty() {
            Some(self.dialect.protect(name, row.quote(row.len().saturating_sub(1))))
        } else if row.start < self.head.end && row.is_content() {
            Some(if self.dialect.separator == Separator::Spaces { "-" } else { "" }.to_owned())
        } else {
            (self.is_boxed() && row.is_filler() && row.text.contains('|')).then(|| "---".to_owned())
        }
    }

    /// Appends `row` to `text`, with each of `cells` put into its column. If the row is too short,
    /// it gets the separators that it lacks, spaced like its last separator.
    fn splice(&self, row: &Row, cells: &[(usize, String)], text: &mut String) {
        let is_in_row =
            |&(column, _): &(usize, _)| column < row.len() && !row.cell(column).starts_with("# ");
        let (in_row, further) =
            cells.split_at(cells.iter().take_while(|cell| is_in_row(cell)).count());
        let mut copied = 0;
        for (column, cell) in in_row {
            text.extend([&row.text[copied..row.range(*column).start], cell]);
            copied = row.range(*column).end;
        }
        if let Some(&(first, _)) = further.first() {
            let mut last = row.len().min(first).saturating_sub(1);
            let is_boxed = self.is_boxed() && row.text.trim_end().ends_with('|');
            let end = if is_boxed { row.text.trim_end().len() } else { row.range(last).end };
            let gap = self.dialect.gap_before((last > 0).then_some(row), last.max(1));
            text.push_str(&row.text[copied..end]);
            copied = end;
            for (column, cell) in further {
                match &**cell {
                    cell if !is_boxed => text.extend([&gap.repeat(column - last), cell]),
                    "" => text.push_str(" |"),
                    _ if row.is_filler() => text.extend([cell, "|"]),
                    _ => text.extend([" ", cell, " |"]),
                }
                last = *column;
            }
        }
        text.push_str(&row.text[copied..]);
    }
}

//! Copies a table's cells into typed columns that a program can change, and turns such columns back
//! into a table's text.

use std::io;

use super::cells::Printer;
use super::text::Table;
use super::write::Edited;
use crate::designs::study::{
    Bounds, ChangedCells, Columns, Edit, NewCells, Record, Setup, exact_texts, is_blank,
};

/// A value at the centre of its stratum, such as `0.5`, is padded with zeros to this many
/// significant digits. When it is read back, its possible rounding error is then too small to leave
/// its stratum in doubt.
const EXACT_DIGITS: usize = 12;

/// The cells of one column of a table, as either numbers or strings.
#[doc(hidden)]
pub enum TypedCells {
    /// A column of numbers, in which an empty cell is NaN.
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

#[doc(hidden)]
impl Table {
    /// Copies each of the table's columns, with its name, as either numbers or strings.
    #[must_use]
    pub fn typed_columns(&self, setup: &Setup) -> Vec<(String, TypedCells)> {
        let rows = || (0..self.outline.rows).map(|row| self.row(row));
        let has_texts = |(_, bounds): &(_, _)| match bounds {
            Bounds::Given(domain) => exact_texts(domain).is_some(),
            _ => false,
        };
        let as_typed: Vec<_> = setup.known_factors().into_iter().filter(has_texts).collect();
        let typed = |at| {
            let numbers = rows().map(|row| {
                let empty = || is_blank(row.cell(at)).then_some(f64::NAN);
                self.dialect.number_in(&row, at, false).or_else(empty)
            });
            let texts = || TypedCells::Texts(rows().map(|row| row.text_of(at).into()).collect());
            let is_text =
                as_typed.iter().any(|(name, _)| name.eq_ignore_ascii_case(&self.outline.name(at)));
            numbers
                .collect::<Option<_>>()
                .filter(|_| !is_text)
                .map_or_else(texts, TypedCells::Numbers)
        };
        (0..self.outline.width).map(|at| (self.outline.name(at), typed(at))).collect()
    }

    #[must_use]
    pub fn has_header(&self) -> bool {
        !self.outline.headers.is_empty()
    }

    /// The table's text in its original encoding. For a workbook, this is the text that its sheet
    /// was converted to.
    #[must_use]
    pub fn bytes(&self) -> Vec<u8> {
        let encoding = &self.dialect.encoding;
        [&encoding.bom[..], &encoding.encode(&self.text)].concat()
    }

    /// Returns `columns` as a table's text, and whether that text has a header.
    ///
    /// `source` is the table that the columns were copied from, with the indices of the rows
    /// dropped since. Its text is reused, so cells whose values are unchanged keep their exact
    /// bytes. If there is no source, or its column names do not match, the text is written afresh
    /// with `separator`.
    pub fn text_of(
        columns: &dyn Columns,
        source: Option<(&Self, &[usize])>,
        record: Option<&Record>,
        separator: char,
    ) -> io::Result<(Vec<u8>, bool)> {
        let outline = columns.outline();
        let names: Vec<String> = (0..outline.width).map(|at| outline.name(at)).collect();
        let empty = Self::empty(names.clone(), separator);
        let fits = |(table, _): &(&Self, _)| {
            let may_widen = !table.outline.headers.is_empty() && !table.is_boxed();
            (table.outline.width == names.len() || may_widen && table.outline.width < names.len())
                && (0..table.outline.width).all(|at| table.outline.name(at) == names[at])
        };
        let (table, dropped) = source.filter(fits).unwrap_or((&empty, &[]));
        let edit = table.edit_to(columns, dropped, record);
        let printer = Printer { dialect: &table.dialect, domains: &[], pool: None };
        let mut text = Vec::new();
        Edited::printed(table, &[], &edit, printer)?.write_text(&mut text)?;
        Ok((text, table.has_header()))
    }

    fn edit_to(&self, columns: &dyn Columns, dropped: &[usize], record: Option<&Record>) -> Edit {
        let outline = columns.outline();
        let width = self.outline.width;
        let mut kept = Vec::new();
        let mut edit = Edit::default();
        for row in 0..self.outline.rows {
            let stays = kept.len() < outline.rows && dropped.binary_search(&row).is_err();
            if stays { &mut kept } else { &mut edit.dropped }.push(row);
        }
        edit.new_rows = outline.rows - kept.len();
        edit.new_columns = (width..outline.width).map(|at| outline.name(at)).collect();
        for column in 0..outline.width {
            let is_centred = record.is_some_and(|record| record.centres(&outline.name(column)));
            let text = |row| {
                let cell = columns.text(row, column).into_owned();
                if is_centred { padded(cell) } else { cell }
            };
            let differs = |&(index, &row): &(usize, &usize)| {
                column >= width || !self.says(row, column, &columns.text(index, column))
            };
            let changed = kept.iter().enumerate().filter(differs);
            let (rows, texts): (Vec<_>, _) =
                changed.map(|(index, &row)| (row, text(index))).unzip();
            if column >= width || !rows.is_empty() {
                edit.changed.push(ChangedCells { column, rows, cells: NewCells::Texts(texts) });
            }
            edit.added
                .push((column, NewCells::Texts((kept.len()..outline.rows).map(text).collect())));
        }
        edit
    }

    fn says(&self, row: usize, column: usize, cell: &str) -> bool {
        let row = self.row(row);
        let number = self.dialect.number_in(&row, column, false);
        row.text_of(column).trim() == cell
            || cell.is_empty() && is_blank(row.cell(column))
            || number.is_some() && number == cell.parse().ok()
    }
}

/// Pads a number with trailing zeros, so that it is not taken for a rounded number when it is read
/// back. Any other cell is returned unchanged.
fn padded(cell: String) -> String {
    let (digits, exponent) = cell.split_at(cell.find('e').unwrap_or(cell.len()));
    let shown = digits.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    match (cell.parse::<f64>(), EXACT_DIGITS.checked_sub(shown)) {
        (Ok(_), Some(zeros @ 1..)) => {
            let point = if digits.contains('.') { "" } else { "." };
            format!("{digits}{point}{}{exponent}", "0".repeat(zeros))
        }
        _ => cell,
    }
}

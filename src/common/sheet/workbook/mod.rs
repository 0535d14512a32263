//! Converts a sheet of a workbook to CSV text, and maps a position in that text back to the sheet's
//! cell.
//!
//! `guard` refuses a workbook that is too large, `cells` chooses the sheet and reads its cells, and
//! `duration` converts durations to text and back.

mod cells;
pub(crate) mod duration;
mod guard;

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::split::Separator;
use crate::common::text::decode::is_container;
use crate::common::text::error::{Place, ReadError, Result};
use crate::common::text::lines::lines;

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    name: String,
    /// The sheet as CSV, with one row for each row of the sheet. A text cell that looks like a
    /// number is quoted.
    csv: Arc<str>,
    /// How many empty columns on the left of the sheet the CSV leaves out.
    skipped: u32,
}

/// If `input` is a workbook, converts its sheet called `wanted` to CSV. Returns a reader of that
/// CSV, and a `Sheet` that maps positions in the CSV back to cells. Any other input is returned
/// unchanged, with no `Sheet`.
pub(crate) fn open<'a>(
    mut input: impl Read + 'a,
    wanted: Option<&str>,
) -> Result<(Box<dyn Read + 'a>, Option<Sheet>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    let is_workbook = is_container(&start);
    let input = Cursor::new(start).chain(input);
    if !is_workbook {
        return Ok((Box::new(input), None));
    }
    let (name, cells) = cells::of_sheet(&guard::read(input)?, wanted)?;
    let (csv, skipped) = cells.into_csv()?;
    let sheet = Sheet { name, csv: csv.into(), skipped };
    Ok((Box::new(Cursor::new(Arc::<[u8]>::from(sheet.csv.clone()))), Some(sheet)))
}

/// If the input was a workbook's `sheet` that was converted to CSV, replaces the line and column in
/// `error` by the names of the sheet and the cell.
pub(crate) fn locate(sheet: Option<&Sheet>, error: ReadError) -> ReadError {
    let Some(sheet) = sheet.filter(|_| error.file().is_none()) else { return error };
    let cell =
        error.place().and_then(|place| sheet.cell_at(place)).map(|cell| format!(", cell {cell}"));
    error.in_sheet(&format!("sheet {}{}", sheet.name, cell.unwrap_or_default()))
}

impl Sheet {
    /// Returns the name, such as `C5`, of the spreadsheet cell that lies at the given line and
    /// column of the sheet's CSV text.
    fn cell_at(&self, Place { line, column }: Place) -> Option<String> {
        let (start, line) = lines(&self.csv).nth(usize::try_from(line - 1).ok()?)?;
        let before = line.chars().take(usize::try_from(column - 1).ok()?);
        let offset = start + before.map(char::len_utf8).sum::<usize>();
        let mut rows = (0..).zip(Separator::Char(',').rows(&self.csv, 0));
        let (index, row) = rows.find(|(_, row)| offset < row.end())?;
        let passed = (1..row.len()).take_while(|&next| row.start + row.range(next).start <= offset);
        let column = u16::try_from(self.skipped as usize + passed.count()).ok()?;
        Some(rust_xlsxwriter::utility::row_col_to_cell(index, column))
    }
}

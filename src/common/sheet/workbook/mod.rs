//! A sheet of a workbook as the CSV that it would be saved as, and the way back to its cells.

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
    /// It has a row for each of the sheet's. Text that looks like a number is quoted.
    csv: Arc<str>,
    /// How many empty columns on the left are not in it.
    skipped: u32,
}

/// The bytes of `input` or, if it is a workbook, those of its sheet called `wanted`.
pub(crate) fn open<'a>(
    mut input: impl Read + 'a,
    wanted: Option<&str>,
) -> Result<(Box<dyn Read + 'a>, Option<Sheet>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    let (is_workbook, input) = (is_container(&start), Cursor::new(start).chain(input));
    if !is_workbook {
        return Ok((Box::new(input), None));
    }
    let (name, cells) = cells::of_sheet(&guard::read(input)?, wanted)?;
    let (csv, skipped) = cells.into_csv()?;
    let sheet = Sheet { name, csv: csv.into(), skipped };
    Ok((Box::new(Cursor::new(Arc::<[u8]>::from(sheet.csv.clone()))), Some(sheet)))
}

/// Gives `error` the sheet's name and its cell, if the text was a sheet.
pub(crate) fn locate(sheet: Option<&Sheet>, error: ReadError) -> ReadError {
    let Some(sheet) = sheet else { return error };
    let cell =
        error.place().and_then(|place| sheet.cell_at(place)).map(|cell| format!(", cell {cell}"));
    error.in_sheet(&format!("sheet {}{}", sheet.name, cell.unwrap_or_default()))
}

impl Sheet {
    /// A name such as `C5`.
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

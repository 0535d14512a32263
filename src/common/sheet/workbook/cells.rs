//! Chooses a workbook's sheet, and gives its cells as text.

use std::io::{self, Cursor};

use calamine::{
    Data, DataType, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs,
};
use rust_xlsxwriter::utility::row_col_to_cell;
use zip::ZipArchive;

use super::duration;
use super::guard::too_large;
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, ReadError, Result};
use crate::common::text::limits::{MAX_WHOLE_BYTES, MAX_WHOLE_LINES};
use crate::common::text::number::is_number;
use crate::common::text::quote::quoted;
use crate::common::wording::{listed, number};

/// The most cells that a sheet may span, counted as rows × columns from the first cell in use to
/// the last. A Latin hypercube design has the same limit on its number of values.
const MAX_CELLS: u64 = 100_000_000;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// The non-empty cells of a sheet. Each entry of `spots` holds a cell's row and column, and the
/// start and end of the cell's content in `text`.
#[derive(Default)]
pub(super) struct Cells {
    text: String,
    spots: Vec<([u32; 2], [usize; 2])>,
    /// The row and column of the sheet's first formula that was never calculated, so that the
    /// workbook lacks its value.
    uncalculated: Option<[u32; 2]>,
}

fn unreadable(cause: impl std::fmt::Display) -> ReadError {
    let advice = "a workbook must be .xlsx, .xls or .ods, with no password; or save it as CSV";
    ReadError::new(format!("this cannot be read as a workbook: {cause}"))
        .advise([Advice::plain(advice)])
}

/// Returns the name and the cells of the sheet called `wanted`. If no name is given, chooses the
/// only visible sheet that is not empty.
pub(super) fn of_sheet(bytes: &[u8], wanted: Option<&str>) -> Result<(String, Cells)> {
    let mut book = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = |names: &[String]| listed(names.iter().map(|name| quoted(name))).join(", ");
    let name = if let Some(wanted) = wanted {
        let all: Vec<String> = sheets.into_iter().map(|sheet| sheet.name).collect();
        let found =
            all.iter().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let cause = format!("no sheet is named {}; the sheets are {}", quoted(wanted), names(&all));
        found.ok_or_else(|| ReadError::new(cause))?.clone()
    } else {
        let mut filled = Vec::new();
        for sheet in sheets.into_iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
            let cells = Cells::read(&mut book, &sheet.name, 1, false)?;
            let is_empty = cells.spots.is_empty() && cells.uncalculated.is_none();
            filled.extend((!is_empty).then_some(sheet.name));
        }
        match &filled[..] {
            [] => return Err(ReadError::new("every sheet of this workbook is empty")),
            [only] => only.clone(),
            [first, ..] => {
                let cause =
                    format!("several sheets hold data: {}; which is meant?", names(&filled));
                let advice = Advice::plain("for the first").with(Remedy::Sheet(first.clone()));
                return Err(ReadError::new(cause).advise([advice]));
            }
        }
    };
    let cells = Cells::read(&mut book, &name, usize::MAX, awaits_calculation(bytes))?;
    let Some([row, column]) = cells.uncalculated else { return Ok((name, cells)) };
    let cell = row_col_to_cell(row, u16::try_from(column).unwrap_or(u16::MAX));
    let advice = "open the workbook in a spreadsheet, have it calculate everything, and save it";
    Err(ReadError::new("this formula was never calculated, so the workbook lacks its value")
        .in_sheet(&format!("sheet {name}, cell {cell}"))
        .advise([Advice::plain(advice)]))
}

/// Whether the workbook was written by a program that cannot calculate formulas. Such a program may
/// save 0 as the value of every formula.
fn awaits_calculation(bytes: &[u8]) -> bool {
    let part = |name| {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
        io::read_to_string(zip.by_name(name).ok()?).ok()
    };
    // The last mark is what `XlsxWriter` writes in a workbook that is calculated only on request.
    let marks = [
        r#"fullCalcOnLoad="1""#,
        r#"fullCalcOnLoad="true""#,
        r#"calcId="124519" calcMode="manual""#,
    ];
    match part("xl/workbook.xml") {
        Some(settings) => marks.iter().any(|mark| settings.contains(mark)),
        // An `.ods` file has no such mark, so the name of the program that wrote the file decides.
        // A missing value proves nothing, because a formula that gives an empty text has no value
        // either.
        None => part("meta.xml").is_none_or(|about| !about.contains("Office/")),
    }
}

/// Whether the text of a spreadsheet's cell looks like a Boolean or a duration, so that it must be
/// quoted in CSV to remain text.
fn is_typed(text: &str) -> bool {
    matches!(text, "TRUE" | "FALSE") || duration::days(text).is_some()
}

impl Cells {
    /// Reads the sheet called `name`, and may stop after `enough` non-empty cells. `awaits` is true
    /// if the workbook was saved without calculating its formulas, so that a formula's stored value
    /// may be missing or a placeholder 0.
    fn read(book: &mut Book, name: &str, enough: usize, awaits: bool) -> Result<Self> {
        let mut cells = Self::default();
        // An `.xlsx` sheet is read cell by cell. A `calamine` range allocates every cell between
        // its corners, so one stray cell far from the rest could fill the memory.
        if let Sheets::Xlsx(book) = book {
            let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
            while cells.spots.len() < enough
                && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)?
            {
                let value = Data::from(cell.value);
                let is_missing = value == Data::Empty || awaits && value.as_f64() == Some(0.0);
                if cell.formula.is_some() && is_missing {
                    cells.uncalculated.get_or_insert(cell.pos.into());
                }
                cells.push(cell.pos.into(), &value)?;
            }
        } else {
            let range = book.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, values) in (top..).zip(range.rows()) {
                (left..)
                    .zip(values)
                    .try_for_each(|(column, value)| cells.push([row, column], value))?;
            }
            if awaits && let Sheets::Ods(book) = book {
                let formulas = book.worksheet_formula(name).map_err(unreadable)?;
                let (top, left) = formulas.start().unwrap_or_default();
                let spot = |(row, column, _)| {
                    Some([top + u32::try_from(row).ok()?, left + u32::try_from(column).ok()?])
                };
                let is_missing =
                    |&spot: &[u32; 2]| range.get_value(spot.into()).is_none_or(Data::is_empty);
                cells.uncalculated = formulas.used_cells().filter_map(spot).find(is_missing);
            }
        }
        Ok(cells)
    }

    fn push(&mut self, spot: [u32; 2], value: &Data) -> Result<()> {
        let text = match value {
            Data::Float(value) => number(*value).to_string(),
            Data::Bool(value) => value.to_string().to_uppercase(),
            Data::DateTime(date) if date.is_datetime() => {
                let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
                let fraction = if milli > 0 { format!(".{milli:03}") } else { String::new() };
                let time = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
                let whole = format!("{year}-{month:02}-{day:02} {time}");
                if date.as_f64() < 1.0 { time } else { whole.trim_end_matches(" 00:00:00").into() }
            }
            Data::DateTime(days) => duration::text(days.as_f64()),
            Data::DurationIso(text) => {
                duration::from_iso(text).map_or(text.clone(), duration::text)
            }
            Data::String(text)
                if is_number(text.trim())
                    || is_typed(text.trim())
                    || text.contains([',', '"', '\'', '\n', '\r']) =>
            {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            other => other.to_string(),
        };
        if !text.trim().is_empty() {
            self.spots.push((spot, [self.text.len(), self.text.len() + text.len()]));
            self.text.push_str(&text);
        }
        // Any number of cells may refer to one shared string, so the text can be far larger than
        // the workbook.
        if self.text.len() as u64 > MAX_WHOLE_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// Returns the sheet's cells as CSV text, and the number of empty columns on the left that the
    /// CSV leaves out.
    pub(super) fn into_csv(mut self) -> Result<(String, u32)> {
        self.spots.sort_by_key(|&(spot, _)| spot);
        self.spots.dedup_by_key(|&mut (spot, _)| spot);
        let columns = self.spots.iter().map(|&([_, column], _)| column);
        let left = columns.clone().min().unwrap_or(0);
        let right = columns.max().unwrap_or(0);
        let [top, bottom] =
            [self.spots.first(), self.spots.last()].map(|cell| cell.map_or(0, |cell| cell.0[0]));
        let extent = (u64::from(bottom - top) + 1).saturating_mul(u64::from(right - left) + 1);
        if extent > MAX_CELLS || bottom as usize > MAX_WHOLE_LINES {
            let cause = format!(
                "this sheet spans over {MAX_CELLS} cells; look for a stray one far from the rest"
            );
            return Err(ReadError::new(cause));
        }
        let mut csv = String::with_capacity(self.text.len() + self.spots.len());
        let mut next_row = 0;
        for cells in self.spots.chunk_by(|a, b| a.0[0] == b.0[0]) {
            let row = cells[0].0[0];
            let mut at = left;
            csv.extend((next_row..row).map(|_| '\n'));
            for &([_, column], [start, end]) in cells {
                csv.extend((at..column).map(|_| ','));
                csv.push_str(&self.text[start..end]);
                at = column;
            }
            csv.extend((at..right).map(|_| ',').chain(['\n']));
            next_row = row + 1;
        }
        Ok((csv, left))
    }
}

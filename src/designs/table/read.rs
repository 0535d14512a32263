//! Reads a table's text, and finds its header and its rows.

use std::io::Read;

use super::text::{Dialect, Doubts, Table, TextSource};
use crate::common::sheet::summary::Summary;
use crate::common::sheet::{PlainRow, Separator, row_too_long, workbook};
use crate::common::text::decode::Encoding;
use crate::common::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::common::text::lines::lines;
use crate::common::text::{Advice, Mark, Place, ReadError, Remedy, Result, whole};
use crate::designs::latin::MAX_RUNS;
use crate::designs::study::{Outline, Setup, Study};

/// The user's settings for reading a table. A setting that is `None` is detected from the file.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The sheet to read, if the file is a workbook.
    pub sheet: Option<String>,
    /// Whether the table has a header row.
    pub header: Option<bool>,
    /// Whether each row starts with a row name, as R writes them. The header has no cell for these
    /// names, so it is one cell shorter than the rows.
    pub row_names: Option<bool>,
    /// The decimal mark: a point or a comma. If it is given, the other of the two is taken for a
    /// thousands separator.
    pub decimal: Option<Mark>,
}

/// Reads a study from a text, which may be gzipped, or from a workbook.
///
/// # Errors
///
/// If the table cannot be read for certain, lacks a factor, or has a cell that is not a value of
/// its factor. Also if the record (the study's saved metadata) belongs to another table, and
/// nothing else says what the factors are.
pub fn read(
    input: impl Read,
    setup: &Setup,
    layout: &Layout,
    notes: &mut Vec<Advice>,
) -> Result<Study<Table>> {
    open(input, setup, layout, notes, |table, notes| Study::read(table, setup, notes))
}

/// Finds the header and the rows in `input`, and passes the resulting table to `read`.
#[doc(hidden)]
pub fn open<T>(
    input: impl Read,
    setup: &Setup,
    layout: &Layout,
    notes: &mut Vec<Advice>,
    read: impl FnOnce(Table, &mut Vec<Advice>) -> Result<T>,
) -> Result<T> {
    let (input, sheet) = workbook::open(input, layout.sheet.as_deref())?;
    let (text, encoding) = whole::read(input)?;
    let dialect = Dialect {
        source: if sheet.is_some() { TextSource::Sheet } else { TextSource::File },
        ..Dialect::new(encoding, Separator::Spaces)
    };
    let mut table = Table::new(text, dialect);
    let found =
        table.lay_out(setup, layout, notes).and_then(|()| table.check_is_table(layout, notes));
    let found = found.map_err(|error| error.quoting(&table.text, Place::START));
    found.and_then(|()| read(table, notes)).map_err(|error| workbook::locate(sheet.as_ref(), error))
}

/// Makes a new study whose table has a header and no runs. [`Study::fresh`] names its columns.
#[doc(hidden)]
pub fn fresh(
    setup: &Setup,
    others: &[String],
    is_staged: bool,
    separator: char,
    notes: &mut Vec<Advice>,
) -> Result<Study<Table>> {
    let empty = |names| Table::empty(names, separator);
    Study::fresh(setup, others, is_staged, empty, notes)
}

impl Table {
    /// Makes a table with a header of these `names` and no rows.
    pub(super) fn empty(names: Vec<String>, separator: char) -> Self {
        let dialect = Dialect {
            source: TextSource::New,
            ..Dialect::new(Encoding::PLAIN, Separator::Char(separator))
        };
        let cells: Vec<String> = names.iter().map(|name| dialect.protect(name, "")).collect();
        let mut table = Self::new(cells.join(&separator.to_string()) + "\n", dialect);
        table.head = 0..table.text.len();
        table.outline.width = names.len();
        table.outline.headers = vec![names];
        table
    }

    fn new(text: String, dialect: Dialect) -> Self {
        let outline =
            Outline { label_column: Some(0), counts_from_one: true, ..Outline::default() };
        Self { text, outline, head: 0..0, starts: Vec::new(), dialect, doubts: Doubts::default() }
    }

    /// Finds the header and the rows of a file that may not hold a table at all. An empty file
    /// gives a table with no header and no rows.
    pub(super) fn of_any_text(file: impl Read, setup: &Setup, layout: &Layout) -> Result<Self> {
        let (text, encoding) = whole::read(file)?;
        let mut table = Self::new(text, Dialect::new(encoding, Separator::Spaces));
        table.read_top(setup, layout, &mut Vec::new())?;
        // If the file has no header, only the file's own record can say which columns are factors.
        table.take_recorded_names(setup);
        table.find_rows().map(|()| table)
    }

    fn lay_out(&mut self, setup: &Setup, layout: &Layout, notes: &mut Vec<Advice>) -> Result<()> {
        self.read_top(setup, layout, notes)?;
        self.name_columns(setup, notes);
        self.find_rows()
    }

    fn find_rows(&mut self) -> Result<()> {
        let mut above = lines(&self.text[..self.head.end]);
        if let Some((start, _)) = above.find(|(_, line)| line.len() > MAX_WHOLE_ROW_BYTES) {
            return Err(row_too_long(MAX_WHOLE_ROW_BYTES, self.place(start)));
        }
        let mut next = self.head.end;
        while next < self.text.len() {
            let start = next;
            let run = self.starts.len();
            let place = || self.place(start);
            let label = if let Some(row) = PlainRow::at(&self.text, start, self.dialect.separator) {
                next = row.end;
                row.cells().nth(self.label_column()).unwrap_or_default()
            } else {
                let row = self.dialect.separator.row(&self.text, start);
                row.check(MAX_WHOLE_ROW_BYTES, run, place)?;
                next = row.end();
                if !row.is_content() {
                    self.doubts
                        .comments
                        .extend((row.is_comment && row.has_number()).then_some(start));
                    continue;
                }
                row.cell(self.label_column())
            };
            if run == MAX_RUNS {
                return Err(
                    place().error(format!("the table is past the limit of {MAX_RUNS} rows"))
                );
            }
            self.doubts.summaries.extend(Summary::labelled(label).map(|kind| (run, kind)));
            self.starts.push(start);
        }
        self.outline.rows = self.starts.len();
        Ok(())
    }

    fn check_is_table(&self, layout: &Layout, notes: &mut Vec<Advice>) -> Result<()> {
        let has_header = !self.outline.headers.is_empty();
        if !has_header && self.starts.is_empty() {
            let cause = "there is no table: no header, and no row that is not a comment";
            return Err(ReadError::new(cause));
        } else if !has_header && layout.header.is_none() && self.row(0).counts_columns() {
            let text = "the first row, `0,1,…`, was read as a run; if it is pandas' default header";
            notes.push(Advice::plain(text).with(Remedy::Header));
        }
        Ok(())
    }
}

//! From a table's text to its header and its rows.

use std::io::Read;

use super::text::{Dialect, Doubts, Table, TextSource};
use crate::latin::MAX_RUNS;
use crate::sheet::summary::Summary;
use crate::sheet::words::is_name;
use crate::sheet::{
    self, Expected, PlainRow, Row, RowNames, SAMPLE_ROWS, Separator, row_too_long, workbook,
};
use crate::study::{Bounds, Factors, NameIndex, Naming, Outline, Setup, Study, label_index};
use crate::text::decode::Encoding;
use crate::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::text::lines::lines;
use crate::text::{Advice, Mark, Place, ReadError, Remedy, Result, quoted, whole};

/// What the user says about a file. `None` leaves a matter to be detected.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The sheet to read, if it is a workbook.
    pub sheet: Option<String>,
    /// Whether there is a header.
    pub header: Option<bool>,
    /// Whether rows start with a name that the header has no cell for.
    pub row_names: Option<bool>,
    /// The decimal mark, if any other mark in a number separates thousands.
    pub decimal: Option<Mark>,
}

/// Reads a study from a text, which may be gzipped, or from a workbook.
///
/// # Errors
///
/// If it cannot be read for certain, lacks a factor, or has a cell that is no value of its factor.
/// So too if its record is of another table, and nothing else says what the factors are.
pub fn read(
    input: impl Read,
    setup: &Setup,
    layout: &Layout,
    notes: &mut Vec<Advice>,
) -> Result<Study<Table>> {
    open(input, setup, layout, notes, |table, notes| Study::read(table, setup, notes))
}

/// Finds the header and the rows, and gives them to `read`.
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
    let found = table.read_top(&setup.expected(), layout, notes);
    let found = found.and_then(|()| table.find_rows(layout, notes));
    let found = found.map_err(|error| error.quoting(&table.text, Place::START));
    found.and_then(|()| read(table, notes)).map_err(|error| workbook::locate(sheet.as_ref(), error))
}

/// A study with a header and no runs. [`Study::fresh`] names its columns.
#[doc(hidden)]
pub fn fresh(
    factors: &Factors,
    others: &[String],
    is_staged: bool,
    separator: char,
    notes: &mut Vec<Advice>,
) -> Result<Study<Table>> {
    let empty = |names| Table::empty(names, separator);
    Study::fresh(factors, others, is_staged, empty, notes)
}

impl Table {
    /// A header and no rows.
    pub(super) fn empty(names: Vec<String>, separator: char) -> Self {
        let dialect = Dialect {
            source: TextSource::New,
            ..Dialect::new(Encoding::PLAIN, Separator::Char(separator))
        };
        let cells: Vec<String> = names.iter().map(|name| dialect.protect(name, "")).collect();
        let mut table = Self::new(cells.join(&separator.to_string()) + "\n", dialect);
        (table.head, table.outline.width, table.outline.headers) =
            (0..table.text.len(), names.len(), vec![names]);
        table
    }

    fn new(text: String, dialect: Dialect) -> Self {
        let outline =
            Outline { label_column: Some(0), counts_from_one: true, ..Outline::default() };
        Self { text, outline, head: 0..0, starts: Vec::new(), dialect, doubts: Doubts::default() }
    }

    /// Reads the header, which has one of the `expected` lists of factors, and what the first rows show.
    fn read_top(
        &mut self,
        expected: &[Vec<(String, Bounds)>],
        layout: &Layout,
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let pick = |header: &[String]| {
            let names = NameIndex::new([header]);
            let found = |factors: &Vec<(String, _)>| -> Option<Vec<usize>> {
                let words = factors.iter().filter(|(name, _)| is_name(name));
                words.map(|(name, _)| names.find(name).first().copied()).collect()
            };
            expected.iter().find_map(found).unwrap_or_default()
        };
        let Self { text, outline, dialect, doubts, .. } = self;
        let place = |offset| Place::START.after(&text[..offset]);
        let Layout { header, row_names, decimal, .. } = *layout;
        // A space need not separate, in a table of one column.
        let is_one_cell = |(_, line): (_, &str)| {
            let is_known = |(name, bounds): &(String, _)| {
                name == line
                    || matches!(bounds, Bounds::Given(own) if label_index(own, line).is_some())
            };
            line.contains(' ') && expected.iter().flatten().any(is_known)
        };
        let has_commas = dialect.is_sheet()
            || lines(text).take(SAMPLE_ROWS).any(is_one_cell)
                && lines(text).take(SAMPLE_ROWS).all(|(_, line)| !line.contains([';', '\t', '|']));
        let open = |header| {
            let expected = Expected { header, row_names, numbers: 1, pick: &pick };
            if has_commas {
                sheet::open_by(text, Separator::Char(','), expected)
            } else {
                sheet::open(text, expected)
            }
        };
        // No column has the number 0, so a factor of that name is one of pandas' default header.
        let has_zero = header.is_none() && expected.iter().flatten().any(|(name, _)| name == "0");
        let numbered = has_zero.then(|| open(Some(true)));
        let numbered = numbered
            .filter(|(_, top)| top.header.as_ref().is_some_and(|own| own.row.counts_columns()));
        let (separator, mut top) = numbered.unwrap_or_else(|| open(header));
        // A label such as `K` may look like a unit.
        if let Some(header) = &mut top.header {
            header.units.retain(|row| !has_label(expected, row, top.numeric.is_empty()));
        }
        outline.width = top.first_run().or(top.rows.last()).map_or(0, Row::len);
        let content = top.rows.iter().filter(|row| row.is_content() && row.len() > 1);
        outline.label_column = Some(content.map(Row::label_column).min().unwrap_or(0));
        if text[..top.rows.first().map_or(0, |row| row.start)].contains(char::is_alphabetic) {
            outline.naming = Naming::Unsure;
        }
        if let Some(header) = &top.header {
            header.check(|| place(header.row.start), notes)?;
            let [above, _] = top.around(&header.row);
            if let Some(row) = above.iter().find(|row| !row.is_mostly_words()) {
                let cause = "this looks like a run, but it is above the header";
                return Err(place(row.start).error(cause));
            }
            notes.extend(header.units.iter().map(|row| {
                let (line, text) = (place(row.start).line, quoted(row.text));
                let note = format!("line {line}, {text}, was taken for units; if it is the header");
                Advice::plain(note).with(Remedy::Factor(None))
            }));
            let is_guess = header.row.is_comment && header.row_names == RowNames::Likely;
            outline.naming = if is_guess { Naming::Unsure } else { Naming::Named };
            (outline.headers, self.head) = (vec![header.names()], header.row.start..header.end());
            (outline.width, dialect.has_row_names) = (outline.headers[0].len(), header.shift() > 0);
            outline.headers.extend(header.units.iter().map(|row| row.texts().collect()));
        }
        for row in top.rows.iter().filter(|row| row.start >= self.head.end) {
            for (cell, numeral) in
                (0..row.len()).filter_map(|at| Some((row.cell(at), row.numeral(at)?)))
            {
                doubts.marks.see(numeral);
                dialect.mark =
                    if Mark::of(cell) == Mark::Comma { Mark::Comma } else { dialect.mark };
            }
        }
        // Where commas separate cells, nobody writes thousands with points.
        doubts.marks.is_proved[Mark::Point as usize] |=
            separator == Separator::Char(',') || dialect.is_sheet();
        outline.numeric =
            top.numeric.into_iter().filter(|&column| column < outline.width).collect();
        (dialect.separator, dialect.mark, dialect.is_mark_given) =
            (separator, decimal.unwrap_or(dialect.mark), decimal.is_some());
        Ok(())
    }

    fn find_rows(&mut self, layout: &Layout, notes: &mut Vec<Advice>) -> Result<()> {
        let mut above = lines(&self.text[..self.head.end]);
        if let Some((start, _)) = above.find(|(_, line)| line.len() > MAX_WHOLE_ROW_BYTES) {
            return Err(row_too_long(MAX_WHOLE_ROW_BYTES, self.place(start)));
        }
        let mut next = self.head.end;
        while next < self.text.len() {
            let (start, run) = (next, self.starts.len());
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

/// Whether some cell of `row` is a category of some factor. If all cells `are_words`, a column that
/// was named with no kind holds categories.
fn has_label(factors: &[Vec<(String, Bounds)>], row: &Row, are_words: bool) -> bool {
    factors.iter().flatten().any(|(_, bounds)| match bounds {
        Bounds::Given(domain) => row.texts().any(|cell| label_index(domain, &cell).is_some()),
        Bounds::Observed => are_words,
        Bounds::Assumed => false,
    })
}

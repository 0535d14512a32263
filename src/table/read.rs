//! From a table's text to its header and its rows.

use std::io::Read;

use super::text::{Dialect, Doubts, Table};
use crate::latin::MAX_RUNS;
use crate::sheet::summary::Summary;
use crate::sheet::words::is_name;
use crate::sheet::{self, Expected, Row, RowNames, Separator, row_too_long, workbook};
use crate::study::{Bounds, Changes, Factors, NameIndex, Naming, Outline, Study, label_index};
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

/// Reads a study from a text, which may be gzipped, or from a workbook. With no `changes`, every
/// row must count.
///
/// # Errors
///
/// If it cannot be read for certain, lacks a factor, or has a cell that is no value of its factor.
pub fn read(
    input: impl Read,
    factors: &Factors,
    changes: Option<&Changes>,
    layout: &Layout,
    notes: &mut Vec<Advice>,
) -> Result<Study<Table>> {
    let (input, sheet) = workbook::open(input, layout.sheet.as_deref())?;
    let (text, encoding) = whole::read(input)?;
    let dialect =
        Dialect { is_sheet: sheet.is_some(), ..Dialect::new(encoding, Separator::Spaces) };
    // The header need not have a factor that was added.
    let added = changes.iter().flat_map(|changes| &changes.was);
    let is_old =
        |(name, _): &&(String, _)| added.clone().all(|(new, _)| !new.eq_ignore_ascii_case(name));
    let expected: Vec<_> = factors.named().iter().filter(is_old).collect();
    let mut table = Table::new(text, dialect);
    let found =
        table.read_top(&expected, layout, notes).and_then(|()| table.find_rows(layout, notes));
    let found = found.map_err(|error| error.quoting(&table.text, Place::START));
    let study = found.and_then(|()| Study::read(table, factors, changes, notes));
    study.map_err(|error| workbook::locate(sheet.as_ref(), error))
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
    let empty = |names: Vec<String>| {
        let dialect = Dialect::new(Encoding::PLAIN, Separator::Char(separator));
        let cells: Vec<String> = names.iter().map(|name| dialect.protect(name, "")).collect();
        let mut table = Table::new(cells.join(&separator.to_string()) + "\n", dialect);
        (table.head, table.outline.width, table.outline.headers) =
            (0..table.text.len(), names.len(), vec![names]);
        table
    };
    Study::fresh(factors, others, is_staged, empty, notes)
}

impl Table {
    fn new(text: String, dialect: Dialect) -> Self {
        let outline =
            Outline { label_column: Some(0), counts_from_one: true, ..Outline::default() };
        Self { text, outline, head: 0..0, starts: Vec::new(), dialect, doubts: Doubts::default() }
    }

    /// Reads the header, which has the `expected` factors, and what the first rows show.
    fn read_top(
        &mut self,
        expected: &[&(String, Bounds)],
        layout: &Layout,
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let pick = |header: &[String]| {
            let names = NameIndex::new([header]);
            let words = expected.iter().filter(|(name, _)| is_name(name));
            let found: Option<_> =
                words.map(|(name, _)| names.find(name).first().copied()).collect();
            found.unwrap_or_default()
        };
        let Self { text, outline, dialect, doubts, .. } = self;
        let place = |offset| Place::START.after(&text[..offset]);
        let Layout { header, row_names, decimal, .. } = *layout;
        let (separator, mut top) =
            sheet::open(text, Expected { header, row_names, numbers: 1, pick: &pick });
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
                doubts.marks.see(cell, numeral);
                dialect.mark =
                    if Mark::of(cell) == Mark::Comma { Mark::Comma } else { dialect.mark };
            }
        }
        // Where commas separate cells, nobody writes thousands with points.
        doubts.marks.is_proved[Mark::Point as usize] |=
            separator == Separator::Char(',') || dialect.is_sheet;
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
        for row in self.dialect.separator.rows(&self.text, self.head.end) {
            let (run, place) = (self.starts.len(), || self.place(row.start));
            row.check(MAX_WHOLE_ROW_BYTES, run, place)?;
            if row.is_comment && row.has_number() {
                self.doubts.comments.push(row.start);
            } else if row.is_content() {
                if run == MAX_RUNS {
                    let cause = format!("the table is past the limit of {MAX_RUNS} rows");
                    return Err(place().error(cause));
                }
                let summary = Summary::labelled(row.cell(self.label_column()));
                self.doubts.summaries.extend(summary.map(|kind| (run, kind)));
                self.starts.push(row.start);
            }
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
fn has_label(factors: &[&(String, Bounds)], row: &Row, are_words: bool) -> bool {
    factors.iter().any(|(_, bounds)| match bounds {
        Bounds::Given(domain) => row.texts().any(|cell| label_index(domain, &cell).is_some()),
        Bounds::Observed => are_words,
        Bounds::Assumed => false,
    })
}

//! From a table's text to its header and its rows.

use std::io::Read;

use super::select::picked;
use super::{Doubt, Table};
use crate::latin::MAX_RUNS;
use crate::sheet::summary::Summary;
use crate::sheet::{
    self, Expected, Row, RowNames, Separator, commented_out, row_too_long, workbook,
};
use crate::study::Selection;
use crate::study::describe::label_index;
use crate::study::marks::{Evidence, Mark};
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::text::lines::lines;
use crate::text::quote::quoted;
use crate::text::whole;

/// What the user says about a table.
#[derive(Clone, Debug)]
pub struct Options {
    /// The factors.
    pub selection: Selection,
    /// Whether there is a header, if that should not be detected.
    pub header: Option<bool>,
    /// Whether rows start with a name that the header has no cell for.
    pub row_names: Option<bool>,
    /// The decimal mark, if any other mark in a number separates thousands.
    pub decimal: Option<Mark>,
}

/// What is found on the way to the runs.
#[derive(Default)]
struct Findings {
    /// Where the data starts.
    data: usize,
    numeric: Vec<usize>,
    marks: Evidence,
    /// Where the comments with numbers start.
    comments: Vec<usize>,
    /// The runs with a name such as `mean`.
    labelled: Vec<(usize, Summary)>,
}

impl Table {
    /// Reads a whole table.
    pub fn read(input: impl Read, options: &Options, notes: &mut Vec<Advice>) -> Result<Self> {
        Self::read_sheet(input, None, options, notes)
    }

    /// The same, where `sheet` names the one to read if the input is a workbook.
    pub fn read_sheet(
        input: impl Read,
        sheet: Option<&str>,
        options: &Options,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let (input, sheet) = workbook::open(input, sheet)?;
        let (text, encoding) = whole::read(input)?;
        let mut table = Self::unread(text, encoding);
        (table.is_sheet, table.is_mark_given) = (sheet.is_some(), options.decimal.is_some());
        match table.fill(options, notes) {
            Ok(()) => Ok(table),
            Err(error) => {
                Err(workbook::locate(sheet.as_ref(), error.quoting(&table.text, Place::START)))
            }
        }
    }

    fn fill(&mut self, options: &Options, notes: &mut Vec<Advice>) -> Result<()> {
        let mut found = self.read_top(options, notes)?;
        self.find_rows(&mut found)?;
        if self.rows.is_empty() && !self.has_header() {
            return Err(ReadError::new(
                "there is no table: no header, and no row that is not a comment",
            ));
        } else if options.header.is_none() && !self.has_header() && self.row(0).counts_columns() {
            let text = "the first row, `0,1,…`, was read as a run; if it is pandas' default header";
            notes.push(Advice::option(text, "header", "yes"));
        }
        self.select(&options.selection, found.numeric, notes)?;
        let mut first_commented = None;
        for start in found.comments {
            if self
                .separator
                .row(&self.text, start)
                .check_comment(&self.columns, || self.place(start))?
            {
                first_commented.get_or_insert(start);
            }
        }
        notes.extend(first_commented.map(|start| commented_out(self.place(start).line)));
        self.read_values(options.decimal, found.marks)?;
        // A label such as `max` may be a factor's value.
        found.labelled.retain(|_| !self.columns.contains(&0));
        self.check_summaries(&found.labelled, notes)?;
        self.check_values(notes)
    }

    /// Reads the header, and what the first rows show.
    fn read_top(&mut self, options: &Options, notes: &mut Vec<Advice>) -> Result<Findings> {
        let pick = |names: &[String]| picked(&options.selection, names);
        let Options { header, row_names, .. } = *options;
        let (separator, mut top) =
            sheet::open(&self.text, Expected { header, row_names, numbers: 1, pick: &pick });
        // A label such as `K` may look like a unit.
        if let Some(header) = &mut top.header {
            header.units.retain(|row| !has_label(&options.selection, row));
        }
        let mut found = Findings::default();
        self.width = top.first_run().or(top.rows.last()).map_or(0, Row::len);
        let above = &self.text[..top.rows.first().map_or(0, |row| row.start)];
        let mut doubt = if above.contains(char::is_alphabetic) { Doubt::Warn } else { Doubt::None };
        if let Some(header) = &top.header {
            header.check(|| self.place(header.row.start), notes)?;
            let [above, _] = top.around(&header.row);
            if let Some(row) = above.iter().find(|row| !row.is_mostly_words()) {
                let cause = "this looks like a run, but it is above the header";
                return Err(self.place(row.start).error(cause));
            }
            notes.extend(header.units.iter().map(|row| {
                let (line, text) = (self.place(row.start).line, quoted(row.text));
                let note = format!("line {line}, {text}, was taken for units; if it is the header");
                Advice::option(note, "factor", "NAME=LO:HI")
            }));
            let is_guess = header.row.is_comment && header.row_names == RowNames::Likely;
            doubt = if is_guess { Doubt::Warn } else { Doubt::Refuse };
            (found.data, self.headers) = (header.end(), vec![header.names()]);
            self.head = header.row.start..header.end();
            (self.width, self.has_row_names) = (self.headers[0].len(), header.shift() > 0);
            self.headers.extend(header.units.iter().map(|row| row.texts().collect()));
        }
        for row in top.rows.iter().filter(|row| row.start >= found.data) {
            let numerals = (0..row.len()).filter_map(|at| Some((row.cell(at), row.numeral(at)?)));
            for (cell, numeral) in numerals {
                found.marks.see(cell, numeral);
                self.mark = if Mark::of(cell) == Mark::Comma { Mark::Comma } else { self.mark };
            }
        }
        // Where commas separate cells, nobody writes thousands with points.
        found.marks.is_proved[Mark::Point as usize] |=
            separator == Separator::Char(',') || self.is_sheet;
        found.numeric = top.numeric.into_iter().filter(|&column| column < self.width).collect();
        self.doubt =
            if let Selection::Numeric(None) = options.selection { doubt } else { Doubt::None };
        self.separator = separator;
        Ok(found)
    }

    fn find_rows(&mut self, found: &mut Findings) -> Result<()> {
        if let Some((start, _)) =
            lines(&self.text[..found.data]).find(|(_, line)| line.len() > MAX_WHOLE_ROW_BYTES)
        {
            return Err(row_too_long(MAX_WHOLE_ROW_BYTES, self.place(start)));
        }
        for row in self.separator.rows(&self.text, found.data) {
            let (run, place) = (self.rows.len(), || self.place(row.start));
            row.check(MAX_WHOLE_ROW_BYTES, run, place)?;
            if row.is_comment && row.has_number() {
                found.comments.push(row.start);
            } else if row.is_content() {
                if run == MAX_RUNS {
                    return Err(
                        place().error(format!("the table is past the limit of {MAX_RUNS} rows"))
                    );
                }
                found.labelled.extend(Summary::labelled(row.cell(0)).map(|kind| (run, kind)));
                self.rows.push(row.start);
            }
        }
        Ok(())
    }
}

/// Whether some cell of `row` is a category of some factor.
fn has_label(selection: &Selection, row: &Row) -> bool {
    let Selection::Named(named) = selection else { return false };
    named.iter().any(|(_, domain)| row.texts().any(|cell| label_index(domain, &cell).is_some()))
}

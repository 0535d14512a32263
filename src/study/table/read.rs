//! From a table's text to its header and its rows.

use std::io::Read;

use super::added::Added;
use super::select::picked;
use super::{Doubt, Table};
use crate::latin::{History, MAX_RUNS};
use crate::sheet::summary::Summary;
use crate::sheet::{
    self, Expected, Row, RowNames, Separator, commented_out, row_too_long, workbook,
};
use crate::study::Selection;
use crate::study::describe::label_index;
use crate::study::factors::is_any_number;
use crate::study::marks::{Evidence, Mark};
use crate::study::request::factor_named;
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::text::lines::lines;
use crate::text::quote::{for_shell, quoted};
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
    /// `None` where every row must count.
    pub changes: Option<Changes>,
}

/// What has happened to a study, as its owner types it.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Each is such as `7,23` or `status=FAILED`.
    pub failed: Vec<String>,
    /// Whether rows may be outside the bounds.
    pub keeps_outside: bool,
    /// Factors that were added, each with the value that it had before.
    pub was: Vec<(String, String)>,
}

impl Options {
    /// With all else detected.
    #[must_use]
    pub fn of(selection: Selection) -> Self {
        Self { selection, header: None, row_names: None, decimal: None, changes: None }
    }

    fn added(&self) -> Result<Vec<Added<'_>>> {
        let named = if let Selection::Named(named) = &self.selection { &named[..] } else { &[] };
        let space = named.iter().cloned().collect();
        let was = self.changes.iter().flat_map(|changes| &changes.was);
        was.map(|(name, typed)| {
            let factor = factor_named(&space, name).map_err(|error| {
                let error = if named.is_empty() {
                    ReadError::new("a new factor needs its bounds")
                } else {
                    error
                };
                error.advise([Advice::option(
                    "to add it",
                    "factor",
                    format!("{}=LO:HI", for_shell(name)),
                )])
            })?;
            let (name, domain) = &named[factor];
            Added::new(factor, name, domain, typed)
        })
        .collect()
    }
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
        match table.fill_in_earlier(options).and_then(|()| table.fill(options, notes)) {
            Ok(()) => Ok(table),
            Err(error) => {
                Err(workbook::locate(sheet.as_ref(), error.quoting(&table.text, Place::START)))
            }
        }
    }

    /// Gives the text a cell for each new factor, before it is read in earnest.
    fn fill_in_earlier(&mut self, options: &Options) -> Result<()> {
        let added = options.added()?;
        let mut old_factors = options.clone();
        if let Selection::Named(named) = &mut old_factors.selection {
            named.retain(|own| added.iter().all(|new| own.0 != new.name));
        }
        for new in &added {
            let mut found = self.read_top(&old_factors, &mut Vec::new())?;
            self.mark = options.decimal.unwrap_or(self.mark);
            self.find_rows(&mut found)?;
            self.text = self.with_earlier(new)?;
            self.rows.clear();
        }
        Ok(())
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
        let changes = options.changes.clone().unwrap_or_default();
        // A column such as `ok` says how a run went, so it is not assumed to be a factor.
        for (column, _) in changes.failed.iter().filter_map(|text| self.condition(text)?.ok()) {
            found.numeric.retain(|&own| own != column);
        }
        self.select(&options.selection, found.numeric, notes)?;
        let mut history = History::default().keep_outside(changes.keeps_outside);
        for text in &changes.failed {
            history = history.failed(self.failed_rows(text, notes)?);
        }
        let mut earlier = vec![None; self.columns.len()];
        for Added { factor, typed, value, .. } in options.added()? {
            history = history.was(factor, value);
            earlier[factor] = Some(typed);
        }
        self.history = history;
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
        self.read_values(options.decimal, found.marks, &earlier)?;
        // A label such as `max` may be a factor's value.
        found.labelled.retain(|_| !self.columns.contains(&self.label_column));
        self.check_summaries(&found.labelled, notes)?;
        self.check_values(options.changes.is_some(), notes)
    }

    /// Reads the header, and what the first rows show.
    fn read_top(&mut self, options: &Options, notes: &mut Vec<Advice>) -> Result<Findings> {
        let pick = |names: &[String]| picked(&options.selection, names);
        let Options { header, row_names, .. } = *options;
        let (separator, mut top) =
            sheet::open(&self.text, Expected { header, row_names, numbers: 1, pick: &pick });
        // A label such as `K` may look like a unit.
        if let Some(header) = &mut top.header {
            let are_words = top.numeric.is_empty();
            header.units.retain(|row| !has_label(&options.selection, row, are_words));
        }
        let mut found = Findings::default();
        self.width = top.first_run().or(top.rows.last()).map_or(0, Row::len);
        let content = top.rows.iter().filter(|row| row.is_content() && row.len() > 1);
        self.label_column = content.map(Row::label_column).min().unwrap_or(0);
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
                let summary = Summary::labelled(row.cell(self.label_column));
                found.labelled.extend(summary.map(|kind| (run, kind)));
                self.rows.push(row.start);
            }
        }
        Ok(())
    }
}

/// Whether some cell of `row` is a category of some factor. If all cells `are_words`, a column that
/// was named with no kind holds categories.
fn has_label(selection: &Selection, row: &Row, are_words: bool) -> bool {
    let Selection::Named(named) = selection else { return false };
    let holds = |domain| row.texts().any(|cell| label_index(domain, &cell).is_some());
    named.iter().any(|(_, domain)| are_words && is_any_number(domain) || holds(domain))
}

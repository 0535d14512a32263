//! From a table's text to its header and its rows.

use std::io::Read;

use super::Table;
use super::select::picked;
use crate::latin::{MAX_RUNS, Space};
use crate::sheet::{self, Row};
use crate::study::Selection;
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::whole;

/// What the user says about a table.
#[derive(Clone, Debug)]
pub struct Options {
    /// The factors.
    pub selection: Selection,
    /// Whether there is a header, if that should not be detected.
    pub header: Option<bool>,
}

impl Table {
    /// Reads a whole table.
    pub fn read(input: impl Read, options: &Options, notes: &mut Vec<Advice>) -> Result<Self> {
        let (text, encoding) = whole::read(input)?;
        let mut table = Self {
            text,
            encoding,
            separator: sheet::Separator::Spaces,
            headers: Vec::new(),
            width: 0,
            rows: Vec::new(),
            ids: None,
            columns: Vec::new(),
            space: Space::default(),
            is_assumed: matches!(options.selection, Selection::Numeric(None)),
            values: Vec::new(),
            roundings: Vec::new(),
            has_decimal_comma: false,
        };
        table.fill(options, notes).map_err(|error| error.quoting(&table.text, Place::START))?;
        Ok(table)
    }

    fn fill(&mut self, options: &Options, notes: &mut Vec<Advice>) -> Result<()> {
        let (data, numeric) = self.read_top(options, notes)?;
        let comments = self.find_rows(data)?;
        if self.rows.is_empty() && !self.has_header() {
            return Err(ReadError::new("there is no table: no header and no rows"));
        } else if options.header.is_none() && !self.has_header() && self.row(0).counts_columns() {
            let text = "the first row, `0,1,…`, was read as a run; if it is pandas' default header";
            notes.push(Advice::option(text, "header", "yes"));
        }
        self.select(&options.selection, numeric, notes)?;
        for start in comments {
            self.separator.row(&self.text, start).check(&self.columns, || self.place(start))?;
        }
        self.read_values(notes)
    }

    /// Reads the header. Returns where the data starts, and its columns of numbers.
    fn read_top(
        &mut self,
        options: &Options,
        notes: &mut Vec<Advice>,
    ) -> Result<(usize, Vec<usize>)> {
        let pick = |names: &[String]| picked(&options.selection, names);
        let (separator, top) = sheet::open(&self.text, options.header, 1, &pick);
        let mut data = 0;
        self.width = top.first_run().or(top.rows.last()).map_or(0, Row::len);
        if let Some(header) = &top.header {
            header.row.check(&[0], || self.place(header.row.start))?;
            header.check(|| self.place(header.row.start), notes)?;
            let [above, _] = top.around(&header.row);
            if let Some(row) = above.iter().find(|row| !row.is_mostly_words()) {
                let cause = "this looks like a run, but it is above the header";
                return Err(self.place(row.start).error(cause));
            }
            (data, self.headers) = (header.end(), vec![header.names()]);
            self.width = self.headers[0].len();
            self.headers.extend(header.units.iter().map(|row| row.texts().collect()));
        }
        let has_comma = |row: &Row| row.numbers().any(|column| row.cell(column).contains(','));
        self.has_decimal_comma = top.rows.iter().any(|row| row.start >= data && has_comma(row));
        self.separator = separator;
        Ok((data, top.numeric.into_iter().filter(|&column| column < self.width).collect()))
    }

    /// Finds the runs from `data` on, and returns where the comments among them start.
    fn find_rows(&mut self, data: usize) -> Result<Vec<usize>> {
        const BOUNDS: [&str; 6] = ["min", "max", "minimum", "maximum", "lower", "upper"];
        let mut comments = Vec::new();
        for row in self.separator.rows(&self.text, data) {
            let place = || self.place(row.start);
            row.check(&[0], place)?;
            if BOUNDS.iter().any(|word| row.cell(0).eq_ignore_ascii_case(word)) {
                let advice = Advice::plain("delete it, or put `# ` before it");
                return Err(place()
                    .error("this row holds bounds, so it is not a run")
                    .advise([advice]));
            } else if row.is_comment && row.has_number() {
                comments.push(row.start);
            } else if row.is_content() && self.rows.len() == MAX_RUNS {
                return Err(
                    place().error(format!("the table is past the limit of {MAX_RUNS} rows"))
                );
            } else if row.is_content() {
                self.rows.push(row.start);
            }
        }
        Ok(comments)
    }
}

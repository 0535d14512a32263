//! Tables of experiments, read so that they can be written back with only the changes made.

mod added;
mod chosen;
mod failed;
mod fresh;
mod ids;
mod read;
mod results;
mod select;
mod summaries;
mod values;
mod workbook;
mod write;

pub use ids::next_ids;
pub use read::{Changes, Options};
pub use results::{Holder, Results};

use std::borrow::Cow;
use std::ops::Range;

use super::{Mark, StageColumn};
use crate::latin::{Counted, Design, Domain, History, Precision, Space};
use crate::sheet::words::{is_missing, is_name};
use crate::sheet::{Row, Separator};
use crate::text::decode::Encoding;
use crate::text::{Place, escape, for_shell};

/// A table, and the design that its factors' columns hold.
#[derive(Debug)]
pub struct Table {
    text: String,
    encoding: Encoding,
    separator: Separator,
    /// The rows of names, lined up with the data. A second one usually holds units.
    headers: Vec<Vec<String>>,
    /// Where they are in the text.
    head: Range<usize>,
    width: usize,
    /// Whether the header has no cell for the first column, which R wants filled.
    has_row_names: bool,
    /// The column that may hold ids or names.
    label_column: usize,
    /// Where each run's row starts in the text.
    rows: Vec<usize>,
    ids: Option<ids::Ids>,
    /// The column `stage`, and what it holds.
    pub(super) stages: Option<(usize, StageColumn)>,
    /// The column of each factor.
    columns: Vec<usize>,
    pub(super) space: Space,
    pub(super) doubt: Doubt,
    history: History,
    values: Vec<f64>,
    /// Half a unit of each value's last printed digit.
    roundings: Vec<f64>,
    /// The decimal mark of new values.
    mark: Mark,
    /// Whether the user gave that mark, so that any other separates thousands.
    is_mark_given: bool,
    /// Whether it was a workbook's sheet, in whose text quotes tell words from numbers.
    is_sheet: bool,
}

/// What to do about a table that is to be changed and is not Latin, since its bounds were assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    None,
    /// A comment may have been meant to name its columns.
    Warn,
    /// It has a header, so some column may hold results.
    Refuse,
}

impl Table {
    /// A table with this text, none of which has been read.
    fn unread(text: String, encoding: Encoding) -> Self {
        Self {
            text,
            encoding,
            separator: Separator::Spaces,
            headers: Vec::new(),
            head: 0..0,
            width: 0,
            has_row_names: false,
            label_column: 0,
            rows: Vec::new(),
            ids: None,
            stages: None,
            columns: Vec::new(),
            space: Space::default(),
            doubt: Doubt::None,
            history: History::default(),
            values: Vec::new(),
            roundings: Vec::new(),
            mark: Mark::Point,
            is_mark_given: false,
            is_sheet: false,
        }
    }

    /// Each factor, under its name here.
    #[must_use]
    pub fn factors(&self) -> Vec<(String, Domain)> {
        self.space.names().iter().cloned().zip(self.space.domains.iter().cloned()).collect()
    }

    /// Which rows count.
    #[must_use]
    pub fn count(&self) -> Counted<'_> {
        let Design { values, precision, .. } = self.design();
        let has_history = self.history != History::default();
        // The rows were checked as they were read.
        let counted = has_history.then(|| self.history.count(&self.space, values, precision).ok());
        counted.flatten().unwrap_or_else(|| Counted::new(&self.space, self.design()))
    }

    /// Every row.
    fn design(&self) -> Design<'_> {
        let precision = Precision::Printed(&self.roundings);
        Design { precision, ..Design::bare(self.space.factors(), &self.values) }
    }

    /// Whether its columns have names.
    #[must_use]
    pub fn has_header(&self) -> bool {
        !self.headers.is_empty()
    }

    /// A run's id as it is written, if the table has ids.
    pub(super) fn id(&self, run: usize) -> Option<&str> {
        self.ids.as_ref().map(|_| self.label(run))
    }

    /// A run's first cell, which may be an id, a name or a value.
    fn label(&self, run: usize) -> &str {
        self.row(run).cell(self.label_column)
    }

    fn texts_under(&self, column: usize) -> Vec<Cow<'_, str>> {
        (0..self.rows.len()).map(|run| self.row(run).text_of(column)).collect()
    }

    /// A column's name, or its number from 1.
    fn name(&self, column: usize) -> String {
        let name = self.headers.first().map(|names| &names[column]).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
    }

    /// A column as `--factor` takes it in a shell.
    fn spelled(&self, column: usize) -> String {
        let name = self.name(column);
        if escape(&name) == name { for_shell(&name) } else { (column + 1).to_string() }
    }

    /// The names of the columns, besides factors, ids and stages, that hold something in any of `runs`.
    pub(super) fn others_filled(&self, runs: impl Iterator<Item = usize>) -> Vec<String> {
        let is_label = self.ids.is_some() || self.rows.is_empty() || is_name(self.label(0));
        let mut is_open: Vec<bool> =
            (0..self.width).map(|column| column != self.label_column || !is_label).collect();
        let stages = self.stages.iter().map(|(column, _)| column);
        self.columns.iter().chain(stages).for_each(|&column| is_open[column] = false);
        let mut open: Vec<usize> = (0..self.width).filter(|&column| is_open[column]).collect();
        let mut filled = Vec::new();
        for run in runs {
            if open.is_empty() {
                break;
            }
            let row = self.row(run);
            filled.extend(open.extract_if(.., |&mut column| !is_missing(row.cell(column))));
        }
        filled.sort_unstable();
        filled.into_iter().map(|column| self.name(column)).collect()
    }

    fn row(&self, run: usize) -> Row<'_> {
        self.separator.row(&self.text, self.rows[run])
    }

    /// Takes time in step with `offset`, so it is only for errors.
    fn place(&self, offset: usize) -> Place {
        Place::START.after(&self.text[..offset])
    }
}

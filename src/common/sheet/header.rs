//! Finds the header of a table, and the rows of units under the header.

use std::cmp::Reverse;

use super::top::Top;
use super::{Expected, Header, Row, row_names};
use crate::common::text::words::{is_label_of_units, is_name, is_unit, may_be_unit};

/// A possible header that is found by splitting a line above the table's data in a different way
/// from the data. The line's comment mark may be dropped, or another separator used. For example,
/// `# x,y` above space-separated data gives the names `x` and `y`.
pub(super) struct Aside<'a> {
    pub row: Row<'a>,
    /// Whether this candidate row may be taken for the table's header even if it has none of the
    /// column names that the caller expects.
    pub is_likely: bool,
}

/// Finds a table's header row. Tries these in order:
///
/// 1. A row with the column names that the caller expects.
/// 2. The first row that looks like column names.
/// 3. A comment above the table.
/// 4. If the user says that there is a header, the first row with enough cells for the data.
pub(super) fn find<'a>(
    top: &Top<'a>,
    asides: &[Aside<'a>],
    expected: Expected,
) -> Option<Header<'a>> {
    let search = Search { top, asides, expected, model: top.model(), first_run: top.first_run() };
    let found = search.picked().or_else(|| search.looking_like_names());
    let found = found.or_else(|| search.commented()).or_else(|| search.demanded());
    found.map(|row| search.as_header(row))
}

/// Describes a table's header, including any rows of units under it, when the caller already knows
/// that `row` is the header row.
pub(super) fn at<'a>(top: &Top<'a>, row: &Row<'a>, expected: Expected) -> Header<'a> {
    let search = Search { top, asides: &[], expected, model: top.model(), first_run: None };
    search.as_header(row)
}

struct Search<'s, 'a> {
    top: &'s Top<'a>,
    asides: &'s [Aside<'a>],
    expected: Expected<'s>,
    model: Option<&'s Row<'a>>,
    first_run: Option<&'s Row<'a>>,
}

impl<'s, 'a> Search<'s, 'a> {
    /// Looks for a table's header among the rows that have the column names that the caller
    /// expects. If there are several, prefers a row that is not a comment, then a row that fits the
    /// data's columns, then the row nearest to the data.
    fn picked(&self) -> Option<&'s Row<'a>> {
        let picks = |row: &Row| (self.expected.pick)(&row.texts().collect::<Vec<_>>()).len();
        let rows = self.top.rows.iter().take_while(|row| self.is_above_runs(row));
        // A sentence may mention the names too. So a line that was read in another way counts only
        // if it fits the data's columns, or consists of just two expected names.
        let is_no_prose = |row: &&Row<'a>| self.fits(row) || row.width() == 2 && picks(row) == 2;
        let asides = self.asides.iter().map(|aside| &aside.row).filter(is_no_prose);
        let found = rows.chain(asides).filter(|row| picks(row) > 0);
        found.min_by_key(|row| (row.is_comment, !self.fits(row), Reverse(row.end())))
    }

    /// Returns the first row below any title lines as the table's header, provided that the row has
    /// a name over each column of numbers.
    fn looking_like_names(&self) -> Option<&'s Row<'a>> {
        let rows = &self.top.rows;
        if self.model.is_none() {
            // A table with no numbers holds only a header, and perhaps rows that cannot be read.
            let width = rows.last()?.width();
            let first = rows.iter().find(|row| row.width() == width)?;
            let are_names = first.cells().all(|cell| cell.is_empty() || is_name(cell));
            return (are_names || self.expected.header.is_some()).then_some(first);
        }
        let names = |row: &Row<'a>| names_the_numbers(self.top, &self.as_header(row).names());
        let is_header = |row: &&Row<'a>| {
            let is_fuller =
                |next: &Row<'a>| next.len() > row.len() && !next.has_number() && names(next);
            names(row) && !self.top.around(row)[1].first().is_some_and(is_fuller)
        };
        // The search skips only titles. If it skipped a row of data with a missing value, a later
        // row of words could be taken for the header.
        let is_title = |row: &Row| row.is_mostly_words() && self.is_above_runs(row);
        rows.iter().find(|row| is_header(row) || !is_title(row)).filter(is_header)
    }

    /// Finds a table's header in the last comment above its first row, which is where NumPy and
    /// Dakota write the column names.
    fn commented(&self) -> Option<&'s Row<'a>> {
        let likely = self.asides.iter().filter(|aside| aside.is_likely).map(|aside| &aside.row);
        let first = self.top.rows.first();
        let last = likely.clone().rfind(|row| first.is_none_or(|first| row.start < first.start))?;
        // The comment may lack a name for the first column, except in two cases. A comment with a
        // colon is probably prose. And a first row such as pandas' `0,1` may be the real header.
        let may_lack_one = !(last.text.contains(':') || first.is_some_and(Row::counts_columns));
        let readings = likely.filter(|row| row.end() == last.end() && row.width() > 0);
        let fitting = readings.filter(|row| self.fits(row) && (may_lack_one || self.lines_up(row)));
        fitting.min_by_key(|row| !self.lines_up(row))
    }

    /// The last resort in finding a table's header: if the user says that there is one, returns the
    /// first row that has at least as many cells as a row of data.
    fn demanded(&self) -> Option<&'s Row<'a>> {
        let width = self.expected.header.and(self.model)?.width();
        self.top.rows.iter().find(|row| row.width() >= width)
    }

    fn as_header(&self, row: &Row<'a>) -> Header<'a> {
        let [_, below] = self.top.around(row);
        let units = below.iter().take_while(|row| is_units(self.top, row)).cloned().collect();
        let row_names = row_names::under(row, below, self.expected);
        Header { row: row.clone(), row_names, units, lines_up: self.lines_up(row) }
    }

    fn is_above_runs(&self, row: &Row) -> bool {
        self.first_run.is_none_or(|run| row.start < run.start)
    }

    /// Whether `row`, a candidate for the header, has as many cells as a row of data. Empty cells
    /// at the end of the data row may be counted or not.
    fn lines_up(&self, row: &Row) -> bool {
        let matches =
            |run: &Row| (run.width()..=run.len()).contains(&row.width()) || run.len() == row.len();
        self.model.map_or(row.width() > 1, matches) || self.first_run.is_some_and(matches)
    }

    /// Whether `row` could be the table's header: it holds no number, and has a cell for every
    /// column of data, or for every column but the first.
    fn fits(&self, row: &Row<'a>) -> bool {
        !row.has_number() && (self.lines_up(row) || self.as_header(row).shift() > 0)
    }
}

/// Whether `names`, the cells of a possible header, give a name to each of the table's columns of
/// numbers.
///
/// pandas labels unnamed columns 0, 1, and so on. These labels count as names in two cases:
///
/// - They follow the empty cell above pandas' column of row labels, as in `,0,1`.
/// - There are at least two of them and real names follow, as in `0,1,yield`.
fn names_the_numbers(top: &Top, names: &[String]) -> bool {
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let over_index = name(0).is_empty() && top.model().is_some_and(|run| !run.cell(0).is_empty());
    let first = usize::from(over_index);
    let numbered =
        (0..names.len()).take_while(|index| name(first + index) == index.to_string()).count();
    let others = top.numeric.iter().filter(|&&column| column >= first + numbered);
    let named = others.clone().filter(|&&column| is_name(name(column))).count();
    let others = others.count();
    // A few real names may look like a missing value or a number, as `Na` and `100` do.
    let is_mostly_names = named > 1
        && 2 * named >= others
        && (0..named).all(|column| name(column).parse::<f64>().is_err());
    named == others && (over_index || named > 0 && numbered != 1) || is_mostly_names
}

/// Whether `row`, which lies under a table's header, gives the columns' units of measure and is not
/// data. Some of its cells may be empty.
///
/// If the table's first column holds text, the row's first cell may show that the row is data. A
/// first cell with a digit, such as `run1`, always does. Other text, such as `control`, does unless
/// the row has a recognised unit such as `kg`. A label such as `units` does not.
fn is_units(top: &Top, row: &Row) -> bool {
    let filled = (0..row.len()).filter(|&column| !row.cell(column).is_empty());
    let (units, labels): (Vec<usize>, Vec<usize>) = filled
        .partition(|column| top.numeric.is_empty() || top.numeric.binary_search(column).is_ok());
    let units = units.iter().map(|&column| row.cell(column));
    let is_unlabelled =
        !top.numeric.is_empty() && (labels.first() != Some(&0) || is_label_of_units(row.cell(0)));
    let is_id = labels.first() == Some(&0) && row.cell(0).contains(|c: char| c.is_ascii_digit());
    !is_id
        && units.clone().all(may_be_unit)
        && units.clone().any(|unit| is_unlabelled || is_unit(unit))
}

//! Works out the layout of a table of rooks: which of its columns hold their coordinates, and where
//! its data starts.

use super::Options;
use super::names::{ambiguity, axis_mentioned, candidates};
use crate::Axis;
use crate::common::sheet::{self, Expected, Header, Row, RowNames, Separator, Top};
use crate::common::text::error::{Advice, Place, Result};

#[derive(Clone, Debug)]
pub(super) struct RookColumns {
    pub separator: Separator,
    /// The number of bytes before the first row of data.
    pub preamble: usize,
    /// The indexes of the two table columns that hold a rook's row and its column.
    pub columns: [usize; 2],
    /// The fewest cells that a row of the table may have. A shorter row has lost a cell, so its
    /// other cells may be in the wrong columns.
    pub min_width: usize,
    pub max_width: usize,
    /// What the table's other columns, which are not coordinates, may hold. Unless they may hold
    /// anything, an unexpected number in one of them is an error, so that it is not silently
    /// ignored.
    pub others: Others,
    pub has_header: bool,
    /// The number of the first line on which a rook is commented out.
    pub first_commented: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Others {
    Anything,
    Names,
    /// The table has an index column just before the two columns of coordinates. The value is the
    /// index of the first row, 0 or 1.
    Index(i64),
}

/// Splits `sample`, the start of a table of rooks, into rows, and finds its separator and header.
/// Unless the user said that there is a header, a row counts as the header only if it has names
/// that a table of rooks is known to use.
fn open(sample: &str, Options { header, row_names, .. }: Options) -> (Separator, Top<'_>) {
    let pick = |names: &[String]| candidates(names).map(|named| named.concat()).unwrap_or_default();
    let (separator, mut top) =
        sheet::open(sample, Expected { header, row_names, numbers: 2, pick: &pick });
    // A row of words without known names is no header: it may be a rook with a typing error.
    let is_known = |names: &[String]| !pick(names).is_empty() || names == ["", "0", "1"];
    top.header.take_if(|found| header.is_none() && !is_known(&found.names()));
    (separator, top)
}

/// Whether `sample`, the start of an input, has a table header with names for a rook's row and
/// column, such as `row,col`. A header in a comment does not count.
pub(super) fn is_headed(sample: &str, options: Options) -> bool {
    let (_, top) = open(sample, Options { header: None, ..options });
    // A `#` alone in the first cell is the name of a column of ids, so that row is no comment.
    let header =
        top.header.filter(|header| !header.row.is_comment || header.row.cell(0).is_empty());
    header.is_some_and(|header| candidates(&header.names()).is_some())
}

impl RookColumns {
    /// Works out the layout of a table of rooks from `sample`, its first part. `start` is the line
    /// and column at which `sample` starts in the input.
    pub(super) fn of(
        sample: &str,
        start: Place,
        options: Options,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let (separator, top) = open(sample, options);
        let mut layout =
            Self::of_top(&top, separator, |row| start.after(&sample[..row.start]), notes)?;
        // A comment above the first rook may be a commented-out rook, unless the comment is also
        // above the header.
        let below = top.header.as_ref().map_or(0, |header| header.row.end());
        for row in separator.rows(&sample[..layout.preamble], below.min(layout.preamble)) {
            let place = || start.after(&sample[..row.start]);
            if row.check_comment(&layout.columns, place)? && layout.first_commented.is_none() {
                layout.first_commented = Some(place().line);
            }
        }
        // Pairs that are typed by hand mix tabs with spaces.
        let is_tabbed = separator == Separator::Char('\t')
            && layout.max_width == 2
            && !sample[layout.preamble..].contains(',');
        Ok(if is_tabbed { Self { separator: Separator::Spaces, ..layout } } else { layout })
    }

    fn of_top(
        top: &Top,
        separator: Separator,
        place: impl Fn(&Row) -> Place,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let Some(header) = &top.header else {
            let preamble = top.rows.first().map_or(0, |row| row.start);
            return Ok(Self::by_position(&top.rows, separator, preamble, None));
        };
        let names = header.names();
        let named = candidates(&names);
        // If the names do not identify the rooks' columns, the last row of words above the numbers
        // serves as the header.
        let row = header.units.last().filter(|_| named.is_none()).unwrap_or(&header.row);
        let [above, below] = top.around(row);
        let lines_up = !row.is_comment || header.lines_up || header.row_names == RowNames::Marked;
        let layout = match &named {
            Some([rows, cols]) if lines_up => {
                header.check(|| place(row), notes)?;
                Self::by_name(below, separator, header, [rows[0], cols[0]])
            }
            _ => Self::by_position(below, separator, row.end(), Some((header, row))),
        };
        if let Some((column, cause)) = named.and_then(|named| ambiguity(&names, &named)) {
            return Err(row.place_of(column - header.shift(), place(row)).error(cause));
        }
        let is_rook = |row: &&Row| layout.columns.iter().all(|&at| row.numeral(at).is_some());
        match above.iter().find(is_rook) {
            Some(rook) => Err(place(rook)
                .error("this looks like a rook, but it is above the header")
                .advise([Advice::plain("if it is a title, put `#` before it")])),
            None => Ok(layout),
        }
    }

    fn by_name(data: &[Row], separator: Separator, header: &Header, columns: [usize; 2]) -> Self {
        let last_number = data.first().and_then(|first| first.numbers().last()).unwrap_or(0);
        let max_width = header.row.len() + header.shift();
        let min_width = (last_number.max(columns[0]).max(columns[1]) + 1).min(max_width);
        let preamble = header.row.end();
        let others = Others::Anything;
        Self {
            separator,
            preamble,
            columns,
            min_width,
            max_width,
            others,
            has_header: true,
            first_commented: None,
        }
    }

    /// Finds the table columns that hold the rooks' coordinates when no header names them: they are
    /// the two adjacent columns of numbers, after an index column if there is one.
    fn by_position(
        data: &[Row],
        separator: Separator,
        preamble: usize,
        header: Option<(&Header, &Row)>,
    ) -> Self {
        let data: Vec<&Row> = data.iter().filter(|row| row.numbers().count() > 1).take(2).collect();
        let numbers: Vec<usize> = data.iter().take(1).flat_map(|row| row.numbers()).collect();
        let counter = |column| data.iter().map(move |row| row.numeral(column)?.whole().ok());
        let is_over_index = |(header, row): (&Header, &Row)| {
            row.cell(0).is_empty() || header.row_names == RowNames::Marked
        };
        let (mut columns, others) = match numbers[..] {
            [row, col] if col == row + 1 => ([row, col], Others::Names),
            [0, 1, 2] if header.is_some_and(is_over_index) => ([1, 2], Others::Anything),
            [index, row, col] if col == index + 2 => {
                let from = (0..=1).find(|&from| counter(index).eq([Some(from), Some(from + 1)]));
                from.map_or(([index, row], Others::Names), |from| ([row, col], Others::Index(from)))
            }
            _ => ([0, 1], Others::Names),
        };
        let min_width = columns[1] + 1;
        if let Some((header, row)) = header {
            let names = if row.width() == 2 {
                [0, 1]
            } else {
                columns.map(|at| at.saturating_sub(header.shift()))
            };
            let [first, second] = names.map(|column| axis_mentioned(row.cell(column)));
            if first != second && (first == Some(Axis::Column) || second == Some(Axis::Row)) {
                columns.reverse();
            }
        }
        let max_width = data.first().map_or(0, |row| row.width()).max(min_width);
        let has_header = header.is_some();
        Self {
            separator,
            preamble,
            columns,
            min_width,
            max_width,
            others,
            has_header,
            first_commented: None,
        }
    }
}

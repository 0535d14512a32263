//! Which columns of a table hold the rooks, and where its data starts.

use super::header::{self, Header};
use super::names::{ambiguity, axis_mentioned};
use crate::Axis;
use crate::sheet::row::{Row, Separator, rows};
use crate::text::error::{Advice, Place, Result};

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub separator: Separator,
    /// The bytes before the first row of data.
    pub preamble: usize,
    /// The columns that hold a rook's row and its column.
    pub columns: [usize; 2],
    /// A row with fewer cells has lost one, so the others may have shifted.
    pub min_width: usize,
    pub max_width: usize,
    /// What the other columns must hold, so that a stray number is not passed over.
    pub others: Others,
    pub has_header: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Others {
    Anything,
    Names,
    /// The column before the rooks counts the rows, from this number.
    Index(i64),
}

impl Layout {
    /// Works out the layout of the table that `sample` starts, which stands at `start`.
    pub(super) fn of(sample: &str, start: Place, has_header: Option<bool>) -> Result<Self> {
        let separator = data_separator(sample);
        let first_row = rows(sample, separator).next();
        let width = first_row.as_ref().map_or(0, |(_, row)| row.width());
        // Prose in a comment may mention a row and a column, but it does not line up with the data.
        let lines_up =
            |header: &Header| !header.in_comment || [2, width].contains(&header.row.width());
        let found = match has_header {
            Some(false) => None,
            _ => header::named(sample)
                .filter(lines_up)
                .or_else(|| header::unnamed(sample, separator, has_header.is_some())),
        };
        let Some(mut header) = found else {
            let preamble = first_row.map_or(0, |(offset, _)| offset);
            return Ok(Self::by_position(sample, preamble, separator, None));
        };
        let preamble = header.offset + header.row.bytes();
        if header.in_comment || header.row.len() == 2 {
            header.separator = data_separator(&sample[preamble..]);
        }
        let layout = match &header.named {
            Some([rows, cols]) if !header.in_comment || header.row.width() == width => {
                Self::by_name(sample, preamble, &header, [rows[0], cols[0]])
            }
            _ => Self::by_position(sample, preamble, separator, Some(&header.row)),
        };
        layout.check_header(sample, start, &header)?;
        Ok(layout)
    }

    fn by_name(sample: &str, preamble: usize, header: &Header, columns: [usize; 2]) -> Self {
        let first = rows(&sample[preamble..], header.separator).next().map(|(_, row)| row);
        let shift =
            usize::from(first.as_ref().is_some_and(|first| header.row.lacks_first_name(first)));
        let columns = columns.map(|column| column + shift);
        let last_number = first.and_then(|first| first.numbers().last()).unwrap_or(0);
        let max_width = header.row.len() + shift;
        Self {
            separator: header.separator,
            preamble,
            columns,
            min_width: (last_number.max(columns[0]).max(columns[1]) + 1).min(max_width),
            max_width,
            others: Others::Anything,
            has_header: true,
        }
    }

    /// Takes the two adjacent columns of numbers, after an index if there is one.
    fn by_position(
        sample: &str,
        preamble: usize,
        separator: Separator,
        header: Option<&Row>,
    ) -> Self {
        let data = rows(&sample[preamble..], separator).map(|(_, row)| row);
        let data: Vec<Row> = data.filter(|row| row.numbers().count() > 1).take(2).collect();
        let numbers: Vec<usize> = data.iter().take(1).flat_map(Row::numbers).collect();
        let counter = |column| data.iter().map(move |row| row.numeral(column)?.whole().ok());
        let is_over_index =
            |header: &Row| header.cell(0).is_empty() || header.lacks_first_name(&data[0]);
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
        if let Some(header) = header {
            let names = if header.width() == 2 { [0, 1] } else { columns };
            let [first, second] = names.map(|column| axis_mentioned(header.cell(column)));
            if first != second && (first == Some(Axis::Column) || second == Some(Axis::Row)) {
                columns.reverse();
            }
        }
        let max_width = data.first().map_or(0, Row::width).max(min_width);
        Self {
            separator,
            preamble,
            columns,
            min_width,
            max_width,
            others,
            has_header: header.is_some(),
        }
    }

    /// Refuses a header that names an axis twice, or that has a rook above it.
    fn check_header(&self, sample: &str, start: Place, header: &Header) -> Result<()> {
        let place = |offset: usize| start.after(&sample[..offset]);
        let names: Vec<&str> = header.row.cells().collect();
        if let Some((column, cause)) =
            header.named.as_ref().and_then(|named| ambiguity(&names, named))
        {
            return Err(header.row.place_of(column, place(header.offset)).error(cause));
        }
        let is_rook = |row: &Row| self.columns.iter().all(|&column| row.numeral(column).is_some());
        match rows(&sample[..header.offset], self.separator).find(|(_, row)| is_rook(row)) {
            Some((offset, _)) => Err(place(offset)
                .error("this looks like a rook, but it is above the header")
                .advise([Advice::plain("if it is a title, put `#` before it")])),
            None => Ok(()),
        }
    }
}

fn data_separator(sample: &str) -> Separator {
    let separator = Separator::of_pairs(sample);
    let is_pair = |(_, row): (usize, Row)| row.numbers().eq([0, 1]) && row.len() == 2;
    // Pairs that are typed by hand mix tabs with spaces.
    let mut data = rows(sample, separator).filter(|(_, row)| row.numbers().count() > 1);
    if separator == Separator::Char('\t')
        && data.next().is_some_and(is_pair)
        && !sample.contains(',')
    {
        Separator::Spaces
    } else {
        separator
    }
}

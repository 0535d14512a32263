//! Which columns of a table hold the rooks, and where its data starts.

use crate::Axis;
use crate::format::error::{Advice, Place, Result, quoted};
use crate::format::scan::{comment_text, lines, significant_lines, trim};
use crate::format::table::{Row, SAMPLE_ROWS, Separator};

/// Pairs of names for the row and the column. An earlier pair wins over a later one.
const NAMES: [[&[&str]; 2]; 5] = [
    [&["row", "rows"], &["col", "cols", "column", "columns"]],
    [&["r", "row"], &["c", "col", "column"]],
    [&["x"], &["y"]],
    [&["i"], &["j"]],
    [&["v1", "x1"], &["v2", "x2"]],
];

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
    /// What the columns that no header names must hold, so that a stray number is not passed over.
    pub unnamed: Unnamed,
    pub has_header: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unnamed {
    Anything,
    Names,
    /// The column before the rooks counts the rows, from this number.
    Index(i64),
}

/// The axis that a header or a key names.
pub(super) fn axis_named(name: &str) -> Option<Axis> {
    let name = plain(name);
    Axis::BOTH
        .into_iter()
        .find(|&axis| NAMES.iter().any(|pair| pair[axis as usize].contains(&name.as_str())))
}

/// `Row index (0-based)`, `rook_row` and `ROW` are all `row`.
fn plain(name: &str) -> String {
    const FILLERS: [&str; 9] =
        ["", "index", "idx", "number", "num", "no", "rook", "pos", "position"];
    let name = name.split(['(', '[']).next().unwrap_or(name).to_lowercase();
    let words = name.split([' ', '_', '-', '.', '\u{a0}']).filter(|word| !FILLERS.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

/// Whether `line` is Excel's `sep=;`.
pub(super) fn names_separator(line: &str) -> bool {
    let line = trim(line).trim_matches('"');
    line.starts_with("sep=") && line.len() <= "sep=;".len()
}

pub(super) fn has_named_header(sample: &str) -> bool {
    named_header(sample).is_some_and(|header| !header.in_comment)
}

struct Header<'a> {
    row: Row<'a>,
    separator: Separator,
    /// Where `row` starts in the sample.
    offset: usize,
    /// Its columns for the row and the column, if it names them.
    columns: Option<[usize; 2]>,
    in_comment: bool,
}

/// The last line above the numbers that names a row and a column. `savetxt` puts it in a comment.
fn named_header(sample: &str) -> Option<Header<'_>> {
    let is_data = |text| {
        let row = Row::split(text, Separator::best_for(text));
        row.numbers().count() == row.cells().filter(|cell| !cell.is_empty()).count().max(2)
    };
    let above = lines(sample).filter(|(_, line)| !trim(line).is_empty()).take(SAMPLE_ROWS);
    let candidates = above.take_while(|&(_, line)| !is_data(line)).filter_map(|(offset, line)| {
        let comment = comment_text(line).filter(|rest| !rest.starts_with([',', ';', '\t', '|']));
        let offset = offset + comment.map_or(0, |rest| line.len() - rest.len());
        Separator::ALL.into_iter().find_map(|separator| {
            let row = Row::split(&sample[offset..], separator);
            let columns = Some(named_columns(&row)?);
            Some(Header { row, separator, offset, columns, in_comment: comment.is_some() })
        })
    });
    candidates.max_by_key(|header| !header.in_comment)
}

fn named_columns(header: &Row) -> Option<[usize; 2]> {
    let names: Vec<String> = header.cells().map(plain).collect();
    let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
    NAMES.iter().find_map(|[rows, cols]| Some([find(rows)?, find(cols)?]))
}

/// The rows that are neither empty nor comments, with their offsets.
fn rows(
    sample: &str,
    mut offset: usize,
    separator: Separator,
) -> impl Iterator<Item = (usize, Row<'_>)> {
    let all = std::iter::from_fn(move || {
        let (start, row) = (offset, Row::split(&sample[offset..], separator));
        offset += row.bytes();
        (offset > start).then_some((start, row))
    });
    all.filter(|(_, row)| !row.is_filler() && !row.is_comment() && !names_separator(row.text))
        .take(SAMPLE_ROWS)
}

impl Layout {
    /// Works out the layout of the table that `sample` starts, which stands at `start`.
    pub(super) fn of(sample: &str, start: Place, header: Option<bool>) -> Result<Self> {
        let separator = data_separator(sample);
        let first_row = rows(sample, 0, separator).next();
        // Prose in a comment may mention a row and a column, but it does not line up with the data.
        let lines_up = |header: &Header| {
            !header.in_comment
                || first_row.as_ref().is_some_and(|(_, row)| row.width() == header.row.width())
        };
        let found = match header {
            Some(false) => None,
            _ => named_header(sample)
                .filter(lines_up)
                .or_else(|| unnamed_header(sample, separator, header.is_some())),
        };
        let Some(mut found) = found else {
            let preamble = first_row.map_or(0, |(offset, _)| offset);
            return Ok(Self::by_position(sample, preamble, separator, None));
        };
        let preamble = found.offset + found.row.bytes();
        if found.in_comment || found.row.width() == 2 && found.row.len() == 2 {
            found.separator = data_separator(&sample[preamble..]);
        }
        let layout = match found.columns {
            Some(columns) => Self::by_name(sample, preamble, &found, columns),
            None => Self::by_position(sample, preamble, separator, Some(&found.row)),
        };
        layout.check_header(sample, start, &found)?;
        Ok(layout)
    }

    fn by_name(sample: &str, preamble: usize, header: &Header, columns: [usize; 2]) -> Self {
        let first = rows(sample, preamble, header.separator).next().map(|(_, row)| row);
        let shift =
            usize::from(first.as_ref().is_some_and(|first| has_row_names(&header.row, first)));
        let columns = columns.map(|column| column + shift);
        let last_number = first.and_then(|first| first.numbers().last()).unwrap_or(0);
        let max_width = header.row.len() + shift;
        Self {
            separator: header.separator,
            preamble,
            columns,
            min_width: (last_number.max(columns[0]).max(columns[1]) + 1).min(max_width),
            max_width,
            unnamed: Unnamed::Anything,
            has_header: true,
        }
    }

    /// Takes the two adjacent columns of numbers, after an index if one counts the rows.
    fn by_position(
        sample: &str,
        preamble: usize,
        separator: Separator,
        header: Option<&Row>,
    ) -> Self {
        let mut data = rows(sample, preamble, separator)
            .map(|(_, row)| row)
            .filter(|row| row.numbers().count() > 1);
        let (first, second) = (data.next(), data.next());
        let index = |row: &Option<Row>, column| row.as_ref()?.numeral(column)?.whole().ok();
        let numbers: Vec<usize> = first.iter().flat_map(Row::numbers).collect();
        let (mut columns, unnamed) = match numbers[..] {
            [row, col] if col == row + 1 => ([row, col], Unnamed::Names),
            [0, 1, 2]
                if header.zip(first.as_ref()).is_some_and(|(header, first)| {
                    header.cell(0).is_empty() || has_row_names(header, first)
                }) =>
            {
                ([1, 2], Unnamed::Anything)
            }
            [counter, row, col] if col == counter + 2 => {
                match (index(&first, counter), index(&second, counter)) {
                    (Some(from @ (0 | 1)), Some(next)) if next == from + 1 => {
                        ([row, col], Unnamed::Index(from))
                    }
                    _ => ([counter, row], Unnamed::Names),
                }
            }
            _ => ([0, 1], Unnamed::Names),
        };
        let min_width = columns[1] + 1;
        let named = |column| header.and_then(|header| axis_named(header.cell(column)));
        if named(columns[0]) == Some(Axis::Column) || named(columns[1]) == Some(Axis::Row) {
            columns.reverse();
        }
        let max_width = first.map_or(0, |first| first.width()).max(min_width);
        Self {
            separator,
            preamble,
            columns,
            min_width,
            max_width,
            unnamed,
            has_header: header.is_some(),
        }
    }

    /// Refuses a header that names a column twice, or that has a rook above it.
    fn check_header(&self, sample: &str, start: Place, header: &Header) -> Result<()> {
        let place = |offset: usize| start.after(&sample[..offset]);
        let names: Vec<String> = header.row.cells().map(plain).collect();
        for column in header.columns.into_iter().flatten() {
            if let Some(twin) =
                (column + 1..names.len()).find(|&other| names[other] == names[column])
            {
                let cause = format!("the header has {} twice", quoted(&names[twin]));
                return Err(header.row.place_of(twin, place(header.offset)).error(cause));
            }
        }
        let mut titles = rows(&sample[..header.offset], 0, self.separator);
        match titles
            .find(|(_, row)| self.columns.iter().all(|&column| row.numeral(column).is_some()))
        {
            Some((offset, _)) => Err(place(offset)
                .error("this looks like a rook, but it is above the header")
                .advise([Advice::plain("if it is a title, put `#` before it")])),
            None => Ok(()),
        }
    }
}

/// The separator of the first line with two numbers, or else of the first line.
fn data_separator(sample: &str) -> Separator {
    let lines = significant_lines(sample).take(SAMPLE_ROWS);
    let split = lines
        .map(|line| (Separator::best_for(line), line))
        .map(|(by, line)| (by, Row::split(line, by)));
    let mut split = split.filter(|(_, row)| !row.is_filler());
    let chosen = split.clone().find(|(_, row)| row.numbers().count() > 1).or_else(|| split.next());
    match chosen {
        // Typed tables mix tabs with spaces.
        Some((Separator::Char('\t'), row))
            if Row::split(row.text, Separator::Spaces).numbers().eq([0, 1]) && row.len() == 2 =>
        {
            Separator::Spaces
        }
        Some((separator, _)) => separator,
        None => Separator::Spaces,
    }
}

/// A header whose names say nothing: the first row if the user says so, or pandas' `,0,1`.
fn unnamed_header(sample: &str, separator: Separator, demanded: bool) -> Option<Header<'_>> {
    let mut rows = rows(sample, 0, separator);
    let (offset, row) =
        if demanded { rows.find(|(_, row)| row.width() > 1)? } else { rows.next()? };
    let is_pandas = rows.next().is_some_and(|(_, next)| {
        let over_index =
            row.cell(0).is_empty() && row.counts_columns_from(1) && !next.cell(0).is_empty();
        over_index || row.counts_columns_from(0) && has_row_names(&row, &next)
    });
    (demanded || is_pandas).then_some(Header {
        row,
        separator,
        offset,
        columns: None,
        in_comment: false,
    })
}

/// Whether rows start with a name that has no header, as R writes and as R and pandas print.
fn has_row_names(header: &Row, first: &Row) -> bool {
    let printed = header.text.starts_with("  ") && !first.text.starts_with(' ');
    first.width() == header.len() + 1 && (printed || first.is_quoted(0) && header.is_quoted(0))
}

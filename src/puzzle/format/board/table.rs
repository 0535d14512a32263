//! Reads a table that has one rook in each row.

use super::columns::{Others, RookColumns};
use super::rooks::Rooks;
use super::{Options, fast_path};
use crate::common::sheet::summary::{self, Summaries, Summary};
use crate::common::sheet::{Row, Separator, commented_out};
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::limits::MAX_ROW_BYTES;
use crate::common::text::number::whole;
use crate::common::text::quote::quoted;
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::puzzle::format::coordinate::coordinate;
use crate::{Axis, Cell};

pub(super) fn read(
    source: &mut Source,
    options: Options,
    notes: &mut Vec<Advice>,
) -> Result<Rooks> {
    let start = source.place();
    let layout = RookColumns::of(source.sample()?, start, options, notes)?;
    source.advance(layout.preamble);
    let first = layout.separator.row(source.glimpse()?, 0);
    // pandas writes no comments, and seldom separates by spaces.
    let may_be_pandas = first.len() == 2
        && first.counts_columns()
        && (layout.preamble == 0 || layout.separator != Separator::Spaces);
    let may_be_count = first.width() == 1 && first.numeral(0).is_some();
    if !layout.has_header && options.header.is_none() && may_be_pandas {
        let text = "the first row, `0,1`, was read as a rook; if it is pandas' default header";
        notes.push(Advice::plain(text).with(Remedy::Header));
    }
    if let Others::Index(_) = layout.others {
        notes.push(Advice::plain(
            "the first column of numbers counts the rows, so it was read as an index",
        ));
    }
    let mut rows = Rows::new(layout);
    rows.read(source, usize::MAX).map_err(|error| {
        let may_be_header = !rows.layout.has_header && rows.rooks.cells.is_empty();
        let advice = if may_be_count {
            vec![Advice::plain("if this is the number of rooks").with(Remedy::Form("judge"))]
        } else {
            vec![
                Advice::plain("if this row is a header").with(Remedy::Header),
                Advice::plain("if it is the top of a drawn board").with(Remedy::Form("grid")),
                Advice::plain("if it is a title, put `#` before it"),
            ]
        };
        error.advise(advice.into_iter().filter(|_| may_be_header))
    })?;
    rows.finish(notes)
}

pub(super) struct Rows {
    pub layout: RookColumns,
    rooks: Rooks,
    /// Whether some coordinate in the table was written with no decimals. In such a table, `1.000`
    /// may mean one thousand.
    saw_integer: bool,
    maybe_thousands: Option<Place>,
    /// The table rows that were read as rooks but may be totals or means, since they have a label
    /// such as `Total`. Each entry holds the rook's index, the kind of summary that the label
    /// suggests, and the label.
    summaries: Vec<(usize, Summary, String)>,
    /// The line number of the first table row that was skipped because it holds only remarks: its
    /// first cell and both its coordinates are empty.
    first_remark: Option<u64>,
}

impl Rows {
    pub(super) fn new(layout: RookColumns) -> Self {
        Self {
            layout,
            rooks: Rooks::default(),
            saw_integer: false,
            maybe_thousands: None,
            summaries: Vec::new(),
            first_remark: None,
        }
    }

    /// Reads rooks from a table's rows to the end of the input, or until it has at least `enough`
    /// rooks.
    pub(super) fn read(&mut self, source: &mut Source, enough: usize) -> Result<()> {
        let RookColumns { columns: [row, col], max_width, others, .. } = self.layout;
        let indexed = max_width == 3 && row.min(col) == 1 && others == Others::Anything;
        let separator = match self.layout.separator {
            Separator::Char(separator) => separator as u8,
            Separator::Spaces if source.glimpse()?.contains('\t') => b'\t',
            Separator::Spaces => b' ',
        };
        let pattern = fast_path::Pattern { separator, indexed, swapped: row > col };
        while self.rooks.cells.len() < enough {
            if (max_width == 2 || indexed) && fast_path::lines(source, &mut self.rooks, pattern)? {
                self.saw_integer = true;
                continue;
            }
            let start = source.place();
            let row = self.layout.separator.row(source.ahead(MAX_ROW_BYTES + 2)?, 0);
            let bytes = row.end();
            let cell = self.rook_in(&row, start)?;
            if bytes == 0 {
                break;
            }
            source.advance(bytes);
            if let Some(cell) = cell {
                self.rooks.push(source, cell, start)?;
            }
        }
        Ok(())
    }

    /// Returns the rooks of a table after the checks that need every row: for a number that may
    /// have a thousands separator, and for a row that is the total or mean of the others.
    pub(super) fn finish(self, notes: &mut Vec<Advice>) -> Result<Rooks> {
        let Self { rooks, summaries, .. } = self;
        if let Some(place) = self.maybe_thousands.filter(|_| self.saw_integer) {
            let cause = "cannot tell whether this number has decimals or a thousands separator";
            return Err(place.error(cause).advise([Advice::plain("write it with neither")]));
        }
        notes.extend(self.layout.first_commented.map(commented_out));
        let passed_over =
            |line| format!("rows with no name, row or column were passed over, from line {line}");
        notes.extend(self.first_remark.map(passed_over).map(Advice::plain));
        let Some((.., first_label)) = summaries.first() else { return Ok(rooks) };
        for &(rook, kind, _) in summary::worth_testing(&summaries) {
            let (scope, rounding) = summary::scope(rook, rooks.cells.len());
            let line = |rook: usize, axis| f64::from(rooks.cells[rook].line(axis));
            let agrees = |axis| {
                let others = Summaries::of(scope.clone().map(|other| line(other, axis)));
                others.agree(kind, line(rook, axis), rounding.min(0.5))
            };
            if kind.holds(Axis::BOTH.into_iter().map(agrees), rook + 1 == rooks.cells.len()) {
                return Err(summary::refusal(rooks.places.of(rook), "sums up the others"));
            }
        }
        notes.push(summary::read_as_data(first_label));
        Ok(rooks)
    }

    fn rook_in(&mut self, row: &Row, start: Place) -> Result<Option<Cell>> {
        row.check(MAX_ROW_BYTES, self.rooks.cells.len(), || start)?;
        if row.check_comment(&self.layout.columns, || start)? {
            self.layout.first_commented.get_or_insert(start.line);
        }
        if !row.is_content() {
            return Ok(None);
        }
        let [row_column, col_column] = self.layout.columns;
        // A spreadsheet formula that was filled down too far leaves rows with a remark, but with no
        // name and no rook.
        if self.layout.has_header
            && row_column.min(col_column) > 0
            && [0, row_column, col_column].iter().all(|&at| row.cell(at).is_empty())
            && !row.has_number()
        {
            self.first_remark.get_or_insert(start.line);
            return Ok(None);
        }
        // Only totals and means are suspected. A row labelled `Max` may well be a real rook that
        // stands in the board's last row and column.
        let label = row.cell(row.label_column());
        if let Some(kind @ (Summary::Total | Summary::Mean)) = Summary::labelled(label) {
            self.summaries.push((self.rooks.cells.len(), kind, label.to_owned()));
        }
        let cell =
            Cell::new(self.number(row, row_column, start)?, self.number(row, col_column, start)?);
        self.check_other_cells(row, start)?;
        Ok(Some(cell))
    }

    fn number(&mut self, row: &Row, column: usize, start: Place) -> Result<u32> {
        let text = row.cell(column);
        let place = || row.place_of(column, start);
        if column >= row.len() {
            return Err(self.wrong_width(row, place()));
        } else if text.is_empty() {
            return Err(place().error("this cell is empty, but a rook needs a row and a column"));
        }
        let value = coordinate(text).map_err(|flaw| flaw.at(place(), text))?;
        match text.split_once(['.', ',']) {
            None => self.saw_integer = true,
            Some((_, "000")) if (1..1000).contains(&value) => {
                self.maybe_thousands.get_or_insert_with(place);
            }
            Some(_) => {}
        }
        Ok(value)
    }

    fn check_other_cells(&self, row: &Row, start: Place) -> Result<()> {
        let RookColumns { columns, min_width, max_width, others, .. } = self.layout;
        if row.len() < min_width || row.width() > max_width {
            return Err(self.wrong_width(row, row.place_of(max_width, start)));
        }
        let before = columns[0].min(columns[1]).checked_sub(1);
        let index = before.filter(|_| matches!(others, Others::Index(_)));
        if let (Others::Index(from), Some(column)) = (others, index)
            && whole(row.cell(column)).ok()
                != from.checked_add_unsigned(self.rooks.cells.len() as u64)
        {
            let cause = "this row has three numbers, and the first does not count the rows";
            return Err(row.place_of(column, start).error(cause).advise([name_the_columns()]));
        }
        let is_stray = |&column: &usize| {
            !columns.contains(&column) && Some(column) != index && row.numeral(column).is_some()
        };
        let stray = (0..row.len()).filter(|_| others != Others::Anything).find(is_stray);
        let Some(column) = stray else { return Ok(()) };
        let cause =
            format!("a rook has two numbers, but this row also has {}", quoted(row.cell(column)));
        Err(row.place_of(column, start).error(cause).advise([name_the_columns()]))
    }

    fn wrong_width(&self, row: &Row, place: Place) -> ReadError {
        let found = counted(row.len(), "cell");
        let expected = self.layout.max_width;
        place.error(match expected {
            2 => format!("a rook has two numbers, but this row has {found}"),
            _ => format!("this row has {found}, but the table has {expected} columns"),
        })
    }
}

fn name_the_columns() -> Advice {
    Advice::plain("a header can name the two columns to use: `row` and `col`")
}

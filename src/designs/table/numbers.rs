//! Parses the cells in a table's factor columns into values.

use super::marks::Evidence;
use super::text::Table;
use crate::common::sheet::{PlainRow, Row, Separator};
use crate::common::text::number::{Numeral, ungrouped};
use crate::common::text::{Advice, ReadError, Result, shortened};
use crate::common::wording::counted;
use crate::common::{memory, parallel};
use crate::designs::study::FactorColumn;

impl Table {
    /// Reads the factors' values. Returns the values, and the rounding of each, which is half a
    /// unit of its last digit. Also sets the table's decimal mark from what the values show.
    pub(super) fn read_values(&mut self, factors: &[FactorColumn]) -> Result<(Vec<f64>, Vec<f64>)> {
        let runs = self.starts.len();
        let width = factors.len();
        let mut values = memory::zeros(runs * width);
        let mut roundings = memory::zeros(runs * width);
        let piece = runs.div_ceil(parallel::threads()).max(1);
        let pieces = values.chunks_mut(piece * width).zip(roundings.chunks_mut(piece * width));
        let read =
            |(at, (values, roundings))| self.read_runs(at * piece, factors, values, roundings);
        let mut marks = self.doubts.marks.clone();
        for later in parallel::each(pieces.enumerate(), piece * width, read) {
            marks.merge(later?);
        }
        let given = self.dialect.given_mark();
        if let (None, Some(((run, factor), why))) = (given, marks.doubt(factors)) {
            return Err(self.refusal(run, &factors[factor], why).advise(Advice::on_marks()));
        }
        self.dialect.mark = given.or(marks.mark()).unwrap_or(self.dialect.mark);
        Ok((values, roundings))
    }

    /// Parses the factors' cells in consecutive runs, starting at run `first`. Fills `values` with
    /// the numbers, and `roundings` with half a unit of each number's last digit. Returns what the
    /// numbers show about the table's decimal mark.
    fn read_runs(
        &self,
        first: usize,
        factors: &[FactorColumn],
        values: &mut [f64],
        roundings: &mut [f64],
    ) -> Result<Evidence> {
        let given = self.dialect.given_mark();
        let mut marks = Evidence::default();
        let mut cells = Vec::new();
        let runs = values.chunks_mut(factors.len()).zip(roundings.chunks_mut(factors.len()));
        for (run, (values, roundings)) in (first..).zip(runs) {
            cells.clear();
            self.plain_row(run)
                .into_iter()
                .flat_map(PlainRow::cells)
                .for_each(|cell| cells.push(cell));
            let row = (cells.is_empty() || cells.len() > self.outline.width).then(|| self.row(run));
            if let Some(row) = &row {
                self.check_width(run, row, factors)?;
                cells.splice(.., row.cells());
            }
            for (factor, factor_column @ &FactorColumn { column, .. }) in factors.iter().enumerate()
            {
                let cell = cells.get(column).copied().unwrap_or_default();
                let text = || row.as_ref().map_or(cell.into(), |row| row.text_of(column));
                if let Some(value) = factor_column.label_value(text) {
                    values[factor] = value;
                    continue;
                }
                let plain = given.and_then(|mark| ungrouped(cell, mark.symbol()));
                let cell = plain.as_deref().unwrap_or(cell);
                let Some(numeral) = Numeral::parse(cell) else {
                    values[factor] = f64::NAN;
                    continue;
                };
                if given.is_some_and(|given| numeral.mark().is_some_and(|mark| mark != given)) {
                    let cause = "this number has another decimal mark than the one given";
                    return Err(self.refusal(run, factor_column, cause));
                }
                (values[factor], roundings[factor]) = (numeral.value(cell), numeral.rounding());
                marks.add((run, factor), numeral, values[factor]);
            }
        }
        Ok(marks)
    }

    fn refusal(
        &self,
        run: usize,
        &FactorColumn { column, .. }: &FactorColumn,
        cause: &str,
    ) -> ReadError {
        let name = shortened(&self.outline.name(column), 60);
        self.at_cell(
            ReadError::new(format!("row {}, column {name}: {cause}", run + 1)),
            run,
            column,
        )
    }

    /// Refuses a row with more cells than the table has columns. If spaces separate the cells, also
    /// refuses a row with too few, because a missing cell leaves no trace and shifts the later
    /// cells.
    pub(super) fn check_width(
        &self,
        run: usize,
        row: &Row,
        factors: &[FactorColumn],
    ) -> Result<()> {
        let width = self.outline.width;
        let cells = counted(row.len(), "cell");
        // An unquoted `1,250` splits into two cells and pushes the later cells to the right. If the
        // row's last cell is empty, the extra cell would otherwise go unnoticed.
        let is_split = |&FactorColumn { column, .. }: &_| {
            ungrouped(&[row.cell(column), row.cell(column + 1)].join(","), '.').is_some()
        };
        let is_pushed = row.len() > width
            && self.dialect.separator == Separator::Char(',')
            && factors.iter().any(is_split)
            && [0, self.starts.len() - 1].iter().any(|&other| self.row(other).len() < row.len());
        let is_short = self.dialect.separator == Separator::Spaces && row.len() < width;
        if row.width() > width || is_pushed || is_short {
            let cause = format!("row {} has {cells}, but the table has {width} columns", run + 1);
            return Err(row.place_of(width, self.place(row.start)).error(cause));
        }
        Ok(())
    }
}

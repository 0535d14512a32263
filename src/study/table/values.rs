//! From the cells of a table's factors to their values.

use super::Table;
use super::select::name_the_factors;
use crate::latin::{self, Precision};
use crate::sheet::words::is_missing;
use crate::sheet::{Row, Separator};
use crate::text::error::{Advice, ReadError, Result};
use crate::text::number::Flaw;
use crate::text::quote::{quoted, shortened};
use crate::wording::{counted, number};

impl Table {
    pub(super) fn read_values(&mut self, notes: &mut Vec<Advice>) -> Result<()> {
        let count = self.rows.len() * self.columns.len();
        let (mut values, mut roundings) = (Vec::with_capacity(count), Vec::with_capacity(count));
        // The first value with a decimal point, and the first with a decimal comma.
        let (mut marked, mut may_be_thousands) = ([None; 2], false);
        for run in 0..self.rows.len() {
            let row = self.row(run);
            for (factor, &column) in self.columns.iter().enumerate() {
                let cell = row.cell(column);
                let numeral = row.numeral(column).ok_or_else(|| self.not_a_value(run, factor))?;
                values.push(numeral.value(cell));
                roundings.push((0.5 * 10_f64.powi(numeral.last_digit())).min(f64::MAX));
                if !numeral.fraction.is_empty() {
                    marked[usize::from(cell.contains(','))].get_or_insert((run, factor));
                    may_be_thousands |= numeral.fraction.len() == 3
                        && numeral.exponent == 0
                        && !matches!(numeral.integer, "" | "0");
                }
            }
            self.check_width(run, &row)?;
        }
        if let ([Some(point), Some(comma)], true) = (marked, may_be_thousands) {
            let (run, factor) = point.max(comma);
            let cause = "the table has both decimal points and decimal commas, so one may separate thousands";
            return Err(self.blame(run, factor, cause));
        }
        self.has_decimal_comma =
            marked[1].is_some() || marked[0].is_none() && self.has_decimal_comma;
        (self.values, self.roundings) = (values, roundings);
        self.check_bounds()?;
        let is_whole =
            |&factor: &usize| self.design().column(factor).all(|value| value.fract() == 0.0);
        for factor in (0..self.columns.len()).filter(|_| self.rows.len() > 1).filter(is_whole) {
            let name = &self.space.names()[factor];
            notes.push(Advice::plain(format!(
                "factor {name} holds only integers, but factors are continuous: new and moved values will not be whole"
            )));
        }
        Ok(())
    }

    /// Where spaces separate, a missing cell cannot be seen, and shifts those after it.
    fn check_width(&self, run: usize, row: &Row) -> Result<()> {
        let (width, cells) = (self.width, counted(row.len(), "cell"));
        if row.width() > width || self.separator == Separator::Spaces && row.len() < width {
            let cause = format!("row {} has {cells}, but the table has {width} columns", run + 1);
            return Err(row.place_of(width, self.place(row.start)).error(cause));
        }
        Ok(())
    }

    fn check_bounds(&self) -> Result<()> {
        let checked = self.space.design(&self.values, Precision::Printed(&self.roundings));
        let Err(latin::Error::OutOfBounds { run, factor, bounds, value }) = checked else {
            return checked.map(drop).map_err(ReadError::new);
        };
        if !value.is_finite() {
            return Err(self.not_a_value(run, factor));
        }
        let (cell, name) = (self.row(run).cell(self.columns[factor]), &self.space.names()[factor]);
        let reading =
            if cell.contains(',') { &format!(", read as {},", number(value)) } else { "" };
        let cause = format!("{}{reading} is outside the bounds {bounds}", quoted(cell));
        Err(self.blame(run, factor, &cause).advise([
            Advice::option("to give each factor its own bounds", "factor", format!("{name}=LO:HI")),
            Advice::option("if all have the same", "bounds", "LO:HI"),
        ]))
    }

    fn not_a_value(&self, run: usize, factor: usize) -> ReadError {
        let cause = match self.row(run).cell(self.columns[factor]) {
            "" => "the cell is empty".to_owned(),
            cell if is_missing(cell) || cell.parse::<f64>().is_ok() => {
                Flaw::Is("not a finite number").describe(cell)
            }
            cell => Flaw::NotANumber.describe(cell),
        };
        let header = (run == 0 && !self.has_header())
            .then(|| Advice::option("if this row is a header", "header", "yes"));
        self.blame(run, factor, &cause).advise([name_the_factors()]).advise(header)
    }

    fn blame(&self, run: usize, factor: usize, cause: &str) -> ReadError {
        let place = self.row(run).place_of(self.columns[factor], self.place(self.rows[run]));
        let name = shortened(&self.space.names()[factor], 60);
        place.error(format!("row {}, column {name}: {cause}", run + 1))
    }
}

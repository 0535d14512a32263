//! From the cells of a table's factors to their values.

use super::Table;
use super::select::name_the_factors;
use crate::latin::space::scale::Scale;
use crate::latin::{self, Counted, Design, Factor};
use crate::sheet::summary::{self, Summary};
use crate::sheet::words::is_missing;
use crate::sheet::{Row, Separator};
use crate::study::describe::labels;
use crate::study::factors::is_any_number;
use crate::study::history::{advice_on, label_value};
use crate::study::marks::{Evidence, Mark};
use crate::text::error::{Advice, ReadError, Result};
use crate::text::number::{Flaw, Numeral, is_number, ungrouped};
use crate::text::quote::{quoted, shortened};
use crate::wording::{counted, number};

impl Table {
    /// `earlier` has what each factor was before it was added, if it was.
    pub(super) fn read_values(
        &mut self,
        decimal: Option<Mark>,
        mut marks: Evidence,
        earlier: &[Option<&str>],
    ) -> Result<()> {
        let count = self.rows.len() * self.columns.len();
        let (mut values, mut roundings) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for run in 0..self.rows.len() {
            let row = self.row(run);
            self.check_width(run, &row)?;
            for (factor, &column) in self.columns.iter().enumerate() {
                if labels(&self.space.domains[factor]).is_some() {
                    values.push(self.label_value(run, factor, &row, earlier[factor])?);
                    roundings.push(0.0);
                    continue;
                }
                let plain = decimal.and_then(|mark| ungrouped(row.cell(column), mark.symbol()));
                let cell = plain.as_deref().unwrap_or(row.cell(column));
                let numeral = Numeral::parse(cell).ok_or_else(|| self.not_a_value(run, factor))?;
                if decimal
                    .is_some_and(|mark| !numeral.fraction.is_empty() && Mark::of(cell) != mark)
                {
                    return Err(self.blame(
                        run,
                        factor,
                        "this number has another decimal mark than the one given",
                    ));
                }
                let value = numeral.value(cell);
                marks.add((run, factor), cell, numeral, value);
                values.push(value);
                roundings.push(numeral.rounding());
            }
        }
        if let (None, Some(((run, factor), why))) = (decimal, marks.doubt(&self.space.domains)) {
            return Err(self.blame(run, factor, why).advise(Mark::advice()));
        }
        self.mark = decimal.or(marks.mark()).unwrap_or(self.mark);
        (self.values, self.roundings) = (values, roundings);
        Ok(())
    }

    fn label_value(&self, run: usize, factor: usize, row: &Row, was: Option<&str>) -> Result<f64> {
        let (domain, cell) = (&self.space.domains[factor], row.text_of(self.columns[factor]));
        if cell.is_empty() {
            return Err(self.blame(
                run,
                factor,
                &format!("an empty cell is not a value of {domain}"),
            ));
        }
        Ok(label_value(domain, &cell, was))
    }

    /// `may_keep` says whether the user could keep rows that are outside the bounds.
    pub(super) fn check_values(&self, may_keep: bool, notes: &mut Vec<Advice>) -> Result<()> {
        let (design, counted) = (self.design(), self.check_bounds(may_keep)?);
        for (factor, scale) in design.scales().enumerate().filter(|_| self.rows.len() > 1) {
            if matches!(scale, Scale::Line(_))
                && !is_any_number(&self.space.domains[factor])
                && counted.design().before(factor) == 0
                && design.column(factor).all(|value| value.fract() == 0.0)
            {
                let name = &self.space.names()[factor];
                notes.push(Advice::plain(format!(
                    "factor {name} holds only integers, but is continuous: new and moved values will not be whole, unless its bounds end in :int"
                )));
            }
        }
        Ok(())
    }

    /// Where spaces separate, a missing cell cannot be seen, and shifts those after it.
    pub(super) fn check_width(&self, run: usize, row: &Row) -> Result<()> {
        let (width, cells) = (self.width, counted(row.len(), "cell"));
        // A bare `1,250` pushes the cells after it along, which an empty last one would hide.
        let is_split = |&column: &usize| {
            ungrouped(&[row.cell(column), row.cell(column + 1)].join(","), '.').is_some()
        };
        let is_pushed = row.len() > width
            && self.separator == Separator::Char(',')
            && self.columns.iter().any(is_split)
            && [0, self.rows.len() - 1].iter().any(|&other| self.row(other).len() < row.len());
        if row.width() > width
            || is_pushed
            || self.separator == Separator::Spaces && row.len() < width
        {
            let cause = format!("row {} has {cells}, but the table has {width} columns", run + 1);
            return Err(row.place_of(width, self.place(row.start)).error(cause));
        }
        Ok(())
    }

    fn check_bounds(&self, may_keep: bool) -> Result<Counted<'_>> {
        let Design { values, precision, .. } = self.design();
        let keeping =
            || advice_on(&self.history, &self.space, values, precision).filter(|_| may_keep);
        match self.history.count(&self.space, values, precision) {
            Err(latin::Error::OutOfBounds { run, factor, bounds, value }) => {
                Err(self.out_of_bounds(run, factor, bounds, value, keeping()))
            }
            Err(latin::Error::NotAValue { run, factor, .. }) => {
                let cell = quoted(&self.row(run).text_of(self.columns[factor]));
                let cause = format!("{cell} is not a value of {}", self.space.domains[factor]);
                Err(self.blame(run, factor, &cause).advise(keeping()))
            }
            checked => checked.map_err(ReadError::new),
        }
    }

    fn out_of_bounds(
        &self,
        run: usize,
        factor: usize,
        bounds: Factor,
        value: f64,
        keeping: Option<Advice>,
    ) -> ReadError {
        if !value.is_finite() {
            return self.not_a_value(run, factor);
        }
        let (row, column) = (self.row(run), self.columns[factor]);
        let may_be_thousands = row.numeral(column).is_some_and(Numeral::may_be_thousands)
            && value < bounds.bounds()[0];
        let is_unclear = may_be_thousands || row.cell(column).contains(',');
        let reading = if is_unclear { &format!(", read as {},", number(value)) } else { "" };
        let cause = format!("{}{reading} is outside the bounds {bounds}", quoted(row.cell(column)));
        let own = format!("{}=LO:HI", self.spelled(column));
        let error = self.blame(run, factor, &cause).advise(keeping).advise([
            Advice::option("to give each factor its own bounds", "factor", own),
            Advice::option("if all have the same", "bounds", "LO:HI"),
        ]);
        error.advise(Mark::advice().into_iter().filter(|_| may_be_thousands))
    }

    fn not_a_value(&self, run: usize, factor: usize) -> ReadError {
        if Summary::labelled(self.label(run)).is_some() {
            return summary::refusal(
                self.place(self.rows[run]),
                "has the name of a summary and lacks a value",
            );
        }
        let cause = match self.row(run).cell(self.columns[factor]) {
            "" => "the cell is empty".to_owned(),
            cell if is_missing(cell) || cell.parse::<f64>().is_ok() => {
                Flaw::Is("not a finite number").describe(cell)
            }
            cell if is_number(cell) => {
                let cause = Flaw::Is("written with separators of thousands").describe(cell);
                return self.blame(run, factor, &cause).advise(Mark::advice());
            }
            cell => Flaw::NotANumber.describe(cell),
        };
        let header = (run == 0 && !self.has_header())
            .then(|| Advice::option("if this row is a header", "header", "yes"));
        let advice = if is_any_number(&self.space.domains[factor]) {
            Advice::plain("filter such rows out first, or name only the other columns as factors")
        } else {
            name_the_factors()
        };
        self.blame(run, factor, &cause).advise([advice]).advise(header)
    }

    fn blame(&self, run: usize, factor: usize, cause: &str) -> ReadError {
        let place = self.row(run).place_of(self.columns[factor], self.place(self.rows[run]));
        let name = shortened(&self.space.names()[factor], 60);
        place.error(format!("row {}, column {name}: {cause}", run + 1))
    }
}

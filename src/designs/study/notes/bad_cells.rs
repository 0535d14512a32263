//! Builds the error message for a cell that holds a value which its factor cannot take, with advice
//! on how to fix it.

use super::uncounted::{advice_to_keep, place_of_outside_rows};
use super::unnamed_changes::{one_value_at_first, was_advice};
use crate::common::text::number::{Flaw, Numeral, is_number};
use crate::common::text::words::is_missing;
use crate::common::text::{Advice, ReadError, Remedy, quoted, shortened};
use crate::common::wording::number;
use crate::designs::latin::{Counted, Domain, Error, History};
use crate::designs::study::columns::access::{Columns, FactorColumn, FactorValues};
use crate::designs::study::columns::cells::{labels, range_around};
use crate::designs::study::columns::roles::{Roles, name_the_factors};

pub(crate) struct BadCells<'a> {
    pub columns: &'a dyn Columns,
    pub roles: &'a Roles,
    pub values: &'a FactorValues,
    pub history: &'a History,
    /// Whether the message may suggest the options that declare an added factor or keep rows
    /// outside the bounds. Some commands lack those options.
    pub may_advise_changes: bool,
}

impl BadCells<'_> {
    pub(crate) fn refusal(&self, error: &Error) -> ReadError {
        // A cell that is not a number at all is reported ahead of one that is outside its bounds,
        // because it tells the user more.
        let history = self.history.clone().keep_outside(true);
        let kept = history.count(&self.roles.space, &self.values.values, self.values.precision());
        let error = kept.as_ref().err().unwrap_or(error);
        let (Error::OutOfBounds { run: row, factor, value, .. }
        | Error::NotAValue { run: row, factor, value }) = *error
        else {
            return ReadError::new(self.roles.space.explain(error));
        };
        let factor_column = &self.roles.factors[factor];
        let cell = self.columns.text(row, factor_column.column);
        let range = range_around(&factor_column.domain, value);
        let is_between_steps = range.is_some();
        let (cause, advice) = match error {
            _ if !value.is_finite() => self.no_value(row, factor_column, &cell),
            Error::OutOfBounds { bounds, .. } => self.out_of_bounds(factor, &cell, value, bounds),
            _ => {
                let why = if is_between_steps { ", since it lies between two steps" } else { "" };
                let remedy =
                    range.map(|range| Remedy::Kinds(vec![(self.roles.typed_name(factor), range)]));
                let advice = remedy.map(|remedy| {
                    Advice::plain("for that run to count, give a finer step or none; for none")
                        .with(remedy)
                });
                (
                    format!("{} is not a value of {}{why}", quoted(&cell), factor_column.domain),
                    Vec::from_iter(advice),
                )
            }
        };
        let number = self.columns.outline().row_number(row);
        let name = shortened(&self.roles.space.names()[factor], 60);
        let error = ReadError::new(format!("row {number}, column {name}: {cause}"));
        let added = self
            .added_factor(factor, row)
            .or_else(|| keeping_outside(self.roles, kept.as_ref().ok()?));
        let added = added.filter(|_| self.may_advise_changes);
        let error = if is_between_steps {
            error.advise(advice).advise(added)
        } else {
            error.advise(added).advise(advice)
        };
        self.columns.locate(error, row, factor_column.column)
    }

    /// Suggests that an invalid cell in `row` dates from before its factor was added to the study.
    /// The sign of this is that the column starts with a block of equal or empty cells, and `row`
    /// is in that block.
    fn added_factor(&self, factor: usize, row: usize) -> Option<Advice> {
        let column =
            Some(&self.roles.factors[factor]).filter(|factor| factor.was.is_none())?.column;
        let rows = one_value_at_first(self.columns, column).filter(|&rows| row < rows)?;
        Some(was_advice(self.columns, self.roles, &[factor], rows))
    }

    fn out_of_bounds(
        &self,
        factor: usize,
        cell: &str,
        value: f64,
        bounds: &Domain,
    ) -> (String, Vec<Advice>) {
        let may_be_thousands = self.values.roundings.is_some()
            && Numeral::parse(cell).is_some_and(Numeral::may_be_thousands)
            && value < bounds.bounds()[0];
        let is_unclear = may_be_thousands || cell.contains(',');
        let reading = if is_unclear { &format!(", read as {},", number(value)) } else { "" };
        let name = self.roles.typed_name(factor);
        let wider = if bounds.is_log() {
            Remedy::Kinds(vec![(name, "LO:HI:log".into())])
        } else {
            Remedy::Factor(Some(name))
        };
        let mut advice = vec![
            Advice::plain("to give each factor its own bounds").with(wider),
            Advice::plain("if all have the same").with(Remedy::Bounds),
        ];
        advice.extend(Advice::on_marks().into_iter().filter(|_| may_be_thousands));
        (format!("{}{reading} is outside the bounds {bounds}", quoted(cell)), advice)
    }

    fn no_value(&self, row: usize, factor: &FactorColumn, cell: &str) -> (String, Vec<Advice>) {
        let in_every_run = || {
            Advice::plain(
                "every run needs a value in every factor; if this factor applies only to some runs, give the others any value, or make two studies",
            )
        };
        let cause = match cell {
            "" if labels(&factor.domain).is_some() => {
                let cause = format!("an empty cell is not a value of {}", factor.domain);
                return (cause, vec![in_every_run()]);
            }
            // The user has named the factors already, so advice to name them would not help.
            "" if self.roles.are_named && !factor.is_unbounded => {
                return ("the cell is empty".to_owned(), vec![in_every_run()]);
            }
            "" => "the cell is empty".to_owned(),
            _ if is_missing(cell) || cell.parse::<f64>().is_ok() => {
                Flaw::Is("not a finite number").describe(cell)
            }
            _ if is_number(cell) => {
                let cause = Flaw::Is("written with separators of thousands").describe(cell);
                return (cause, Advice::on_marks().into());
            }
            _ => Flaw::NotANumber.describe(cell),
        };
        let mut advice = vec![if factor.is_unbounded {
            Advice::plain("filter such rows out first, or name only the other columns as factors")
        } else {
            name_the_factors()
        }];
        if row == 0 && self.columns.outline().headers.is_empty() {
            advice.push(Advice::plain("if this row is a header").with(Remedy::Header));
        }
        (cause, advice)
    }
}

/// Suggests the option that keeps rows with values outside the bounds in the table but leaves them
/// out of the design, unless the design would then have no runs.
fn keeping_outside(roles: &Roles, kept: &Counted) -> Option<Advice> {
    let outside = kept.outside().len();
    let place = place_of_outside_rows(roles, kept);
    (kept.design().runs() > 0).then(|| advice_to_keep(outside, kept, place))
}

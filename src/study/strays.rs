//! Says what is wrong with a cell that is no value of its factor, and what would mend it.

use super::cells::labels;
use super::columns::{Columns, FactorColumn, FactorValues};
use super::roles::{Roles, name_the_factors};
use crate::latin::{Counted, Domain, Error, History};
use crate::sheet::words::is_missing;
use crate::text::number::{Flaw, Numeral, is_number};
use crate::text::{Advice, ReadError, Remedy, quoted, shortened};
use crate::wording::{counted, number};

pub(super) struct Strays<'a> {
    pub columns: &'a dyn Columns,
    pub roles: &'a Roles,
    pub values: &'a FactorValues,
    /// `None` if every row must count.
    pub history: Option<&'a History>,
}

impl Strays<'_> {
    pub(super) fn refusal(&self, error: &Error) -> ReadError {
        // A cell that is no number at all says more than one that is outside its bounds.
        let history = self.history.cloned().unwrap_or_default().keep_outside(true);
        let kept = history.count(&self.roles.space, &self.values.values, self.values.precision());
        let error = kept.as_ref().err().unwrap_or(error);
        let (Error::OutOfBounds { run: row, factor, value, .. }
        | Error::NotAValue { run: row, factor, value }) = *error
        else {
            return ReadError::new(self.roles.space.explain(error));
        };
        let own = &self.roles.factors[factor];
        let cell = self.columns.text(row, own.column);
        let (cause, advice) = match error {
            _ if !value.is_finite() => self.no_value(row, own, &cell),
            Error::OutOfBounds { bounds, .. } => self.out_of_bounds(factor, &cell, value, bounds),
            _ => (format!("{} is not a value of {}", quoted(&cell), own.domain), Vec::new()),
        };
        let number = self.columns.outline().row_number(row);
        let name = shortened(&self.roles.space.names()[factor], 60);
        let error = ReadError::new(format!("row {number}, column {name}: {cause}"));
        let error =
            error.advise(self.history.and(kept.as_ref().ok()).map(keeping_outside)).advise(advice);
        self.columns.locate(error, row, own.column)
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
        let mut advice = vec![
            Advice::plain("to give each factor its own bounds")
                .with(Remedy::Factor(Some(self.roles.typed_name(factor)))),
            Advice::plain("if all have the same").with(Remedy::Bounds),
        ];
        advice.extend(Advice::on_marks().into_iter().filter(|_| may_be_thousands));
        (format!("{}{reading} is outside the bounds {bounds}", quoted(cell)), advice)
    }

    fn no_value(&self, row: usize, factor: &FactorColumn, cell: &str) -> (String, Vec<Advice>) {
        let cause = match cell {
            "" if labels(&factor.domain).is_some() => {
                return (format!("an empty cell is not a value of {}", factor.domain), Vec::new());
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

fn keeping_outside(kept: &Counted) -> Advice {
    let (outside, rows) = (kept.outside().len(), counted(kept.whole().runs(), "row"));
    let (verb, them) = if outside == 1 { ("is", "it") } else { ("are", "them") };
    let text =
        format!("{outside} of the {rows} {verb} outside the bounds; to keep {them} uncounted");
    Advice::plain(text).with(Remedy::KeepOutside)
}

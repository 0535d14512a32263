//! A table as the columns of a study: from the cells of its factors to their values.

use std::borrow::Cow;

use super::text::Table;
use crate::sheet::summary::{self, Summaries, Summary};
use crate::sheet::{Row, Separator, commented_out};
use crate::study::{Columns, FactorColumn, FactorValues, Ids, Outline};
use crate::text::number::{Numeral, ungrouped};
use crate::text::{Advice, Mark, Place, ReadError, Result, shortened};
use crate::wording::counted;

impl Columns for Table {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        self.row(row).text_of(column)
    }

    fn row_texts(&self, row: usize) -> Vec<Cow<'_, str>> {
        let row = self.row(row);
        (0..self.outline.width).map(|column| row.text_of(column)).collect()
    }

    fn values(
        &mut self,
        factors: &[FactorColumn],
        notes: &mut Vec<Advice>,
    ) -> Result<FactorValues> {
        let mut read = || {
            self.check_comments(factors, notes)?;
            let (values, roundings) = self.read_values(factors)?;
            self.check_summaries(factors, &values, &roundings, notes)?;
            Ok(FactorValues { values, roundings: Some(roundings), ..FactorValues::default() })
        };
        read().map_err(|error: ReadError| error.quoting(&self.text, Place::START))
    }

    fn locate(&self, error: ReadError, row: usize, column: usize) -> ReadError {
        let place = self.row(row).place_of(column, self.place(self.starts[row]));
        error.at(place).quoting(&self.text, Place::START)
    }
}

impl Table {
    fn check_comments(&self, factors: &[FactorColumn], notes: &mut Vec<Advice>) -> Result<()> {
        let used: Vec<usize> =
            factors.iter().filter(|own| own.was.is_none()).map(|own| own.column).collect();
        let mut first = None;
        for &start in &self.doubts.comments {
            let row = self.dialect.separator.row(&self.text, start);
            if row.check_comment(&used, || self.place(start))? {
                first.get_or_insert(start);
            }
        }
        notes.extend(first.map(|start| commented_out(self.place(start).line)));
        Ok(())
    }

    /// The values, and half a unit of each one's last digit. They settle the decimal mark.
    fn read_values(&mut self, factors: &[FactorColumn]) -> Result<(Vec<f64>, Vec<f64>)> {
        let (count, mut marks) = (self.starts.len() * factors.len(), self.doubts.marks.clone());
        let (mut values, mut roundings) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let given = Some(self.dialect.mark).filter(|_| self.dialect.is_mark_given);
        let refusal = |run: usize, factor: usize, cause: &str| {
            let column = factors[factor].column;
            let name = shortened(&self.outline.name(column), 60);
            let cause = format!("row {}, column {name}: {cause}", run + 1);
            self.locate(ReadError::new(cause), run, column)
        };
        for run in 0..self.starts.len() {
            let row = self.row(run);
            self.check_width(run, &row, factors)?;
            for (factor, own @ &FactorColumn { column, .. }) in factors.iter().enumerate() {
                let label = own.label_value(|| row.text_of(column));
                let plain = given.and_then(|mark| ungrouped(row.cell(column), mark.symbol()));
                let cell = plain.as_deref().unwrap_or(row.cell(column));
                let Some(numeral) = Numeral::parse(cell).filter(|_| label.is_none()) else {
                    values.push(label.unwrap_or(f64::NAN));
                    roundings.push(0.0);
                    continue;
                };
                if !numeral.fraction.is_empty() && given.is_some_and(|own| own != Mark::of(cell)) {
                    let cause = "this number has another decimal mark than the one given";
                    return Err(refusal(run, factor, cause));
                }
                let value = numeral.value(cell);
                marks.add((run, factor), cell, numeral, value);
                values.push(value);
                roundings.push(numeral.rounding());
            }
        }
        if let (None, Some(((run, factor), why))) = (given, marks.doubt(factors)) {
            return Err(refusal(run, factor, why).advise(Advice::on_marks()));
        }
        self.dialect.mark = given.or(marks.mark()).unwrap_or(self.dialect.mark);
        Ok((values, roundings))
    }

    /// Where spaces separate, a missing cell cannot be seen, and shifts those after it.
    fn check_width(&self, run: usize, row: &Row, factors: &[FactorColumn]) -> Result<()> {
        let (width, cells) = (self.outline.width, counted(row.len(), "cell"));
        // A bare `1,250` pushes the cells after it along, which an empty last one would hide.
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

    /// Refuses a row with a name such as `mean`, if its values are what that says.
    fn check_summaries(
        &self,
        factors: &[FactorColumn],
        values: &[f64],
        roundings: &[f64],
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let (labelled, runs, width) = (&self.doubts.summaries, self.starts.len(), factors.len());
        // A label such as `max` may be a factor's value.
        let is_value = factors.iter().any(|own| own.column == self.label_column());
        let Some(&(first, _)) = labelled.first().filter(|_| !is_value) else { return Ok(()) };
        let old = || (0..width).filter(|&factor| factors[factor].was.is_none());
        let value = |run: usize, factor: usize| values[run * width + factor];
        // Among runs with ids, a `min` and a `max` that enclose them all are other bounds.
        let enclose = || {
            let ends =
                [Summary::Least, Summary::Most].map(|end| labelled.iter().find(|own| own.1 == end));
            let [Some(&(low, _)), Some(&(high, _))] = ends else { return false };
            let labels = (0..runs).map(|run| self.row(run).cell(self.label_column()));
            (0..runs).all(|run| {
                old().all(|at| (value(low, at)..=value(high, at)).contains(&value(run, at)))
            }) && runs > labelled.len()
                && Ids::of(labels.filter(|label| Summary::labelled(label).is_none())).is_some()
        };
        for &(run, kind) in summary::worth_testing(labelled) {
            let (scope, most) = summary::scope(run, runs);
            let rounding = |factor: usize| roundings[run * width + factor];
            let agrees = |factor| {
                let others = Summaries::of(scope.clone().map(|other| value(other, factor)));
                others.agree(kind, value(run, factor), rounding(factor).min(most))
            };
            let is_bound = |factor: usize| {
                let bounds = Summaries::of(factors[factor].domain.bounds().into_iter());
                bounds.agree(kind, value(run, factor), rounding(factor))
            };
            let what = if old().any(|factor| !value(run, factor).is_finite()) {
                "has the name of a summary and lacks a value"
            } else if matches!(kind, Summary::Least | Summary::Most)
                && (old().all(is_bound) || enclose())
            {
                "holds bounds"
            } else if kind.holds(old().map(agrees), run + 1 == runs) {
                "sums up the others"
            } else {
                continue;
            };
            return Err(summary::refusal(self.place(self.starts[run]), what));
        }
        notes.push(summary::read_as_data(self.row(first).cell(self.label_column())));
        Ok(())
    }
}

//! Gives a study access to the cells and the factor values of a text table, and checks that no
//! comment or summary row is confused with a run.

use std::borrow::Cow;
use std::iter;

use super::text::Table;
use crate::common::sheet::commented_out;
use crate::common::sheet::summary::{self, Summaries, Summary};
use crate::common::text::number::Numeral;
use crate::common::text::{Advice, Place, ReadError, Result};
use crate::designs::study::{Columns, FactorColumn, FactorValues, Ids, Outline};

impl Columns for Table {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        match self.plain_row(row) {
            Some(plain) => plain.cells().nth(column).unwrap_or_default().into(),
            None => self.row(row).text_of(column),
        }
    }

    fn row_texts(&self, row: usize) -> Vec<Cow<'_, str>> {
        if let Some(plain) = self.plain_row(row) {
            let cells = plain.cells().chain(iter::repeat(""));
            return cells.take(self.outline.width).map(Cow::from).collect();
        }
        let row = self.row(row);
        (0..self.outline.width).map(|column| row.text_of(column)).collect()
    }

    fn number(&self, row: usize, column: usize) -> Option<f64> {
        let row = self.row(row);
        let is_unclear = |numeral: Numeral| {
            numeral.may_be_thousands() && numeral.mark() != Some(self.dialect.mark)
        };
        let is_clear = self.dialect.is_mark_given || !row.numeral(column).is_some_and(is_unclear);
        self.dialect.number_in(&row, column, true).filter(|_| is_clear)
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
        self.at_cell(error, row, column)
    }
}

impl Table {
    fn check_comments(&self, factors: &[FactorColumn], notes: &mut Vec<Advice>) -> Result<()> {
        let used: Vec<usize> = factors
            .iter()
            .filter(|factor| factor.was.is_none())
            .map(|factor| factor.column)
            .collect();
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

    /// Refuses a table that has a summary row among its runs. Only rows with a label such as `mean`
    /// or `max` are tested. Such a row is a summary if its values are that statistic of the other
    /// rows, if it lacks a value, or if it holds the factors' bounds. Otherwise it is read as a
    /// run, with a note.
    fn check_summaries(
        &self,
        factors: &[FactorColumn],
        values: &[f64],
        roundings: &[f64],
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let labelled = &self.doubts.summaries;
        let runs = self.starts.len();
        let width = factors.len();
        // A label such as `max` may be a factor's value.
        let is_value = factors.iter().any(|factor| factor.column == self.label_column());
        let Some(&(first, _)) = labelled.first().filter(|_| !is_value) else { return Ok(()) };
        let old = || (0..width).filter(|&factor| factors[factor].was.is_none());
        let value = |run: usize, factor: usize| values[run * width + factor];
        // If the runs have ids, then rows labelled `min` and `max` that enclose every run hold
        // bounds, even if those bounds differ from the factors' bounds.
        let enclose = || {
            let ends = [Summary::Least, Summary::Most]
                .map(|end| labelled.iter().find(|&&(_, kind)| kind == end));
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

//! Reads a study's results as numbers or categories, and tells in which runs an event happened.

use std::collections::BTreeSet;

use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::designs::factors::parse_event;
use crate::designs::latin::{Domain, Space};
use crate::designs::study::columns::cells::{is_blank, label_index};
use crate::designs::study::progress::states::is_amount;
use crate::designs::study::runs::Runs;

/// A column of words with at most this many different ones can be tested in an event.
const MAX_CATEGORIES: usize = 100;

/// The columns of results in which some run has a cell.
pub(super) struct Outcomes(Vec<OutcomeColumn>);

struct OutcomeColumn {
    name: String,
    /// The column's categories, if it holds words.
    categories: Option<Domain>,
    /// Each run's number or the index of its category, unless its cell is blank.
    values: Vec<Option<f64>>,
}

impl Outcomes {
    /// Reads every column of results. It is an error if none holds numbers, unless words will do.
    pub(super) fn read(runs: &Runs, will_words_do: bool, notes: &mut Vec<Advice>) -> Result<Self> {
        let mut columns = Vec::new();
        let mut refusals = Vec::new();
        for &column in &runs.roles.results {
            match OutcomeColumn::read(runs, column) {
                Ok(read) => columns.extend(read),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let outcomes = Self(columns);
        if outcomes.numbers().next().is_none() && (!will_words_do || !refusals.is_empty()) {
            return Err(refusals.into_iter().next().unwrap_or_else(|| no_results(runs)));
        }
        notes.extend(
            refusals
                .iter()
                .map(|refusal| Advice::warning(format!("{refusal}, so that column is left out"))),
        );
        Ok(outcomes)
    }

    /// The name and the values of each column of numbers.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (&String, &[Option<f64>])> {
        let numeric = self.0.iter().filter(|column| column.categories.is_none());
        numeric.map(|column| (&column.name, &column.values[..]))
    }

    /// For each run, 1 if `event` happened in it and 0 if not, unless it lacks a result that the
    /// event reads.
    pub(super) fn of_event(&self, runs: &Runs, event: &str) -> Result<Vec<Option<f64>>> {
        let width = runs.space.names().len();
        let factors = runs.space.names().iter().zip(runs.space.domains().iter().cloned());
        let results = self
            .0
            .iter()
            .map(|column| (&column.name, column.categories.clone().unwrap_or(Domain::UNIT)));
        let event = parse_event(event, &factors.chain(results).collect::<Space>())?;
        let read: Vec<usize> =
            event.factors.iter().filter_map(|index| index.checked_sub(width)).collect();

        let happened = |(run, factors): (usize, &[f64])| {
            let mut values = factors.to_vec();
            values.resize(width + self.0.len(), f64::NAN);
            for &result in &read {
                values[width + result] = self.0[result].values[run]?;
            }
            Some(f64::from(event.excess(&values) <= 0.0))
        };
        Ok(runs.design.values.chunks(width).enumerate().map(happened).collect())
    }
}

impl OutcomeColumn {
    /// Returns `None` if the column is blank, or has so many different words that it must hold
    /// remarks. It is an error if a column of numbers has a cell that is not one, since leaving
    /// that run out would bias the mean.
    fn read(runs: &Runs, column: usize) -> Result<Option<Self>> {
        let name = runs.columns.outline().name(column);
        let rows = (0..runs.design.runs()).map(|run| runs.index(run));
        let cell = |row: usize| runs.columns.text(row, column);
        let numbers: Vec<Option<f64>> =
            rows.clone().map(|row| runs.columns.number(row, column)).collect();
        let others = rows.clone().zip(&numbers).filter(|(_, number)| number.is_none());
        let others: Vec<usize> =
            others.map(|(row, _)| row).filter(|&row| !is_blank(&cell(row))).collect();
        let plain = numbers.iter().flatten().count();
        let amounts = others.iter().filter(|&&row| is_amount(&cell(row))).count();

        let Some(&first) = others.first() else {
            return Ok((plain > 0).then_some(Self { name, categories: None, values: numbers }));
        };
        if plain + amounts >= others.len() - amounts {
            let row = runs.row(first);
            return Err(ReadError::new(format!(
                "row {row}, column {name}: {} is not a plain number",
                quoted(&cell(first))
            )));
        }
        let words: BTreeSet<_> = rows.clone().map(cell).filter(|word| !is_blank(word)).collect();
        let categories =
            (words.len() <= MAX_CATEGORIES).then(|| Domain::categories(words).ok()).flatten();
        Ok(categories.map(|categories| {
            let values = rows.map(|row| label_index(&categories, &cell(row))).collect();
            Self { name, categories: Some(categories), values }
        }))
    }
}

fn no_results(runs: &Runs) -> ReadError {
    let advice = if runs.roles.are_named {
        Advice::plain("`next` gives the runs to make, and `fill` puts their results in")
    } else {
        Advice::plain("to say which columns are factors, so that the others are results")
            .with(Remedy::Factor(None))
    };
    ReadError::new("no run has a number for a result yet").advise([advice])
}

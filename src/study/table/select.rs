//! Which columns of a table are its factors, and which its ids.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Table;
use super::ids::Ids;
use crate::latin::{self, Domain, Factor, MAX_VALUES};
use crate::sheet::summary::Summary;
use crate::sheet::words::{is_id_name, is_missing, is_name};
use crate::study::describe::meanings;
use crate::study::factors::is_any_number;
use crate::study::{Selection, StageColumn};
use crate::text::error::{Advice, ReadError, Result};
use crate::text::number::is_number;
use crate::text::quote::{quoted, shortened};
use crate::wording::listed;

/// The columns under each name, in lower case.
fn by_name<'a>(
    headers: impl IntoIterator<Item = &'a [String]>,
) -> HashMap<String, Vec<(usize, &'a str)>> {
    let mut columns = HashMap::<_, Vec<_>>::new();
    for (column, name) in headers.into_iter().flat_map(|names| names.iter().enumerate()) {
        columns.entry(name.to_lowercase()).or_default().push((column, name.as_str()));
    }
    columns
}

/// The columns of the factors that `selection` names, if `names` has them all.
pub(super) fn picked(selection: &Selection, names: &[String]) -> Vec<usize> {
    let Selection::Named(named) = selection else { return Vec::new() };
    let (columns, words) = (by_name([names]), named.iter().filter(|(name, _)| is_name(name)));
    let found = words.map(|(name, _)| Some(columns.get(&name.to_lowercase())?[0].0));
    found.collect::<Option<_>>().unwrap_or_default()
}

pub(super) fn name_the_factors() -> Advice {
    Advice::option("to say which columns are factors", "factor", "NAME=LO:HI")
}

impl Table {
    pub(super) fn select(
        &mut self,
        selection: &Selection,
        numeric: Vec<usize>,
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        // A row such as `mean` says nothing of the others' ids.
        let labels = (0..self.rows.len()).map(|run| self.label(run));
        let mut labels = labels.filter(|label| Summary::labelled(label).is_none()).peekable();
        let may_be_id = labels.peek().is_some()
            || self.rows.is_empty() && is_id_name(&self.headers[0][self.label_column]);
        self.ids = Ids::of(labels).filter(|_| may_be_id);
        self.stages = self.stage_column();
        let (factors, how): (Vec<Domain>, _) = match selection {
            Selection::Named(named) => {
                self.columns = self.columns_named(named.iter().map(|(name, _)| name), notes)?;
                self.ids.take_if(|_| self.columns.contains(&self.label_column));
                self.stages.take_if(|(column, _)| self.columns.contains(column));
                let domain = |((_, domain), column): (&(_, Domain), &usize)| {
                    let holds_labels = is_any_number(domain) && !numeric.contains(column);
                    holds_labels
                        .then(|| self.categories_in(*column))
                        .flatten()
                        .unwrap_or(domain.clone())
                };
                (named.iter().zip(&self.columns).map(domain).collect(), "factors")
            }
            Selection::Numeric(factor) => {
                let factor = factor.clone().unwrap_or(Factor::UNIT.into());
                self.check_assumed_columns(&factor)?;
                // With no numbers to go by, every column with a name is taken for a factor.
                let is_named =
                    |&at: &usize| self.headers.first().is_none_or(|names| !names[at].is_empty());
                self.columns = if numeric.is_empty() {
                    (0..self.width).filter(is_named).collect()
                } else {
                    numeric
                };
                let is_factor = |&at: &usize| !self.holds_ids(at) && !self.holds_stages(at);
                self.columns = self.columns.iter().copied().filter(is_factor).collect();
                (vec![factor; self.columns.len()], "assumed factors")
            }
        };
        if self.holds_stages(self.label_column) {
            self.ids = None;
        }
        let (runs, width) = (self.rows.len(), factors.len());
        if width == 0 {
            let error = ReadError::new("the table has no column of numbers besides its ids");
            return Err(error.advise([name_the_factors()]));
        } else if runs.saturating_mul(width) > MAX_VALUES {
            return Err(ReadError::new(latin::Error::TooLarge { runs, factors: width }));
        }
        self.space = self.columns.iter().map(|&column| self.name(column)).zip(factors).collect();
        self.tell_of_factors(how, notes);
        Ok(())
    }

    pub(super) fn tell_of_factors(&self, how: &str, notes: &mut Vec<Advice>) {
        let factors = self.columns.iter().zip(&self.space.domains);
        let spelled = |(&column, each): (&usize, &Domain)| match self.spelled(column) {
            name if is_any_number(each) => name,
            name => format!("{name}={each}"),
        };
        let all: Vec<String> = factors.map(spelled).collect();
        let ids =
            self.ids.as_ref().map(|_| format!("; ids: column {}", self.name(self.label_column)));
        notes.push(Advice::plain(format!("{how}: {}{}", all.join(", "), ids.unwrap_or_default())));
        notes.extend(meanings(&self.space));
    }

    /// The labels that a column holds, unless they are all numbers.
    fn categories_in(&self, column: usize) -> Option<Domain> {
        let cells = (0..self.rows.len()).map(|run| self.row(run).text_of(column));
        let labels: BTreeSet<_> = cells.filter(|cell| !cell.is_empty()).collect();
        labels.iter().any(|label| !is_number(label)).then(|| Domain::categories(labels).ok())?
    }

    pub(super) fn column_named(&self, name: &str) -> Result<usize> {
        Ok(self.columns_named([&name.to_owned()].into_iter(), &mut Vec::new())?[0])
    }

    fn stage_column(&self) -> Option<(usize, StageColumn)> {
        let column = self.headers.first()?.iter().position(|name| StageColumn::is_named(name))?;
        let cells = (0..self.rows.len()).map(|run| self.row(run).cell(column));
        Some((column, StageColumn::of(cells)?))
    }

    pub(super) fn holds_stages(&self, column: usize) -> bool {
        self.stages.as_ref().is_some_and(|(own, _)| *own == column)
    }

    /// Past the first column, ids must be named as such and count up, as `run` does after an index.
    pub(super) fn holds_ids(&self, column: usize) -> bool {
        let cells = (0..self.rows.len()).map(|run| self.row(run).cell(column));
        let is_named = self.headers.first().is_some_and(|names| is_id_name(&names[column]));
        let count_up =
            || Ids::of(cells.filter(|cell| !is_missing(cell))).is_some_and(|ids| ids.are_evident);
        if column == self.label_column {
            self.ids.is_some()
        } else {
            is_named && self.rows.len() > 1 && count_up()
        }
    }

    /// Refuses a table whose columns of numbers may not be its factors.
    fn check_assumed_columns(&self, factor: &Domain) -> Result<()> {
        let names = self.headers.first();
        let [low, high] = factor.scale().bounds();
        let is_within = |run| self.label(run).parse().is_ok_and(|id| (low..=high).contains(&id));
        let cause = if names.is_some_and(|names| names.iter().any(|name| name == "...")) {
            "`...` shows that columns were left out when this was printed".to_owned()
        } else if self.ids.as_ref().is_some_and(|ids| !ids.are_evident)
            && !names.is_some_and(|names| is_id_name(&names[self.label_column]))
            && (0..self.rows.len()).all(is_within)
        {
            format!(
                "cannot tell whether column {} holds ids or a factor",
                shortened(&self.name(self.label_column), 60)
            )
        } else {
            return Ok(());
        };
        Err(ReadError::new(cause).advise([name_the_factors()]))
    }

    /// A name is a header in its own case, or else in any, or else a column's number from 1.
    fn columns_named<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
        notes: &mut Vec<Advice>,
    ) -> Result<Vec<usize>> {
        let headers =
            by_name(self.headers.iter().map(|names| &names[..names.len().min(self.width)]));
        let mut taken = HashSet::new();
        let column = |name: &String| {
            let mut found = headers.get(&name.to_lowercase()).cloned().unwrap_or_default();
            let is_exact = found.iter().any(|(_, header)| header == name);
            found.retain(|(_, header)| !is_exact || header == name);
            found.dedup_by_key(|&mut (column, _)| column);
            let (number, shown) = (name.parse::<usize>().ok(), quoted(name));
            let column = match (&found[..], number) {
                (&[(column, _)], _) => column,
                ([], Some(number)) if (1..=self.width).contains(&number) => number - 1,
                ([], _) => {
                    let all = listed((0..self.width).map(|column| self.name(column))).join(", ");
                    let mut labels = (0..self.rows.len().min(1000)).map(|run| self.label(run));
                    let advice = if labels.any(|label| label.eq_ignore_ascii_case(name))
                        && is_name(name)
                    {
                        format!(
                            "a row starts with {shown}, so the table looks transposed: each run needs a row"
                        )
                    } else {
                        format!("the columns are {all}")
                    };
                    let error = ReadError::new(format!("no column is named {shown}"));
                    return Err(error.advise([Advice::plain(advice)]));
                }
                _ => {
                    let advice =
                        Advice::plain("a factor can also be given by its column's number, from 1");
                    return Err(ReadError::new(format!("several columns are named {shown}"))
                        .advise([advice]));
                }
            };
            if number.is_some_and(|number| number != column + 1) {
                let text = format!(
                    "factor {name} is the column with that header, which is number {}",
                    column + 1
                );
                notes.push(Advice::plain(text));
            }
            let twice = || ReadError::new(format!("column {shown} is named as a factor twice"));
            taken.insert(column).then_some(column).ok_or_else(twice)
        };
        names.map(column).collect()
    }
}

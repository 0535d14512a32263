//! Which columns of a table are its factors, and which its ids.

use std::collections::{HashMap, HashSet};

use super::Table;
use super::ids::Ids;
use crate::latin::{self, Factor, MAX_VALUES};
use crate::sheet::words::{is_id_name, is_name};
use crate::study::Selection;
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::quoted;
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
        let may_be_id = !self.rows.is_empty() || is_id_name(&self.headers[0][0]);
        self.ids =
            Ids::of((0..self.rows.len()).map(|run| self.row(run).cell(0))).filter(|_| may_be_id);
        let (factors, how): (Vec<Factor>, _) = match selection {
            Selection::Named(named) => {
                self.columns = self.columns_named(named.iter().map(|(name, _)| name), notes)?;
                self.ids.take_if(|_| self.columns.contains(&0));
                (named.iter().map(|&(_, factor)| factor).collect(), "factors")
            }
            Selection::Numeric(factor) => {
                // With no numbers to go by, every column with a name is taken for a factor.
                let is_named =
                    |&at: &usize| self.headers.first().is_none_or(|names| !names[at].is_empty());
                self.columns = if numeric.is_empty() {
                    (0..self.width).filter(is_named).collect()
                } else {
                    numeric
                };
                self.columns.retain(|&column| column > 0 || self.ids.is_none());
                (vec![factor.unwrap_or(Factor::UNIT); self.columns.len()], "assumed factors")
            }
        };
        let (runs, width) = (self.rows.len(), factors.len());
        if width == 0 {
            let error = ReadError::new("the table has no column of numbers besides its ids");
            return Err(error.advise([name_the_factors()]));
        } else if runs.saturating_mul(width) > MAX_VALUES {
            return Err(ReadError::new(latin::Error::TooLarge { runs, factors: width }));
        }
        let named = self.columns.iter().map(|&column| self.name(column)).zip(factors);
        let all: Vec<String> = named.clone().map(|(name, each)| format!("{name}={each}")).collect();
        let ids =
            self.ids.as_ref().map_or(String::new(), |_| format!("; ids: column {}", self.name(0)));
        notes.push(Advice::plain(format!("{how}: {}{ids}", all.join(", "))));
        self.space = named.collect();
        Ok(())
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
                    let advice = Advice::plain(format!("the columns are {all}"));
                    return Err(
                        ReadError::new(format!("no column is named {shown}")).advise([advice])
                    );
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

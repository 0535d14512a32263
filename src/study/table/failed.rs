//! Which rows of a table a user calls failed: by their ids, or by a cell.

use super::Table;
use crate::study::cells::{is_same, rows_with};
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::{for_shell, quoted};
use crate::wording::listed;

impl Table {
    /// The column that `COLUMN=VALUE` names, and that value. A name may hold an `=` too.
    pub(super) fn condition<'a>(&self, text: &'a str) -> Option<Result<(usize, &'a str)>> {
        let cuts = text.match_indices('=').map(|(at, _)| (text[..at].trim(), &text[at + 1..]));
        let found = |(name, value)| Ok((self.column_named(name)?, value));
        cuts.map(found).reduce(Result::or)
    }

    /// `text` is such as `7,23` or `status=FAILED`.
    pub(super) fn failed_rows(&self, text: &str, notes: &mut Vec<Advice>) -> Result<Vec<usize>> {
        let Some(condition) = self.condition(text) else {
            let ids = text.split(',').map(str::trim).filter(|id| !id.is_empty());
            return ids.map(|id| self.row_with_id(id)).collect();
        };
        let (column, value) = condition?;
        let mut rows = self.rows_with(column, value);
        if rows.is_empty() {
            rows = value.split(',').flat_map(|value| self.rows_with(column, value)).collect();
        }
        if rows.is_empty() {
            let mut held: Vec<&str> =
                (0..self.rows.len()).map(|at| self.row(at).cell(column)).collect();
            held.sort_unstable();
            held.dedup();
            held.retain(|cell| !cell.is_empty());
            let held = if held.is_empty() {
                "nothing".into()
            } else {
                listed(held.into_iter().map(quoted)).join(", ")
            };
            let (name, value) = (self.name(column), quoted(value));
            notes.push(Advice::warning(format!(
                "no row has {value} under {name}, which holds {held}"
            )));
        }
        Ok(rows)
    }

    fn rows_with(&self, column: usize, value: &str) -> Vec<usize> {
        rows_with(&self.texts_under(column), &[value]).concat()
    }

    /// The first column holds the ids, or else a row goes by its name there, or by its number.
    fn row_with_id(&self, id: &str) -> Result<usize> {
        let first_with =
            |column| (0..self.rows.len()).find(|&at| is_same(self.row(at).cell(column), id));
        let by_number =
            || id.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.rows.len());
        let is_name =
            id.parse::<f64>().is_err() && self.rows_with(self.label_column, id).len() == 1;
        let row =
            if self.ids.is_some() || is_name { first_with(self.label_column) } else { by_number() };
        // After an index that counts from 0, `run` may be what the user goes by.
        if let Some(other) = (self.label_column + 1..self.width)
            .find(|&at| self.holds_ids(at) && first_with(at).is_some_and(|own| Some(own) != row))
        {
            let cause = format!(
                "cannot tell which row {} is, by column {} or not",
                quoted(id),
                self.name(other)
            );
            let named = for_shell(&format!("{}={id}", self.name(other)));
            return Err(ReadError::new(cause).advise([Advice::option(
                "to go by it",
                "failed",
                named,
            )]));
        }
        row.ok_or_else(|| {
            let known = match self.rows.first().and_then(|_| self.id(0)) {
                Some(first) => {
                    let column = self.name(self.label_column);
                    format!("the ids are in column {column}, such as {}", quoted(first))
                }
                None => {
                    format!("the table has no ids, so its {} rows count from 1", self.rows.len())
                }
            };
            let by_cell = Advice::option("to go by a column", "failed", "status=FAILED");
            ReadError::new(format!("no row is {}", quoted(id)))
                .advise([Advice::plain(known), by_cell])
        })
    }
}

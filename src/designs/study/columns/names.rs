//! Finds columns and factors by name. An exact match comes first, and otherwise case is ignored.

use std::collections::HashMap;

use super::access::{Columns, Outline, cells_under};
use crate::common::text::words::is_name;
use crate::common::text::{Advice, ReadError, Result, quoted};
use crate::common::wording::listed;

/// An index for looking up columns or factors by name. It maps each name, in lower case, to the
/// positions that have it, each with its exact spelling.
pub(crate) struct NameIndex<'a>(HashMap<String, Vec<(usize, &'a str)>>);

impl<'a> NameIndex<'a> {
    /// Indexes several `lists` of names for the same positions, such as the rows of a header.
    pub(crate) fn new(lists: impl IntoIterator<Item = &'a [String]>) -> Self {
        let mut positions = HashMap::<_, Vec<_>>::new();
        for (at, name) in lists.into_iter().flat_map(|names| names.iter().enumerate()) {
            positions.entry(name.trim().to_lowercase()).or_default().push((at, name.as_str()));
        }
        Self(positions)
    }

    pub(crate) fn of_columns(columns: &'a dyn Columns) -> Self {
        let outline = columns.outline();
        let lists = outline.headers.iter().chain([&outline.given_names]);
        Self::new(lists.map(|names| &names[..names.len().min(outline.width)]))
    }

    pub(crate) fn find(&self, name: &str) -> Vec<usize> {
        let mut found = self.0.get(&name.trim().to_lowercase()).cloned().unwrap_or_default();
        let is_exact = found.iter().any(|&(_, spelling)| spelling == name);
        found.retain(|&(_, spelling)| !is_exact || spelling == name);
        found.dedup_by_key(|&mut (at, _)| at);
        found.into_iter().map(|(at, _)| at).collect()
    }

    /// Finds the column whose header is `name` or, in a file, whose number from 1 is `name`.
    /// Returns `None` if no column matches, or if several do.
    pub(crate) fn position(&self, name: &str, outline: &Outline) -> Option<usize> {
        let is_column = |at: &usize| outline.counts_from_one && (1..=outline.width).contains(at);
        match self.find(name)[..] {
            [] => name.parse().ok().filter(is_column).map(|number| number - 1),
            [column] => Some(column),
            _ => None,
        }
    }

    /// Finds a column by its header or number, as `position` does, or returns an error that says
    /// why no single column matches.
    pub(crate) fn column(&self, name: &str, columns: &dyn Columns) -> Result<usize> {
        let outline = columns.outline();
        let shown = quoted(name);
        let mut labels =
            outline.label_column.into_iter().flat_map(|at| cells_under(columns, at).take(1000));
        let (cause, advice) = match (&self.find(name)[..], self.position(name, outline)) {
            (_, Some(column)) => return Ok(column),
            ([], _) if is_name(name) && labels.any(|label| label.eq_ignore_ascii_case(name)) => (
                "no column is",
                format!(
                    "a row starts with {shown}, so the table looks transposed: each run needs a row"
                ),
            ),
            ([], _) => {
                let all = listed((0..outline.width).map(|column| outline.name(column))).join(", ");
                ("no column is", format!("the columns are {all}"))
            }
            _ => (
                "several columns are",
                "in a file, a factor can be given by its column's number, from 1".into(),
            ),
        };
        Err(ReadError::new(format!("{cause} named {shown}")).advise([Advice::plain(advice)]))
    }
}

pub(crate) fn factor_named(names: &[String], name: &str) -> Result<usize> {
    if let [factor] = NameIndex::new([names]).find(name)[..] {
        return Ok(factor);
    }
    let known = listed(names.iter().map(|factor| quoted(factor))).join(", ");
    let name = quoted(name.trim());
    Err(ReadError::new(format!("no factor is named {name}; the factors are {known}")))
}

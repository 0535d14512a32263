//! The columns that number the runs: their ids, their stages, and any further index.
//!
//! A study's saved record names the columns of ids and of stages. They are guessed only where it
//! does not.

use std::collections::HashSet;

use super::access::{Columns, cells_under};
use super::cells::is_blank;
use super::ids::Ids;
use crate::common::text::number::Numeral;
use crate::common::text::words::is_id_name;
use crate::designs::study::StageColumn;

/// The indices of the columns that a study's saved record names besides its factors (ids, stages,
/// results and row numbers), if the table still has them.
#[derive(Debug, Default)]
pub(crate) struct RecordedColumns {
    pub ids: Option<usize>,
    pub stages: Option<usize>,
    /// The columns that the study's saved record lists as holding results.
    pub results: Vec<usize>,
    /// The columns, other than the runs' ids, that only number the rows, such as an index written
    /// by pandas.
    pub indices: Vec<usize>,
    /// Whether the study's saved record lists all the columns that number the rows. If so, a column
    /// that it does not list is either a factor or a column of results.
    pub is_complete: bool,
}

/// Finds the column that holds the runs' ids. This is the column that the study's saved record
/// names, or else the first column, if its name or its cells show that it holds ids.
pub(crate) fn id_column(columns: &dyn Columns, recorded: &RecordedColumns) -> Option<usize> {
    if recorded.ids.is_some() {
        return recorded.ids;
    }
    let outline = columns.outline();
    let first = outline.label_column.filter(|&column| column < outline.width)?;
    let holds_ids = if recorded.results.contains(&first) {
        false
    } else if has_id_name(columns, first) {
        names_each_row(columns, first)
    } else {
        // If a complete record names no ids, its table had none. A column that merely looks like
        // ids must then have been added for results.
        !recorded.is_complete
            && outline.rows > 0
            && Ids::of(cells_under(columns, first)).is_some_and(|ids| ids.are_evident)
    };
    holds_ids.then_some(first)
}

/// Whether the cells of `column` are all different, and each is a whole number or a name.
fn names_each_row(columns: &dyn Columns, column: usize) -> bool {
    let cells = cells_under(columns, column);
    let is_fraction =
        |cell: &str| Numeral::parse(cell).is_some_and(|number| number.whole().is_err());
    let mut seen = HashSet::new();
    // Plain ids are recognised without a set, which would be slow for millions of rows.
    Ids::of(cells.clone()).is_some()
        || cells
            .into_iter()
            .all(|cell| !is_blank(&cell) && !is_fraction(&cell) && seen.insert(cell))
}

pub(crate) fn has_id_name(columns: &dyn Columns, column: usize) -> bool {
    let header = columns.outline().headers.first();
    header.and_then(|names| names.get(column)).is_some_and(|name| is_id_name(name))
}

/// Whether a column other than the runs' ids only numbers the rows, like the index that pandas or R
/// writes first. Blank cells are allowed, because rows that were added later have no number there.
pub(crate) fn is_index(columns: &dyn Columns, recorded: &RecordedColumns, column: usize) -> bool {
    let outline = columns.outline();
    let filled = cells_under(columns, column).filter(|cell| !is_blank(cell));
    let is_first = outline.label_column == Some(column);
    if recorded.results.contains(&column)
        || recorded.is_complete && !is_first && !recorded.indices.contains(&column)
    {
        return false;
    }
    outline.label_column.is_some()
        && has_id_name(columns, column)
        && (is_first || !outline.names()[column].is_empty())
        && filled.clone().nth(1).is_some()
        && Ids::of(filled).is_some_and(|ids| ids.are_evident || is_first)
}

/// Finds and parses the column that gives each run's stage, if it holds whole numbers. This is the
/// column that the study's saved record names, or else the column named `stage`, unless the record
/// lists that as results.
pub(crate) fn stage_column(
    columns: &dyn Columns,
    recorded: &RecordedColumns,
) -> Option<(usize, StageColumn)> {
    let by_name = || {
        let names = columns.outline().headers.first()?;
        let column = names.iter().position(|name| StageColumn::is_named(name))?;
        (!recorded.results.contains(&column)).then_some(column)
    };
    let column = recorded.stages.or_else(by_name)?;
    Some((column, StageColumn::of(cells_under(columns, column))?))
}

//! Finds the rows that a user names as failed, by their ids, their positions or a cell's value.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::planned::begun_rows;
use super::states::{Progress, is_amount};
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::{agreeing, counted, listed};
use crate::designs::study::columns::access::{Columns, cells_under};
use crate::designs::study::columns::cells::{Meaning, is_blank, is_same, positions};
use crate::designs::study::columns::ids::Ids;
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::numbering::{RecordedColumns, is_index};
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::notes::unnamed_changes::is_mishap;
use crate::designs::study::record::AppliedRecord;
use crate::designs::study::setup::given::Failed;

/// The rows of a study whose runs failed, and what must be saved in the study's record so that a
/// later command finds them again.
#[derive(Debug, Default)]
pub(crate) struct Failures {
    pub rows: Vec<usize>,
    /// The rules that identify failed runs, such as `status=FAILED`. Each is a column and the
    /// values in it that mean that a run failed. A rule applies to future runs too.
    pub rules: Vec<(usize, Vec<String>)>,
    /// The failed rows that must be saved one by one, because no rule such as `status=FAILED`
    /// identifies them. They are sorted.
    pub unruled: Vec<usize>,
}

impl Failures {
    /// Finds the rows of failed runs: those that the study's saved record lists, and those that
    /// `failed` names. `failed` must start with the record's own rules, such as `status=FAILED`.
    pub(crate) fn find(
        columns: &dyn Columns,
        roles: &Roles,
        applied: &AppliedRecord,
        failed: &[Failed],
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let mut found = Self { unruled: applied.failed.clone(), ..Self::default() };
        let mut known: HashSet<usize> = applied.failed.iter().copied().collect();
        let mut status_columns = Vec::new();
        for (index, each) in failed.iter().enumerate() {
            let is_recorded = index < applied.rules();
            match each {
                Failed::Rows(rows) => found.unruled.extend(rows),
                Failed::Ids(ids) => found.unruled.extend(rows_with_ids(columns, roles, ids)?),
                Failed::Cells(name, values) => {
                    let column = NameIndex::of_columns(columns).column(name, columns);
                    let column = column.map_err(|error| match &applied.record {
                        Some(record) if is_recorded => {
                            error.within(format!("{} knows failed runs by a cell", record.name))
                        }
                        _ => error,
                    })?;
                    let rows = rows_with(columns, column, values);
                    if rows.is_empty() && !is_recorded {
                        notes.push(no_match(columns, column, values));
                    }
                    known.extend(rows.iter().filter(|_| is_recorded));
                    status_columns.push(column);
                    // Only a value in a column of results becomes a rule. Any other rule would
                    // match a replacement too, which is blank at first and may have the same stage
                    // or factor values.
                    let is_other = roles.results.contains(&column);
                    let is_rule = |cell: &str| !is_blank(cell) && is_other;
                    let (ruled, others): (Vec<_>, Vec<_>) =
                        rows.into_iter().partition(|&row| is_rule(&columns.text(row, column)));
                    found.rows.extend(ruled);
                    let rule: Vec<_> =
                        values.iter().filter(|value| is_rule(value)).cloned().collect();
                    found.rules.extend((!rule.is_empty()).then_some((column, rule)));
                    if applied.record.is_some() && is_other {
                        found.unruled.extend(begun(columns, roles, applied, others, notes));
                    } else {
                        found.unruled.extend(others);
                    }
                }
                Failed::Typed(_) => {}
            }
        }
        found.rows.extend(&found.unruled);
        for rows in [&mut found.rows, &mut found.unruled] {
            rows.sort_unstable();
            rows.dedup();
        }
        let new: Vec<_> = found.rows.iter().copied().filter(|row| !known.contains(row)).collect();
        notes.extend(discounted_results(columns, roles, applied, &new, &status_columns));
        Ok(found)
    }
}

/// Warns if some of the `rows` that were just marked as failed have a result, because the user may
/// have named the wrong runs. Cells in `status_columns` are why the rows were marked, so they do
/// not count as results.
fn discounted_results(
    columns: &dyn Columns,
    roles: &Roles,
    applied: &AppliedRecord,
    rows: &[usize],
    status_columns: &[usize],
) -> Option<Advice> {
    rows.first()?;
    let progress = Progress::of(columns, roles, applied, &[])?;
    let mut main = progress.main_columns().filter(|column| !status_columns.contains(column));
    main.find_map(|column| {
        let has_result = |&row: &usize| {
            let cell = columns.text(row, column);
            if progress.is_numeric(column) { is_amount(&cell) } else { !is_blank(&cell) && !is_mishap(&cell) }
        };
        let with_result: Vec<usize> = rows.iter().copied().filter(has_result).collect();
        let count = counted(with_result.len(), "row");
        let (verb, which) = agreeing(with_result.len(), ("has", "it"), ("have", "those"));
        let name = quoted(&columns.outline().name(column));
        let shown = roles.listed_rows(columns, &with_result);
        (!with_result.is_empty()).then(|| Advice::warning(format!(
            "{count} marked as failed {verb} a result under {name}, and {which} will not count: {shown}"
        )))
    })
}

/// Keeps only those of `rows` that may really have been run, and lists the others in a message. The
/// user marked `rows` as failed by a cell's value, such as a blank result, but a run that is still
/// waiting has a blank result too. A row is kept if there are some results both in its stage and in
/// its batch (the runs that were added along with it).
fn begun(
    columns: &dyn Columns,
    roles: &Roles,
    applied: &AppliedRecord,
    mut rows: Vec<usize>,
    notes: &mut Vec<Advice>,
) -> Vec<usize> {
    let progress = (!rows.is_empty()).then(|| Progress::of(columns, roles, applied, &[])).flatten();
    let Some(is_begun) = progress.and_then(|progress| begun_rows(&progress, applied)) else {
        return rows;
    };
    let known: HashSet<_> = applied.failed.iter().collect();
    rows.retain(|row| !known.contains(row));
    let waiting: Vec<_> = rows.extract_if(.., |row| !is_begun[*row]).collect();
    if !waiting.is_empty() {
        let count = counted(waiting.len(), "row");
        let which = roles.listed_rows(columns, &waiting);
        let text = format!(
            "{count} may not have been run yet, and did not count as failed: {which}; name any that did fail by its id"
        );
        notes.push(if rows.is_empty() { Advice::warning(text) } else { Advice::plain(text) });
    }
    rows
}

impl Failed {
    /// Parses `Failed::Typed` into ids, or into a column and its values. Other variants are
    /// returned as they are. A column's name may contain `=`, and a value may contain a comma.
    pub(crate) fn parsed(&self, columns: &dyn Columns) -> Self {
        let Self::Typed(text) = self else { return self.clone() };
        let items = |list: &str| list.split(',').map(|item| item.trim().to_owned()).collect();
        let cuts = text.match_indices('=').map(|(at, _)| (text[..at].trim(), &text[at + 1..]));
        let named = |(name, value)| {
            (name, value, NameIndex::of_columns(columns).column(name, columns).ok())
        };
        match cuts.map(named).min_by_key(|(.., column)| column.is_none()) {
            None => Self::Ids(items(text)),
            Some((name, value, column)) => {
                let whole = vec![value.to_owned()];
                let is_held = column.is_some_and(|at| !rows_with(columns, at, &whole).is_empty());
                Self::Cells(name.to_owned(), if is_held { whole } else { items(value) })
            }
        }
    }

    /// The index of the column that says whether a run failed, if the failed runs are named by a
    /// column and its values, as in `status=FAILED`.
    pub(crate) fn status_column(&self, columns: &dyn Columns) -> Option<usize> {
        let Self::Cells(name, _) = self else { return None };
        NameIndex::of_columns(columns).column(name, columns).ok()
    }
}

/// The rows that have one of `values` in `column`. An empty value matches `NA` too, since a data
/// frame cannot tell the two apart.
fn rows_with(columns: &dyn Columns, column: usize, values: &[String]) -> Vec<usize> {
    let wanted: HashSet<Meaning> = values.iter().map(|value| Meaning::of(value)).collect();
    let wants_blank = wanted.contains(&Meaning::of(""));
    let matches = |cell: &str| wanted.contains(&Meaning::of(cell)) || wants_blank && is_blank(cell);
    (0..columns.outline().rows).filter(|&row| matches(&columns.text(row, column))).collect()
}

fn no_match(columns: &dyn Columns, column: usize, values: &[String]) -> Advice {
    let held: BTreeSet<_> = cells_under(columns, column).filter(|cell| !cell.is_empty()).collect();
    let held = listed(held.iter().map(|cell| quoted(cell))).join(", ");
    let held = if held.is_empty() { "nothing" } else { &held };
    let name = columns.outline().name(column);
    let values = quoted(&values.join(","));
    Advice::warning(format!("no row has {values} under {name}, which holds {held}"))
}

/// Finds the row that each of `ids` names. If the table has no column of ids, a row is identified
/// by its name in the first column, by its label in a data frame's index, or by its number.
fn rows_with_ids(columns: &dyn Columns, roles: &Roles, ids: &[String]) -> Result<Vec<usize>> {
    let outline = columns.outline();
    let under = |column| positions(cells_under(columns, column));
    let labels = roles.id_column.or(outline.label_column).map(under).unwrap_or_default();
    let index = outline.index.as_ref().map(|index| positions(index.iter()));
    // The user may mean another column: `run` where it follows an index, or a first column that was
    // taken for results. An id is refused if such a column gives it to a different row.
    let is_first_result = |column: usize| {
        let may_name_rows = roles.id_column.is_none() && outline.label_column == Some(column);
        may_name_rows
            && roles.results.contains(&column)
            && Ids::of(cells_under(columns, column)).is_some()
    };
    let is_rival = |&column: &usize| {
        let is_old_index = roles.id_column.is_some() && outline.label_column == Some(column);
        is_first_result(column)
            || !is_old_index && is_index(columns, &RecordedColumns::default(), column)
    };
    let others = (0..outline.width).filter(is_rival);
    let others: Vec<_> = others.map(|column| (outline.name(column), under(column))).collect();
    let row = |id: &String| {
        let among = |rows: &HashMap<_, Option<usize>>| *rows.get(&Meaning::of(id))?;
        let by_number = || id.parse::<usize>().ok()?.checked_sub(outline.row_number(0));
        let row = match &index {
            _ if roles.id_column.is_some()
                || id.parse::<f64>().is_err() && among(&labels).is_some() =>
            {
                among(&labels)
            }
            Some(index) => among(index),
            None => by_number().filter(|&row| row < outline.rows),
        };
        if let Some((name, _)) =
            others.iter().find(|(_, rows)| among(rows).is_some_and(|other| Some(other) != row))
        {
            let cause = format!("cannot tell which row {} is, by column {name} or not", quoted(id));
            let advice =
                Advice::plain("to go by it").with(Remedy::Failed(name.clone(), vec![id.clone()]));
            return Err(ReadError::new(cause).advise([advice]));
        }
        row.ok_or_else(|| no_such_id(columns, roles, id))
    };
    ids.iter().filter(|id| !id.is_empty()).map(row).collect()
}

fn no_such_id(columns: &dyn Columns, roles: &Roles, id: &str) -> ReadError {
    let outline = columns.outline();
    let first = columns.outline().row_number(0);
    let has_id = |column| cells_under(columns, column).any(|cell| is_same(&cell, id));
    if roles.id_column.is_some_and(has_id) {
        return ReadError::new(format!("several rows have the id {}", quoted(id)))
            .advise([Advice::plain("give each run an id of its own")]);
    }
    let known = match roles.id_column {
        Some(column) if outline.rows > 0 => {
            let name = outline.name(column);
            let id = quoted(&columns.text(0, column));
            format!("the ids are in column {name}, such as {id}")
        }
        _ if outline.index.is_some() => {
            "the table has no ids, so a row goes by a label that it alone has in the index".into()
        }
        _ => format!("the table has no ids, so its {} rows count from {first}", outline.rows),
    };
    let by_cell = Advice::plain("to go by a column")
        .with(Remedy::Failed("status".into(), vec!["FAILED".into()]));
    ReadError::new(format!("no row is {}", quoted(id))).advise([Advice::plain(known), by_cell])
}

//! Which columns are the factors, which holds the ids, and which the stages.

use std::collections::{BTreeSet, HashSet};

use super::StageColumn;
use super::cells::label_index;
use super::columns::{Columns, FactorColumn, cells_under};
use super::given::{Bounds, Factors};
use super::ids::Ids;
use super::names::{NameIndex, factor_named};
use super::strata::meanings;
use crate::latin::{self, Domain, MAX_VALUES, Space};
use crate::sheet::summary::Summary;
use crate::sheet::words::{is_id_name, is_missing};
use crate::text::number::is_number;
use crate::text::{Advice, ReadError, Remedy, Result, escape, for_shell, quoted, shortened};
use crate::wording::listed;

#[derive(Debug)]
pub(crate) struct Roles {
    pub factors: Vec<FactorColumn>,
    /// The same factors, under the names that the table has for them.
    pub space: Space,
    /// Whether the user said nothing of their bounds.
    pub are_assumed: bool,
    /// Whether the user said which columns they are.
    pub are_named: bool,
    pub ids: Option<(usize, Ids)>,
    pub stages: Option<(usize, StageColumn)>,
}

pub(super) fn name_the_factors() -> Advice {
    Advice::plain("to say which columns are factors").with(Remedy::Factor(None))
}

impl Roles {
    /// No column in `statuses` is assumed to be a factor. `was` has the factors that were added. The
    /// ids are in the first column, unless an `id_column` is known.
    pub(super) fn find(
        columns: &dyn Columns,
        factors: &Factors,
        was: &[(String, String)],
        statuses: &[usize],
        id_column: Option<usize>,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let outline = columns.outline();
        let mut ids = id_column.or(outline.label_column).and_then(|at| ids_in(columns, at));
        let mut stages = stages_in(columns);
        let is_stage = |column| stages.as_ref().is_some_and(|&(own, _)| own == column);
        let (named, added) = (factors.named(), added_factors(factors.named(), was)?);
        let found: Vec<(usize, &Bounds)> = match factors {
            Factors::Named(named) => {
                let found = columns_named(columns, named, &added, notes)?;
                found.into_iter().zip(named.iter().map(|(_, bounds)| bounds)).collect()
            }
            Factors::Numeric(bounds) => {
                check_assumed_columns(columns, ids.as_ref(), bounds)?;
                // With no numbers to go by, every column with a name is taken for a factor.
                let is_named =
                    |&at: &usize| outline.headers.first().is_none_or(|own| !own[at].is_empty());
                let all =
                    (0..outline.width).filter(|at| outline.numeric.is_empty() && is_named(at));
                let is_id = |at| {
                    ids.as_ref().is_some_and(|&(own, _)| own == at) || counts_rows(columns, at)
                };
                let is_factor =
                    |&at: &usize| !(is_id(at) || is_stage(at) || statuses.contains(&at));
                let found = all.chain(outline.numeric.iter().copied()).filter(is_factor);
                found.map(|at| (at, bounds)).collect()
            }
        };
        if found.is_empty() {
            let error = ReadError::new("the table has no column of numbers besides its ids");
            return Err(error.advise([name_the_factors()]));
        } else if outline.rows.saturating_mul(found.len()) > MAX_VALUES {
            let (runs, factors) = (outline.rows, found.len());
            return Err(ReadError::new(latin::Error::TooLarge { runs, factors }));
        }
        let is_factor = |column: usize| found.iter().any(|&(own, _)| own == column);
        ids.take_if(|&mut (column, _)| is_factor(column) || is_stage(column));
        stages.take_if(|&mut (column, _)| is_factor(column));

        let factor = |(at, &(column, bounds)): (usize, &(usize, &Bounds))| {
            let is_observed = matches!(bounds, Bounds::Observed);
            let holds_labels = is_observed && !outline.numeric.contains(&column);
            let domain = holds_labels.then(|| categories_in(columns, column)).flatten();
            let is_unbounded = is_observed && domain.is_none();
            let domain = domain.unwrap_or_else(|| bounds.domain());
            // A label is written as the factor has it.
            let own = |typed| label_index(&domain, typed).and_then(|value| domain.label(value));
            let was = added.iter().rfind(|each| each.0 == at);
            let was = was.map(|&(_, typed)| own(typed).unwrap_or(typed).to_owned());
            FactorColumn { column, domain, is_unbounded, was }
        };
        let factors: Vec<FactorColumn> = found.iter().enumerate().map(factor).collect();
        let with_name = |(at, own): (usize, &FactorColumn)| {
            let is_new = own.column >= outline.width;
            (
                if is_new { named[at].0.clone() } else { outline.name(own.column) },
                own.domain.clone(),
            )
        };
        let are_assumed = found.iter().all(|(_, bounds)| matches!(bounds, Bounds::Assumed));
        let space = factors.iter().enumerate().map(with_name).collect();
        let of_ids =
            ids.as_ref().map(|&(column, _)| format!("; ids: column {}", outline.name(column)));
        let roles = Self { factors, space, are_assumed, are_named: !named.is_empty(), ids, stages };
        let how = if named.is_empty() { "assumed factors" } else { "factors" };
        let all: Vec<String> = (0..found.len()).map(|factor| roles.spelled(factor)).collect();
        notes.push(Advice::plain(format!(
            "{how}: {}",
            all.join(", ") + &of_ids.unwrap_or_default()
        )));
        notes.extend(meanings(&roles.space));
        Ok(roles)
    }

    /// A factor's name, or its column's number if the name cannot be shown.
    pub(super) fn typed_name(&self, factor: usize) -> String {
        let name = &self.space.names()[factor];
        let number = self.factors[factor].column + 1;
        if escape(name) == *name { name.clone() } else { number.to_string() }
    }

    fn spelled(&self, factor: usize) -> String {
        let (name, own) = (for_shell(&self.typed_name(factor)), &self.factors[factor]);
        if own.is_unbounded { name } else { format!("{name}={}", own.domain) }
    }

    /// `3`, or `3 (id E7)` where the two differ.
    pub(super) fn row(&self, columns: &dyn Columns, row: usize) -> String {
        let number = columns.outline().row_number(row);
        let id = self.ids.as_ref().map(|&(column, _)| columns.text(row, column));
        match id.filter(|id| id.parse() != Ok(number)) {
            Some(id) => format!("{number} (id {id})"),
            None => number.to_string(),
        }
    }

    pub(super) fn listed_rows(&self, columns: &dyn Columns, rows: &[usize]) -> String {
        listed(rows.iter().map(|&row| self.row(columns, row))).join(", ")
    }

    /// The columns that may hold results.
    pub(super) fn others(&self, columns: &dyn Columns) -> Vec<usize> {
        let (outline, taken) = (columns.outline(), self.columns());
        let is_other = |&at: &usize| {
            let has_labels = outline.label_column == Some(at);
            !(taken.contains(&at) || has_labels || counts_rows(columns, at))
        };
        (0..outline.width).filter(is_other).collect()
    }

    /// The columns that hold a factor, the ids or the stages.
    pub(crate) fn columns(&self) -> HashSet<usize> {
        let others = self.ids.iter().map(|own| own.0).chain(self.stages.iter().map(|own| own.0));
        self.factors.iter().map(|own| own.column).chain(others).collect()
    }
}

/// The factors that were added, each with what it was before.
fn added_factors<'a>(
    named: &[(String, Bounds)],
    was: &'a [(String, String)],
) -> Result<Vec<(usize, &'a str)>> {
    const NO_BOUNDS: &str = "a new factor needs its bounds";
    let names: Vec<String> = named.iter().map(|(name, _)| name.clone()).collect();
    let added = |(name, typed): &'a (String, String)| {
        let factor = factor_named(&names, name).map_err(|error| {
            let error = if names.is_empty() { ReadError::new(NO_BOUNDS) } else { error };
            error.advise([Advice::plain("to add it").with(Remedy::Factor(Some(name.clone())))])
        })?;
        Ok((factor, typed.as_str()))
    };
    was.iter().map(added).collect()
}

/// The `added` factors that have no column get one at the end, in their order.
fn columns_named(
    columns: &dyn Columns,
    named: &[(String, Bounds)],
    added: &[(usize, &str)],
    notes: &mut Vec<Advice>,
) -> Result<Vec<usize>> {
    let (outline, names) = (columns.outline(), NameIndex::of_columns(columns));
    let (mut taken, mut missing) = (HashSet::new(), Vec::new());
    for &(factor, _) in added {
        let name = &named[factor].0;
        let is_absent = names.find(name).is_empty() && names.column(name, columns).is_err();
        missing.extend((is_absent && !missing.contains(&name)).then_some(name));
    }
    let column = |(name, _): &(String, _)| {
        let new = missing.iter().position(|&own| own == name).map(|at| outline.width + at);
        let column = new.map_or_else(|| names.column(name, columns), Ok)?;
        let (given, number) =
            (name.parse::<usize>().ok().filter(|_| outline.counts_from_one), column + 1);
        if outline.headers.is_empty() && given != Some(number) {
            let cause = format!(
                "the table has no header, so a new factor goes by its column's number, {number}"
            );
            return Err(ReadError::new(cause));
        } else if given.is_some_and(|given| given != number) {
            notes.push(Advice::plain(format!(
                "factor {name} is the column with that header, which is number {number}"
            )));
        }
        let twice =
            || ReadError::new(format!("column {} is named as a factor twice", quoted(name)));
        taken.insert(column).then_some(column).ok_or_else(twice)
    };
    named.iter().map(column).collect()
}

fn ids_in(columns: &dyn Columns, column: usize) -> Option<(usize, Ids)> {
    let outline = columns.outline();
    // A row such as `mean` says nothing of the others' ids.
    let labels = cells_under(columns, column).filter(|label| Summary::labelled(label).is_none());
    let may_be_ids =
        labels.clone().next().is_some() || outline.rows == 0 && has_id_name(columns, column);
    Some((column, Ids::of(labels).filter(|_| may_be_ids)?))
}

pub(super) fn has_id_name(columns: &dyn Columns, column: usize) -> bool {
    columns.outline().headers.first().is_some_and(|names| is_id_name(&names[column]))
}

/// Past the first column, ids must be named as such and count up, as `run` does after an index.
pub(super) fn counts_rows(columns: &dyn Columns, column: usize) -> bool {
    let outline = columns.outline();
    let cells = cells_under(columns, column).filter(|cell| !is_missing(cell));
    outline.label_column.is_some_and(|first| first != column)
        && outline.rows > 1
        && has_id_name(columns, column)
        && Ids::of(cells).is_some_and(|ids| ids.are_evident)
}

fn stages_in(columns: &dyn Columns) -> Option<(usize, StageColumn)> {
    let column =
        columns.outline().headers.first()?.iter().position(|name| StageColumn::is_named(name))?;
    Some((column, StageColumn::of(cells_under(columns, column))?))
}

/// The labels that a column holds, unless they are all numbers.
fn categories_in(columns: &dyn Columns, column: usize) -> Option<Domain> {
    let labels: BTreeSet<_> =
        cells_under(columns, column).filter(|cell| !cell.is_empty()).collect();
    labels.iter().any(|label| !is_number(label)).then(|| Domain::categories(labels).ok())?
}

/// Refuses a table whose columns of numbers may not be its factors.
fn check_assumed_columns(
    columns: &dyn Columns,
    ids: Option<&(usize, Ids)>,
    bounds: &Bounds,
) -> Result<()> {
    let (outline, [low, high]) = (columns.outline(), bounds.domain().bounds());
    let may_be_factor = |&&(column, ref ids): &&(usize, Ids)| {
        let mut cells = cells_under(columns, column);
        !ids.are_evident
            && !has_id_name(columns, column)
            && cells.all(|cell| cell.parse().is_ok_and(|id| (low..=high).contains(&id)))
    };
    let is_cut =
        outline.headers.first().is_some_and(|names| names.iter().any(|name| name == "..."));
    let cause = match ids.filter(may_be_factor) {
        _ if is_cut => "`...` shows that columns were left out when this was printed".to_owned(),
        Some(&(column, _)) => {
            let name = shortened(&outline.name(column), 60);
            format!("cannot tell whether column {name} holds ids or a factor")
        }
        None => return Ok(()),
    };
    Err(ReadError::new(cause).advise([name_the_factors()]))
}

//! Decides what each column of a study's table holds: a factor, the runs' ids, their stage numbers,
//! or results.

use std::collections::{BTreeSet, HashSet};

use super::access::{Columns, FactorColumn, Outline, cells_under};
use super::cells::{is_blank, label_index};
use super::ids::Ids;
use super::names::{NameIndex, factor_named};
use super::numbering::{id_column, is_index, stage_column};
use crate::common::text::number::is_number;
use crate::common::text::{Advice, ReadError, Remedy, Result, escape, quoted, shortened};
use crate::common::wording::{MAX_LISTED, agreeing, listed, named};
use crate::designs::latin::{self, Domain, MAX_VALUES, Space};
use crate::designs::study::StageColumn;
use crate::designs::study::record::AppliedRecord;
use crate::designs::study::setup::constraints::Constraints;
use crate::designs::study::setup::given::{Bounds, Factors};

#[derive(Debug)]
pub(crate) struct Roles {
    pub factors: Vec<FactorColumn>,
    /// The study's factors as a `Space`, under the names that the table has for them.
    pub space: Space,
    /// Whether the user said nothing about the factors' bounds.
    pub are_assumed: bool,
    /// Whether the user said which columns are the factors.
    pub are_named: bool,
    /// The constraints on the factors, which `Study::read` fills in once the factors have their
    /// bounds.
    pub constraints: Constraints,
    pub id_column: Option<usize>,
    pub stages: Option<(usize, StageColumn)>,
    /// The columns that hold results: any cell in them that is not blank counts as one. A column
    /// named `stage` is among them, unless something shows that it holds the study's stages. It
    /// could instead hold the stages of a disease or a process.
    pub results: Vec<usize>,
}

pub(crate) fn name_the_factors() -> Advice {
    Advice::plain("to say which columns are factors").with(Remedy::Factor(None))
}

impl Roles {
    /// Decides whether each column holds a factor, ids, stage numbers or results. `was` has the
    /// factors that were added partway through the study, each with its fixed value until then.
    /// `statuses` has the columns that say which runs failed, which are never assumed to be
    /// factors.
    pub(crate) fn find(
        columns: &dyn Columns,
        factors: &Factors,
        was: &[(String, String)],
        statuses: &[usize],
        applied: &AppliedRecord,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let outline = columns.outline();
        let mut id_column = id_column(columns, &applied.columns);
        let mut stages = stage_column(columns, &applied.columns);
        let is_stage = |column| stages.as_ref().is_some_and(|&(at, _)| at == column);
        let named = factors.named();
        let added = added_factors(factors.named(), was)?;
        let found: Vec<(usize, &Bounds)> = match factors {
            Factors::Named(named) => {
                let found = columns_named(columns, named, &added)?;
                if applied.record.is_none() && outline.rows > 0 {
                    notes.extend(numbers_as_names(outline, named, &found));
                }
                found.into_iter().zip(named.iter().map(|(_, bounds)| bounds)).collect()
            }
            Factors::Numeric(bounds) => {
                let doubtful = doubtful_first_column(columns).filter(|_| id_column.is_none());
                check_assumed_columns(columns, doubtful, bounds)?;
                // With no numbers to go by, every column with a name is taken for a factor.
                let is_named =
                    |&at: &usize| outline.headers.first().is_none_or(|names| !names[at].is_empty());
                let all =
                    (0..outline.width).filter(|at| outline.numeric.is_empty() && is_named(at));
                let is_id = |at| {
                    [id_column, doubtful].contains(&Some(at))
                        || is_index(columns, &applied.columns, at)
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
            let runs = outline.rows;
            let factors = found.len();
            return Err(ReadError::new(latin::Error::TooLarge { runs, factors }));
        }
        let is_factor = |column: usize| found.iter().any(|&(at, _)| at == column);
        id_column.take_if(|&mut column| is_factor(column) || is_stage(column));
        stages.take_if(|&mut (column, _)| is_factor(column));

        let factor = |(at, &(column, bounds)): (usize, &(usize, &Bounds))| {
            let is_observed = matches!(bounds, Bounds::Observed);
            let holds_labels = is_observed && !outline.numeric.contains(&column);
            let domain = holds_labels.then(|| categories_in(columns, column)).flatten();
            let is_unbounded = is_observed && domain.is_none();
            let domain = domain.unwrap_or_else(|| bounds.domain());
            // An earlier value that is a category is spelled as in the factor's list of categories.
            let as_listed =
                |typed| label_index(&domain, typed).and_then(|value| domain.label(value));
            let was = added.iter().rfind(|each| each.0 == at);
            let was = was.map(|&(_, typed)| as_listed(typed).unwrap_or(typed).to_owned());
            FactorColumn { column, domain, is_unbounded, was }
        };
        let factors: Vec<FactorColumn> = found.iter().enumerate().map(factor).collect();
        let with_name = |(at, factor): (usize, &FactorColumn)| {
            let is_new = factor.column >= outline.width;
            (
                if is_new { named[at].0.clone() } else { outline.name(factor.column) },
                factor.domain.clone(),
            )
        };
        let are_assumed = found.iter().all(|(_, bounds)| matches!(bounds, Bounds::Assumed));
        let space = factors.iter().enumerate().map(with_name).collect();
        let taken = factors.iter().map(|factor| factor.column).chain(id_column);
        let taken = taken.chain(stages.as_ref().map(|&(column, _)| column));
        let results = result_columns(columns, applied, &taken.collect());
        let are_named = !named.is_empty();
        let constraints = Constraints::default();
        Ok(Self { factors, space, are_assumed, are_named, constraints, id_column, stages, results })
    }

    /// A factor's name, or its column's number if the name cannot be shown.
    pub(crate) fn typed_name(&self, factor: usize) -> String {
        let name = &self.space.names()[factor];
        let number = self.factors[factor].column + 1;
        if escape(name) == *name { name.clone() } else { number.to_string() }
    }

    /// Names a row for a message: `3`, or `3 (id E7)` if its id differs from its number.
    pub(crate) fn row(&self, columns: &dyn Columns, row: usize) -> String {
        let number = columns.outline().row_number(row);
        let id = self.id_column.map(|column| columns.text(row, column));
        match id.filter(|id| id.parse() != Ok(number)) {
            Some(id) => format!("{number} (id {id})"),
            None => number.to_string(),
        }
    }

    /// Names `rows` for a message. A long list is cut short or, if it has no gap, given by its ends.
    pub(crate) fn listed_rows(&self, columns: &dyn Columns, rows: &[usize]) -> String {
        let name = |row: usize| self.row(columns, row);
        match *rows {
            [first, .., last]
                if rows.len() > MAX_LISTED && rows.iter().copied().eq(first..=last) =>
            {
                format!("{} to {}", name(first), name(last))
            }
            _ => listed(rows.iter().copied().map(name)).join(", "),
        }
    }

    /// The columns among the first `width` that only number the rows: those that hold no factor,
    /// ids, stages or results.
    pub(crate) fn index_columns(&self, width: usize) -> impl Iterator<Item = usize> {
        let factors = self.factors.iter().map(|factor| factor.column);
        let numbering =
            self.id_column.into_iter().chain(self.stages.as_ref().map(|&(column, _)| column));
        let taken: HashSet<_> =
            factors.chain(numbering).chain(self.results.iter().copied()).collect();
        (0..width).filter(move |column| !taken.contains(column))
    }

    /// The first result column that is not blank in `row`. Every check that keeps results from
    /// being lost or made invalid uses this.
    pub(crate) fn result_in(&self, columns: &dyn Columns, row: usize) -> Option<usize> {
        self.results.iter().copied().find(|&column| !is_blank(&columns.text(row, column)))
    }
}

/// Finds the columns that may hold results: all except those `taken` by a factor, the ids or the
/// stages, and those that only number the rows.
pub(crate) fn result_columns(
    columns: &dyn Columns,
    applied: &AppliedRecord,
    taken: &HashSet<usize>,
) -> Vec<usize> {
    let is_result =
        |column: &usize| !taken.contains(column) && !is_index(columns, &applied.columns, *column);
    (0..columns.outline().width).filter(is_result).collect()
}

/// Looks up the factors that were added partway through the study. `was` gives each one's name and
/// the fixed value that it had until then. Returns each one's index in `named`, the list of all
/// factors, with that value.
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

/// Finds the column of each named factor. The `added` factors that have no column get new ones at
/// the end of the table, in their order.
fn columns_named(
    columns: &dyn Columns,
    named: &[(String, Bounds)],
    added: &[(usize, &str)],
) -> Result<Vec<usize>> {
    let outline = columns.outline();
    let names = NameIndex::of_columns(columns);
    let mut taken = HashSet::new();
    let mut missing = Vec::new();
    for &(factor, _) in added {
        let name = &named[factor].0;
        let is_absent = names.find(name).is_empty() && names.column(name, columns).is_err();
        missing.extend((is_absent && !missing.contains(&name)).then_some(name));
    }
    let column = |(name, _): &(String, _)| {
        let new = missing.iter().position(|&absent| absent == name).map(|at| outline.width + at);
        let column = new.map_or_else(|| names.column(name, columns), Ok)?;
        let given = name.parse::<usize>().ok().filter(|_| outline.counts_from_one);
        let number = column + 1;
        if outline.names().is_empty() && given != Some(number) {
            let cause = format!(
                "the table has no header, so a new factor goes by its column's number, {number}"
            );
            return Err(ReadError::new(cause));
        }
        let twice =
            || ReadError::new(format!("column {} is named as a factor twice", quoted(name)));
        taken.insert(column).then_some(column).ok_or_else(twice)
    };
    named.iter().map(column).collect()
}

/// Points out the factors whose names could be mistaken for column numbers. For example, the
/// factor `2` may have matched the header `2` of the fifth column.
fn numbers_as_names(
    outline: &Outline,
    factors: &[(String, Bounds)],
    found: &[usize],
) -> Option<Advice> {
    let is_other = |&(name, number): &(&String, usize)| {
        outline.counts_from_one && name.parse().is_ok_and(|given: usize| given != number)
    };
    let numbered = factors.iter().zip(found).map(|((name, _), column)| (name, column + 1));
    let (names, numbers): (Vec<_>, Vec<_>) = numbered.filter(is_other).unzip();
    let were = agreeing(names.len(), "was found by its header", "were found by their headers");
    (!names.is_empty()).then(|| {
        let [factors, columns] = [named("factor", &names), named("column", &numbers)];
        Advice::plain(format!("{factors} {were}, in {columns}"))
    })
}

/// Makes a categorical domain from the distinct texts in a column. Returns `None` if they are all
/// numbers.
fn categories_in(columns: &dyn Columns, column: usize) -> Option<Domain> {
    let labels: BTreeSet<_> =
        cells_under(columns, column).filter(|cell| !cell.is_empty()).collect();
    labels.iter().any(|label| !is_number(label)).then(|| Domain::categories(labels).ok())?
}

/// The first column, if it holds distinct whole numbers. Those may be ids, results or a factor.
fn doubtful_first_column(columns: &dyn Columns) -> Option<usize> {
    let outline = columns.outline();
    let first = outline.label_column.filter(|_| outline.rows > 0)?;
    Ids::of(cells_under(columns, first)).map(|_| first)
}

/// Returns an error if it is unsafe to assume that a table's numeric columns are its factors: the
/// first column could be either ids or a factor, or a header `...` shows that columns were left
/// out.
fn check_assumed_columns(
    columns: &dyn Columns,
    doubtful: Option<usize>,
    bounds: &Bounds,
) -> Result<()> {
    let outline = columns.outline();
    let [low, high] = bounds.domain().bounds();
    let may_be_factor = |&column: &usize| {
        let mut cells = cells_under(columns, column);
        cells.all(|cell| cell.parse().is_ok_and(|value| (low..=high).contains(&value)))
    };
    let is_cut =
        outline.headers.first().is_some_and(|names| names.iter().any(|name| name == "..."));
    let cause = match doubtful.filter(may_be_factor) {
        _ if is_cut => "`...` shows that columns were left out when this was printed".to_owned(),
        Some(column) => {
            let name = shortened(&outline.name(column), 60);
            format!("cannot tell whether column {name} holds ids or a factor")
        }
        None => return Ok(()),
    };
    Err(ReadError::new(cause).advise([name_the_factors()]))
}

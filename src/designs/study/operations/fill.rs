//! Puts results from other tables into a study, by the runs' ids.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::edit::{ChangedCells, Edit, NewCells};
use crate::common::text::number::Numeral;
use crate::common::text::{Advice, ReadError, Result, quoted};
use crate::common::wording::{counted, listed, named, number};
use crate::designs::study::Study;
use crate::designs::study::columns::access::{Columns, cells_under};
use crate::designs::study::columns::cells::{
    Meaning, is_blank, is_discrete, is_same, labels, positions,
};
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::numbering::has_id_name;

/// However few digits a factor's value has among the results, it may differ from the study's by at
/// most this much of the factor's range or probability.
const MAX_ROUNDING: f64 = 0.05;

/// The results that have been gathered for a study, from one table after another.
/// [`Study::filling`] starts one.
#[derive(Debug)]
pub struct Filling<'a, C> {
    study: &'a Study<C>,
    id_column: usize,
    /// The row of each id, or `None` if several rows have it.
    rows: HashMap<Meaning, Option<usize>>,
    /// The names of the columns of results that the study does not have yet.
    new_columns: Vec<String>,
    /// Each new result, by its column and its row in the study.
    cells: BTreeMap<(usize, usize), String>,
    /// How many results the study had already.
    repeated: usize,
    /// The study's rows for which a row with no result was given, as by a job that crashed or got
    /// NaN.
    empty_handed: BTreeSet<usize>,
}

/// What a column of a table of results is to the study.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Id,
    /// It has the values of the factor with this index.
    Factor(usize),
    /// It has results for this column of the study.
    Result(usize),
    /// It only numbers the rows or the stages.
    Other,
}

impl<C: Columns> Study<C> {
    /// Starts to gather results for this study.
    ///
    /// # Errors
    ///
    /// If the study has no column of ids.
    pub fn filling(&self) -> Result<Filling<'_, C>> {
        let id_column = self.roles.id_column.ok_or_else(|| {
            ReadError::new(
                "the study has no column of ids, so results cannot be matched to its runs",
            )
            .advise([Advice::plain("add a first column `run` that numbers the rows")])
        })?;
        let rows = positions(cells_under(&self.columns, id_column));
        Ok(Filling {
            study: self,
            id_column,
            rows,
            new_columns: Vec::new(),
            cells: BTreeMap::new(),
            repeated: 0,
            empty_handed: BTreeSet::new(),
        })
    }
}

impl<C: Columns> Filling<'_, C> {
    pub(crate) fn study(&self) -> &Study<C> {
        self.study
    }

    /// The name of the study's column of ids.
    pub(crate) fn id_name(&self) -> String {
        self.name_of(self.id_column)
    }

    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.rows.contains_key(&Meaning::of(id))
    }

    /// Gathers the results in `table`, whose rows may come in any order.
    ///
    /// Its columns are matched to the study's by name, and any that the study lacks become new
    /// columns of results. If it has no header, each row is an id and then the study's results, or
    /// a whole row of the study.
    ///
    /// # Errors
    ///
    /// If an id is not the study's, if a factor has another value than in the study, or if a run
    /// has another result already.
    #[doc(hidden)]
    pub fn take(&mut self, table: &dyn Columns) -> Result<()> {
        let purposes = self.purposes(table)?;
        let Some(ids) = purposes.iter().position(|&purpose| purpose == Purpose::Id) else {
            let name = quoted(&self.id_name());
            return Err(ReadError::new(format!(
                "the results have no column {name}, so they cannot be matched to the study's runs"
            )));
        };
        for source in 0..table.outline().rows {
            let cells = table.row_texts(source);
            // Files that were joined end to end repeat their header.
            if cells.iter().all(|cell| cell.is_empty()) || cells.iter().eq(table.outline().names())
            {
                continue;
            }
            let located = |column: usize| move |error| table.locate(error, source, column);
            let row = self.row_with(&cells[ids]).map_err(located(ids))?;
            let filled =
                || purposes.iter().enumerate().filter(|&(column, _)| !is_blank(&cells[column]));
            for (column, &purpose) in filled() {
                if let Purpose::Factor(factor) = purpose {
                    self.check_value(row, factor, &cells[column], table.number(source, column))
                        .map_err(located(column))?;
                }
            }
            if !filled().any(|(_, purpose)| matches!(purpose, Purpose::Result(_))) {
                self.empty_handed.insert(row);
            }
            for (column, &purpose) in filled() {
                if let Purpose::Result(target) = purpose {
                    let result = with_point(&cells[column], table.number(source, column));
                    result
                        .and_then(|result| self.put(row, target, result))
                        .map_err(located(column))?;
                }
            }
        }
        Ok(())
    }

    /// The edit that writes the gathered results into the study. It is empty if the study had them
    /// all.
    pub fn finish(self, notes: &mut Vec<Advice>) -> Edit {
        let outline = self.study.columns.outline();
        let filled: BTreeSet<usize> = self.cells.keys().map(|&(column, _)| column).collect();
        let runs: BTreeSet<usize> = self.cells.keys().map(|&(_, row)| row).collect();
        let repeated = (self.repeated > 0)
            .then(|| format!("; the study had {} already", counted(self.repeated, "result")));
        notes.push(Advice::plain(format!(
            "filled in {}{}",
            counted(runs.len(), "run"),
            repeated.unwrap_or_default()
        )));
        notes.extend(self.uncounted_columns(&filled));
        notes.extend(self.runs_without_results(&runs));

        let mut edit = Edit::default();
        for column in filled {
            let cells = self.cells.range((column, 0)..(column + 1, 0));
            if column < outline.width {
                let (rows, texts) = cells.map(|(&(_, row), text)| (row, text.clone())).unzip();
                edit.changed.push(ChangedCells { column, rows, cells: NewCells::Texts(texts) });
                continue;
            }
            // Every row gets a cell in a new column, if only an empty one.
            let mut texts = vec![String::new(); outline.rows];
            cells.for_each(|(&(_, row), text)| texts[row].clone_from(text));
            let place = outline.width + edit.new_columns.len();
            edit.changed.push(ChangedCells {
                column: place,
                rows: (0..outline.rows).collect(),
                cells: NewCells::Texts(texts),
            });
            edit.new_columns.push(self.name_of(column));
        }
        let added: Vec<String> = edit.new_columns.iter().map(|name| quoted(name)).collect();
        if !added.is_empty() {
            notes.push(Advice::plain(format!("added the {}", named("column", &added))));
        }
        edit
    }

    fn name_of(&self, column: usize) -> String {
        let outline = self.study.columns.outline();
        column
            .checked_sub(outline.width)
            .map_or_else(|| outline.name(column), |new| self.new_columns[new].clone())
    }

    /// Warns if none of the `filled` columns makes a run done, as when a heading was mistyped.
    fn uncounted_columns(&self, filled: &BTreeSet<usize>) -> Option<Advice> {
        let counting = &self.study.applied.columns.results;
        let is_idle = !counting.is_empty()
            && !filled.is_empty()
            && !counting.iter().any(|column| filled.contains(column));
        let names = listed(counting.iter().map(|&column| quoted(&self.name_of(column)))).join(", ");
        is_idle.then(|| {
            Advice::warning(format!(
                "only a result under {names} makes a run done, and these results have none"
            ))
        })
    }

    /// Warns of the runs that came with no result and have none, since `next` will give them again.
    /// `filled` are the rows that got one.
    fn runs_without_results(&self, filled: &BTreeSet<usize>) -> Option<Advice> {
        let Study { columns, roles, failures, .. } = self.study;
        let is_open = |row: &&usize| {
            !filled.contains(row)
                && !failures.rows.contains(row)
                && roles.result_in(columns, **row).is_none()
        };
        let ids: Vec<String> =
            self.empty_handed.iter().filter(is_open).map(|&row| self.id_of(row)).collect();
        let count = counted(ids.len(), "run");
        (!ids.is_empty()).then(|| Advice::warning(format!(
            "{count} came with a blank or NaN in place of a result: {}; make such a run again or, if it always fails, mark it as failed with `extend`",
            listed(ids.into_iter()).join(", ")
        )))
    }

    fn purposes(&mut self, table: &dyn Columns) -> Result<Vec<Purpose>> {
        let ours = self.study.columns.outline();
        let theirs = table.outline();
        if theirs.headers.is_empty() {
            return self.purposes_by_position(theirs.width);
        }
        let index = NameIndex::of_columns(&self.study.columns);
        let known = |column: usize| {
            index.find(&theirs.name(column)).first().map(|&found| self.purpose_of(found))
        };
        let known: Vec<Option<Purpose>> = (0..theirs.width).map(known).collect();
        let is_unnamed = |column: usize| theirs.names().get(column).is_none_or(String::is_empty);
        // The ids may have another of their usual names, such as `id` for `run`.
        let has_ids = known.contains(&Some(Purpose::Id));
        let other_ids = (0..theirs.width).find(|&at| {
            !has_ids && !is_unnamed(at) && known[at].is_none() && has_id_name(table, at)
        });

        let is_index_the_ids =
            !has_ids && ours.names().get(self.id_column).is_some_and(String::is_empty);

        let mut purposes = Vec::new();
        for (column, known) in known.into_iter().enumerate() {
            let name = theirs.name(column);
            purposes.push(match known {
                _ if column == 0 && is_unnamed(0) && is_index_the_ids => Purpose::Id,
                // pandas and R put an index with no name first, and a separator at the end of each
                // row makes a blank column.
                _ if is_unnamed(column)
                    && (column == 0 || cells_under(table, column).all(|cell| is_blank(&cell))) =>
                {
                    Purpose::Other
                }
                _ if is_unnamed(column) => {
                    return Err(ReadError::new(format!(
                        "column {name} of the results has no name"
                    )));
                }
                Some(purpose) => purpose,
                None if other_ids == Some(column) => Purpose::Id,
                None if ours.headers.is_empty() => {
                    return Err(ReadError::new(format!(
                        "the study has no column {}, and no header to add it to",
                        quoted(&name)
                    )));
                }
                None => {
                    let new = self
                        .new_columns
                        .iter()
                        .position(|new| is_same(new, &name))
                        .unwrap_or(self.new_columns.len());
                    self.new_columns.extend((new == self.new_columns.len()).then_some(name));
                    Purpose::Result(ours.width + new)
                }
            });
        }
        Ok(purposes)
    }

    fn purposes_by_position(&self, width: usize) -> Result<Vec<Purpose>> {
        let study = self.study;
        let recorded = &study.applied.columns.results;
        let results = if recorded.is_empty() { &study.roles.results } else { recorded };
        let short: Vec<usize> =
            [self.id_column].into_iter().chain(results.iter().copied()).collect();
        if width == study.columns.outline().width {
            Ok((0..width).map(|column| self.purpose_of(column)).collect())
        } else if width == short.len() && width > 1 {
            Ok(short.iter().map(|&column| self.purpose_of(column)).collect())
        } else {
            let header = short
                .iter()
                .map(|&column| self.name_of(column))
                .chain(results.is_empty().then(|| "NAME".to_owned()));
            let header = quoted(&header.collect::<Vec<_>>().join(","));
            Err(ReadError::new(format!(
                "the results have no header, so nothing tells what a row of {} holds",
                counted(width, "cell")
            ))
            .advise([Advice::plain(format!("give them a header, such as {header}"))]))
        }
    }

    fn purpose_of(&self, column: usize) -> Purpose {
        let roles = &self.study.roles;
        match roles.factors.iter().position(|factor| factor.column == column) {
            Some(factor) => Purpose::Factor(factor),
            None if column == self.id_column => Purpose::Id,
            None if roles.results.contains(&column) => Purpose::Result(column),
            None => Purpose::Other,
        }
    }

    fn row_with(&self, id: &str) -> Result<usize> {
        match self.rows.get(&Meaning::of(id)) {
            Some(&Some(row)) => Ok(row),
            Some(None) => {
                Err(ReadError::new(format!("several runs of the study have the id {}", quoted(id))))
            }
            None => Err(ReadError::new(format!("no run of the study has the id {}", quoted(id)))),
        }
    }

    fn id_of(&self, row: usize) -> String {
        self.study.columns.text(row, self.id_column).into_owned()
    }

    /// Refuses a result that was got with another value of `factor` than the study has in `row`.
    /// `cell` holds that value, and `value` is its number if it is one.
    fn check_value(&self, row: usize, factor: usize, cell: &str, value: Option<f64>) -> Result<()> {
        let study = self.study;
        let column = &study.roles.factors[factor];
        let planned_cell = study.columns.text(row, column.column);
        let planned = study.values.values[row * study.roles.factors.len() + factor];
        let rounding = |cell: &str| Numeral::parse(cell).map_or(0.0, Numeral::rounding);
        let agrees = |value: f64| {
            let scale = column.domain.scale();
            let printed = if is_discrete(&column.domain) {
                0.0
            } else {
                rounding(cell) + rounding(&planned_cell)
            };
            let of_single = f64::from(f32::EPSILON) * planned.abs();
            (value - planned).abs() <= printed + of_single
                && (scale.share(value) - scale.share(planned)).abs() <= MAX_ROUNDING
        };
        if is_same(cell, &planned_cell)
            || labels(&column.domain).is_none() && value.is_some_and(agrees)
        {
            return Ok(());
        }
        let name = &study.space().names()[factor];
        let [cell, planned] = [cell, &planned_cell].map(quoted);
        Err(ReadError::new(format!(
            "run {} has {cell} under {name} here, but {planned} in the study",
            self.id_of(row)
        ))
        .advise([Advice::plain("it may have been run from an older plan, or from another study")]))
    }

    fn put(&mut self, row: usize, column: usize, result: String) -> Result<()> {
        let is_new_column = column >= self.study.columns.outline().width;
        let stored = if is_new_column { "".into() } else { self.study.columns.text(row, column) };
        let earlier = self.cells.get(&(column, row)).map_or(&*stored, |gathered| gathered);
        if is_blank(earlier) {
            self.cells.insert((column, row), result);
        } else if is_same(earlier, &result) {
            self.repeated += usize::from(!is_blank(&stored));
        } else {
            let name = self.name_of(column);
            let cause = format!(
                "run {} already has the result {} under {name}, so it cannot take {}",
                self.id_of(row),
                quoted(earlier),
                quoted(&result)
            );
            let advice = Advice::plain("to replace that result, first clear its cell in the study");
            return Err(ReadError::new(cause).advise((!is_blank(&stored)).then_some(advice)));
        }
        Ok(())
    }
}

/// A result as its `cell` has it, but with a decimal point if it is a number. `value` is the number
/// that its table reads in it, if any.
fn with_point(cell: &str, value: Option<f64>) -> Result<String> {
    match (Numeral::parse(cell), value) {
        (Some(numeral), Some(value)) if numeral.value(cell).total_cmp(&value).is_eq() => {
            Ok(cell.replace(',', "."))
        }
        (_, Some(value)) => Ok(number(value).to_string()),
        (Some(numeral), None) if numeral.may_be_thousands() => {
            let cause = format!(
                "cannot tell whether {} has decimals or a thousands separator",
                quoted(cell)
            );
            Err(ReadError::new(cause).advise([Advice::plain(
                "write the results with the study's decimal mark, and no separators of thousands",
            )]))
        }
        _ => Ok(cell.to_owned()),
    }
}

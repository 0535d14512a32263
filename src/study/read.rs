//! From columns to a study, whose every row is known to be a run or not to count.

use std::collections::HashSet;

use super::StageColumn;
use super::cells::{is_empty, is_same, label_index};
use super::columns::{Columns, FactorColumn, FactorValues, cells_under};
use super::edit::{ChangedCells, Edit, NewCells};
use super::given::{Changes, Factors};
use super::roles::Roles;
use super::runs::Runs;
use super::strays::Strays;
use crate::latin::space::scale::Scale;
use crate::latin::{Counted, Design, History, Space};
use crate::text::number::Numeral;
use crate::text::{Advice, ReadError, Result, quoted};

/// A table, and the design that its factors' columns hold.
#[derive(Debug)]
pub struct Study<C> {
    pub(crate) columns: C,
    pub(crate) roles: Roles,
    pub(super) values: FactorValues,
    history: History,
    /// Fills in what each added factor was. Every other edit starts from it.
    pub(super) filling: Edit,
    /// Whether it was made with no table to start from, so that there is less to say.
    pub(super) is_fresh: bool,
}

impl<C: Columns> Study<C> {
    /// With no `changes` every row must count, as for [`Study::repair`].
    ///
    /// # Errors
    ///
    /// If the factors or the failed runs are not found, or a cell is no value of its factor.
    #[doc(hidden)]
    pub fn read(
        mut columns: C,
        factors: &Factors,
        changes: Option<&Changes>,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let Changes { failed, keeps_outside, was } = changes.cloned().unwrap_or_default();
        let failed: Vec<_> = failed.iter().map(|each| each.parsed(&columns)).collect();
        let statuses: Vec<_> =
            failed.iter().filter_map(|each| each.status_column(&columns)).collect();
        let roles = Roles::find(&columns, factors, &was, &statuses, notes)?;
        let mut history = History::default().keep_outside(keeps_outside);
        for each in &failed {
            history = history.failed(each.rows(&columns, &roles, notes)?);
        }
        let values = columns.values(&roles.factors, notes)?;
        let mut study =
            Self { columns, roles, values, history, filling: Edit::default(), is_fresh: false };
        let mut by_column: Vec<usize> = (0..study.roles.factors.len()).collect();
        by_column.sort_by_key(|&factor| study.roles.factors[factor].column);
        by_column.into_iter().try_for_each(|factor| study.fill_in_earlier(factor))?;
        let Self { columns, roles, values, history, .. } = &study;
        let strays = Strays { columns, roles, values, history: changes.map(|_| history) };
        let counted = history.count(&roles.space, &values.values, values.precision());
        let counted = counted.map_err(|error| strays.refusal(&error))?;
        notes.extend(study.whole_numbers(&counted));
        Ok(study)
    }

    /// A study with no runs yet. Its columns are `run`, `stage` if it `is_staged`, the factors and
    /// `others`, and `empty` makes a table of those names.
    #[doc(hidden)]
    pub fn fresh(
        factors: &Factors,
        others: &[String],
        is_staged: bool,
        empty: impl FnOnce(Vec<String>) -> C,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let given = factors.named().iter().map(|(name, _)| name).chain(others);
        let is_taken = given.clone().any(|name| StageColumn::is_named(name));
        let own = ["run"].into_iter().chain((is_staged && !is_taken).then_some(StageColumn::NAME));
        let names: Vec<_> = own.map(str::to_owned).chain(given.cloned()).collect();
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|own| own.trim().is_empty() || !seen.insert(*own)) {
            let cause =
                format!("each column needs a name of its own, and {} is none", quoted(name));
            return Err(ReadError::new(cause));
        }
        let mut study = Self::read(empty(names), factors, None, notes)?;
        study.roles.stages.take_if(|_| !is_staged);
        if is_staged && study.roles.stages.is_none() {
            notes.push(Advice::plain("a factor is named `stage`, so no column holds the stages"));
        }
        Ok(Self { is_fresh: true, ..study })
    }

    /// The factors, under the names that the table has for them.
    pub fn space(&self) -> &Space {
        &self.roles.space
    }

    /// The table.
    pub fn columns(&self) -> &C {
        &self.columns
    }

    /// The row of each run that counts, from 0.
    pub fn rows(&self) -> Vec<usize> {
        self.with_runs(|runs| (0..runs.design.runs()).map(|run| runs.index(run)).collect())
    }

    pub(super) fn with_runs<T>(&self, work: impl FnOnce(Runs) -> T) -> T {
        work(Runs::new(&self.columns, &self.roles, &self.count()))
    }

    /// The rows were checked as they were read.
    fn count(&self) -> Counted<'_> {
        let (values, precision) = (&self.values.values, self.values.precision());
        let has_history = self.history != History::default();
        let counted = has_history.then(|| self.history.count(self.space(), values, precision).ok());
        let whole = Design { precision, ..Design::bare(self.space().domains(), values) };
        counted.flatten().unwrap_or_else(|| Counted::new(whole))
    }

    /// Gives an added factor its earlier value in the empty cells, down to the first row that has
    /// another. A category such as `None` is no empty cell.
    fn fill_in_earlier(&mut self, factor: usize) -> Result<()> {
        let own @ FactorColumn { column, domain, was: Some(was), .. } = &self.roles.factors[factor]
        else {
            return Ok(());
        };
        let name = &self.roles.space.names()[factor];
        let value = own.label_value(|| was).or_else(|| Some(Numeral::parse(was)?.value(was)));
        let Some(value) = value.filter(|value| value.is_finite()) else {
            let cause = format!("{} cannot be the earlier value of {name}={domain}", quoted(was));
            return Err(ReadError::new(cause));
        };
        let (is_new, mut rows) = (*column >= self.columns.outline().width, Vec::new());
        for (row, cell) in cells_under(&self.columns, *column).enumerate() {
            if is_new || is_empty(&cell) && label_index(domain, &cell).is_none() {
                rows.push(row);
            } else if !is_same(&cell, was) {
                break;
            }
            self.values.values[row * self.roles.factors.len() + factor] = value;
        }
        self.history = self.history.clone().was(factor, value);
        self.filling.new_columns.extend(is_new.then(|| name.clone()));
        let cells = NewCells::Earlier { factor, text: was.clone() };
        if is_new || !rows.is_empty() {
            self.filling.changed.push(ChangedCells { column: *column, rows, cells });
        }
        Ok(())
    }

    fn whole_numbers(&self, counted: &Counted) -> Vec<Advice> {
        let (whole, named) = (counted.whole(), self.roles.factors.iter().zip(self.space().names()));
        let told = |(factor, (own, name)): (usize, (&FactorColumn, &String))| {
            let is_line = matches!(whole.scale(factor), Scale::Line(_));
            let is_range = is_line && !own.is_unbounded && own.was.is_none();
            let is_whole = || whole.column(factor).all(|value| value.fract() == 0.0);
            (is_range && whole.runs() > 1 && is_whole()).then(|| Advice::plain(format!(
                "factor {name} holds only integers, but is continuous: new and moved values will not be whole, unless its bounds end in :int"
            )))
        };
        named.enumerate().filter_map(told).collect()
    }
}

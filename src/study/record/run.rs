//! A run as a record knows it: by its id and its values, and never by its position.

use std::collections::{HashMap, HashSet};
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::study::cells::{Meaning, is_empty, is_same};
use crate::study::columns::{Columns, cells_under};
use crate::study::names::NameIndex;
use crate::text::number::{Numeral, ungrouped};
use crate::wording::{number, significant};

/// The digits that a value is stored with, and the share of it that this and any reader may lose.
const KEPT_DIGITS: usize = 12;
const NOISE: f64 = 1e-11;

/// A value with more digits than this does not come twice by chance.
const ROUND_DIGITS: usize = 6;

/// A cell. Only a `Real` may have been rounded since.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, or a text in quotes")]
pub(crate) enum Scalar {
    Whole(i64),
    Real(f64),
    Text(String),
}

impl Scalar {
    pub(super) fn exact(cell: &str) -> Self {
        let whole = cell.parse().ok().filter(|whole: &i64| whole.to_string() == cell);
        whole.map_or_else(|| Self::Text(cell.to_owned()), Self::Whole)
    }

    pub(super) fn rounded(cell: &str) -> Self {
        let real = |(value, _)| Self::Real(significant(value, KEPT_DIGITS));
        reading(cell).map_or_else(|| Self::exact(cell), real)
    }

    fn is_long(&self) -> bool {
        matches!(*self, Self::Real(own) if significant(own, ROUND_DIGITS).to_bits() != own.to_bits())
    }

    /// How far `cell` is from this, as a share of it, if it may be the same.
    fn distance(&self, cell: &str) -> Option<f64> {
        let Self::Real(own) = *self else {
            let own = self.to_string();
            return (is_same(cell, &own) || is_empty(cell) && is_empty(&own)).then_some(0.0);
        };
        let (value, unit) = reading(cell)?;
        let gap = (value - own).abs();
        (gap <= unit + NOISE * own.abs()).then(|| gap / own.abs().max(f64::MIN_POSITIVE))
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(value) => number(*value).fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A cell's number, and the unit of its last digit.
fn reading(cell: &str) -> Option<(f64, f64)> {
    let read = |cell: &str| Numeral::parse(cell).map(|own| (own.value(cell), 2.0 * own.rounding()));
    let plain = || ['.', ','].into_iter().find_map(|mark| ungrouped(cell, mark));
    read(cell).or_else(|| read(&plain()?)).filter(|(value, _)| value.is_finite())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "TypedRun")]
pub(crate) struct KnownRun {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Scalar>,
    /// Those of enough factors to tell it from the others.
    pub values: IndexMap<String, Scalar>,
}

/// A person who adds a run may give its id alone.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a run's id, or its id and values")]
enum TypedRun {
    Id(Scalar),
    Whole {
        id: Option<Scalar>,
        #[serde(default)]
        values: IndexMap<String, Scalar>,
    },
}

impl TryFrom<TypedRun> for KnownRun {
    type Error = &'static str;

    fn try_from(run: TypedRun) -> Result<Self, Self::Error> {
        match run {
            TypedRun::Id(id) => Ok(Self { id: Some(id), values: IndexMap::new() }),
            TypedRun::Whole { id: None, values } if values.is_empty() => {
                Err("a run needs its id or its values")
            }
            TypedRun::Whole { id, values } => Ok(Self { id, values }),
        }
    }
}

impl KnownRun {
    /// How many values of continuous factors it has.
    pub(super) fn reals(&self) -> usize {
        self.values.values().filter(|value| matches!(value, Scalar::Real(_))).count()
    }

    /// Whether no other design has its values by chance, unless they are centres.
    pub(super) fn is_unique(&self) -> bool {
        self.values.values().any(Scalar::is_long)
    }

    fn id_meaning(&self) -> Option<Meaning> {
        Some(Meaning::of(&self.id.as_ref()?.to_string()))
    }
}

/// Finds known runs among the rows of a table.
pub(super) struct RunFinder<'a> {
    columns: &'a dyn Columns,
    names: NameIndex<'a>,
    /// The row of each id, unless runs go by their values alone.
    ids: Option<HashMap<Meaning, usize>>,
}

impl<'a> RunFinder<'a> {
    pub(super) fn by_values(columns: &'a dyn Columns) -> Self {
        Self { columns, names: NameIndex::of_columns(columns), ids: None }
    }

    /// It knows the ids of the `wanted` runs alone, since a table may have millions.
    pub(super) fn by_ids<'r>(
        columns: &'a dyn Columns,
        id_column: Option<usize>,
        wanted: impl Iterator<Item = &'r KnownRun>,
    ) -> Self {
        let wanted: HashSet<_> = wanted.filter_map(KnownRun::id_meaning).collect();
        let rows = |at| {
            let ids = cells_under(columns, at).map(|id| Meaning::of(&id));
            ids.zip(0..).filter(|(id, _)| wanted.contains(id)).collect()
        };
        Self { ids: id_column.map(rows), ..Self::by_values(columns) }
    }

    pub(super) fn goes_by_ids(&self) -> bool {
        self.ids.is_some()
    }

    /// The row that has its id, whatever its values are.
    pub(super) fn row_with_id(&self, run: &KnownRun) -> Option<usize> {
        self.ids.as_ref()?.get(&run.id_meaning()?).copied()
    }

    /// The same, if that row still has a value that only this run can have. Others were corrected.
    pub(super) fn corrected_row(&self, run: &KnownRun) -> Option<usize> {
        self.row_with_id(run).filter(|&row| {
            run.values.iter().filter(|(_, value)| value.is_long()).any(|(name, value)| {
                self.column(name)
                    .is_some_and(|at| value.distance(&self.columns.text(row, at)).is_some())
            })
        })
    }

    /// The row of each of `runs`, if it is still there. No row is given twice.
    pub(super) fn rows(&self, runs: &[KnownRun]) -> Vec<Option<usize>> {
        let (mut taken, mut indices) = (HashSet::new(), HashMap::new());
        let find = |run: &'_ KnownRun| {
            let column = |(name, value): (&String, _)| Some((self.column(name)?, value));
            let cells: Vec<_> = run.values.iter().filter_map(column).collect();
            let row = if self.goes_by_ids() && run.id.is_some() {
                // A failed run's cells may have been cleared.
                let is_alike = |row, &(column, value): &(_, &Scalar)| {
                    let cell = self.columns.text(row, column);
                    is_empty(&cell) || value.distance(&cell).is_some()
                };
                self.row_with_id(run).filter(|&row| cells.iter().all(|own| is_alike(row, own)))
            } else {
                let &(column, value) = cells.first()?;
                let index = indices.entry(column).or_insert_with(|| self.index(column));
                self.nearest(&cells, index.near(value).filter(|row| !taken.contains(row)))
            };
            row.filter(|&row| taken.insert(row))
        };
        runs.iter().map(find).collect()
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.names.position(name, self.columns.outline())
    }

    /// Of equal rows, that with the fewest cells filled in is likeliest to have failed.
    fn nearest(
        &self,
        cells: &[(usize, &Scalar)],
        rows: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let rank = |row| {
            let distance = |&(at, own): &(_, &Scalar)| own.distance(&self.columns.text(row, at));
            let distance: f64 = cells.iter().map(distance).sum::<Option<_>>()?;
            let filled = self.columns.row_texts(row).iter().filter(|own| !is_empty(own)).count();
            // Numbers that are not negative have the order of their bits.
            Some((distance.abs().to_bits(), filled, row))
        };
        rows.filter_map(rank).min().map(|(.., row)| row)
    }

    fn index(&self, column: usize) -> CellIndex {
        let mut index = CellIndex::default();
        for (row, cell) in cells_under(self.columns, column).enumerate() {
            match reading(&cell) {
                Some((value, unit)) => {
                    index.numbers.entry(unit.to_bits()).or_default().push((value, row));
                }
                None => index.others.push(row),
            }
        }
        index.numbers.values_mut().for_each(|own| own.sort_by(|a, b| a.0.total_cmp(&b.0)));
        index
    }
}

/// The rows of one column, so that a search need not read them all.
#[derive(Default)]
struct CellIndex {
    /// For each unit of a last digit, the numbers that have it in order, each with its row.
    numbers: HashMap<u64, Vec<(f64, usize)>>,
    others: Vec<usize>,
}

impl CellIndex {
    fn near(&self, value: &Scalar) -> impl Iterator<Item = usize> {
        let number = reading(&value.to_string()).map(|(number, _)| number);
        let within = move |(&unit, sorted): (&u64, &'_ Vec<(f64, usize)>)| {
            let Some(number) = number else { return 0..0 };
            let reach = f64::from_bits(unit) + NOISE * number.abs();
            let start = sorted.partition_point(|own| own.0 < number - reach);
            start..sorted.partition_point(|own| own.0 <= number + reach)
        };
        let numbers = self.numbers.iter().flat_map(move |each| &each.1[within(each)]);
        let others = if number.is_none() { &self.others[..] } else { &[] };
        numbers.map(|&(_, row)| row).chain(others.iter().copied())
    }
}

//! How a record (a study's saved settings and history) identifies a run, and finds it again in a
//! table: by its id and its values, and never by its position.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::common::text::number::{Numeral, ungrouped};
use crate::common::wording::{number, significant};
use crate::designs::study::columns::access::{Columns, cells_under};
use crate::designs::study::columns::cells::{Meaning, is_blank, is_same, lacks_value};
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::columns::names::NameIndex;

/// The number of significant digits to which a continuous factor's value is stored in a study's
/// saved record.
const KEPT_DIGITS: usize = 12;

/// The relative tolerance for comparing a value in a study's saved record with a table's cell. It
/// covers the error from storing the value, and from any program that reads it.
const NOISE: f64 = 1e-11;

/// The most significant digits that two runs' values are likely to share by chance. A match on a
/// longer value identifies a run even without its id, unless the value is the centre of a stratum.
const ROUND_DIGITS: usize = 6;

/// A table cell as it is stored in a study's saved record: an integer, a real number or text. Only
/// a `Real` still matches the table's cell after that cell is rounded.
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

    /// Whether a match between this stored value and a table's `cell` identifies a run, because
    /// both have too many digits to agree by chance. The caller must have checked that they match.
    fn is_proved_by(&self, cell: &str) -> bool {
        let is_long = |value: f64| significant(value, ROUND_DIGITS).to_bits() != value.to_bits();
        matches!(*self, Self::Real(value) if is_long(value))
            && reading(cell).is_some_and(|(value, _)| is_long(value))
    }

    /// The relative difference between a table's `cell` and this stored value, or `None` if they
    /// differ by more than rounding can explain.
    fn distance(&self, cell: &str) -> Option<f64> {
        let Self::Real(stored) = *self else {
            let text = self.to_string();
            return (is_same(cell, &text) || lacks_value(cell) && lacks_value(&text))
                .then_some(0.0);
        };
        let (value, unit) = reading(cell)?;
        let gap = (value - stored).abs();
        (gap <= unit + NOISE * stored.abs()).then(|| gap / stored.abs().max(f64::MIN_POSITIVE))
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

/// Parses a cell as a finite number. Returns the number and the place value of its last digit, such
/// as 0.01 for `3.14`.
fn reading(cell: &str) -> Option<(f64, f64)> {
    let read = |cell: &str| {
        Numeral::parse(cell).map(|numeral| (numeral.value(cell), 2.0 * numeral.rounding()))
    };
    let plain = || ['.', ','].into_iter().find_map(|mark| ungrouped(cell, mark));
    read(cell).or_else(|| read(&plain()?)).filter(|(value, _)| value.is_finite())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "TypedRun")]
pub(crate) struct KnownRun {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Scalar>,
    /// The run's values, by factor name. Only some factors may be stored: enough to tell this run
    /// from the others.
    pub values: IndexMap<String, Scalar>,
}

/// A run as it is written in the file of a study's saved record, before it is validated. A person
/// who adds a run may give its id alone.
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

/// Finds the table rows of the runs that a study's saved record identifies by their ids and values.
pub(super) struct RunFinder<'a> {
    columns: &'a dyn Columns,
    names: NameIndex<'a>,
    /// The column of ids, or `None` if runs are found by their values alone.
    pub id_column: Option<usize>,
    /// Whether the study's values are centred in their strata. Another design may then have the
    /// same values, so a matching value alone does not identify a run.
    are_centres: bool,
    /// A map from each run's id to its row. It is built only when some run is not in the row that
    /// its id suggests, such as the seventh row for id 7.
    rows_by_id: OnceCell<HashMap<Meaning, usize>>,
}

impl<'a> RunFinder<'a> {
    pub(super) fn new(
        columns: &'a dyn Columns,
        id_column: Option<usize>,
        are_centres: bool,
    ) -> Self {
        let names = NameIndex::of_columns(columns);
        Self { columns, names, id_column, are_centres, rows_by_id: OnceCell::new() }
    }

    /// Finds the table row that has the same id as the stored `run`, whatever its values are.
    pub(super) fn row_with_id(&self, run: &KnownRun) -> Option<usize> {
        let column = self.id_column?;
        let id = run.id.as_ref()?.to_string();
        let usual_row =
            id_number(&id).and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
        let has_id = |&row: &usize| {
            row < self.columns.outline().rows && is_same(&self.columns.text(row, column), &id)
        };
        let all_rows =
            || cells_under(self.columns, column).map(|id| Meaning::of(&id)).zip(0..).collect();
        let by_lookup = || self.rows_by_id.get_or_init(all_rows).get(&Meaning::of(&id)).copied();
        usual_row.filter(has_id).or_else(by_lookup)
    }

    /// Finds the table row that has the stored `run`'s id and still has at least one of its
    /// continuous values. The user is taken to have corrected the other values by hand.
    pub(super) fn corrected_row(&self, run: &KnownRun) -> Option<usize> {
        let row = self.row_with_id(run)?;
        let still_agrees = |(name, value): (&String, &Scalar)| {
            let cell = self.column(name).map(|column| self.columns.text(row, column));
            matches!(value, Scalar::Real(_))
                && cell.is_some_and(|cell| value.distance(&cell).is_some())
        };
        run.values.iter().any(still_agrees).then_some(row)
    }

    /// Finds the table row of each of the stored `runs`, or `None` for a run that is no longer in
    /// the table. No row is given twice.
    ///
    /// A row matches a run if it has the run's values and its id. The values alone are enough if
    /// the table or the run has no id. They are also enough if they have too many digits to agree
    /// by chance: the row must then be the same run with a new id.
    pub(super) fn rows(&self, runs: &[KnownRun]) -> Vec<Option<usize>> {
        let mut taken = HashSet::new();
        let mut indices = HashMap::new();
        let find = |run: &'_ KnownRun| {
            let with_column = |(name, value): (&String, _)| Some((self.column(name)?, value));
            let cells: Vec<(usize, &Scalar)> = run.values.iter().filter_map(with_column).collect();
            // A failed run's cells may have been cleared.
            let has_values = |&row: &usize| {
                cells.iter().all(|&(column, value)| {
                    let cell = self.columns.text(row, column);
                    lacks_value(&cell) || value.distance(&cell).is_some()
                })
            };
            let needs_no_id = |&row: &usize| {
                let has_id = run.id.as_ref().is_some_and(|id| !is_blank(&id.to_string()));
                let proves = |&(column, value): &(_, &Scalar)| {
                    value.is_proved_by(&self.columns.text(row, column))
                };
                self.id_column.is_none() || !has_id || !self.are_centres && cells.iter().any(proves)
            };
            let by_values = || {
                let &(column, value) = cells.first()?;
                let index = indices.entry(column).or_insert_with(|| self.index(column));
                let free = index.near(value).filter(|row| !taken.contains(row));
                self.nearest(&cells, free.filter(needs_no_id))
            };
            let row = self.row_with_id(run).filter(has_values).or_else(by_values);
            row.filter(|&row| taken.insert(row))
        };
        runs.iter().map(find).collect()
    }

    /// Whether any of the stored `runs` is now in the table under a different id from the stored
    /// one.
    pub(super) fn is_any_renumbered(&self, runs: &[KnownRun]) -> bool {
        let has_moved =
            |(run, row): (&KnownRun, Option<usize>)| row.is_some() && row != self.row_with_id(run);
        runs.iter().zip(self.rows(runs)).any(has_moved)
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.names.position(name, self.columns.outline())
    }

    /// Picks the one of `rows` that best matches `cells`, the stored values of a run. Among equally
    /// near rows it picks the one with the fewest cells filled in, which is the likeliest to have
    /// failed.
    fn nearest(
        &self,
        cells: &[(usize, &Scalar)],
        rows: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let rank = |row| {
            let distance =
                |&(at, stored): &(_, &Scalar)| stored.distance(&self.columns.text(row, at));
            let distance: f64 = cells.iter().map(distance).sum::<Option<_>>()?;
            let filled = self.columns.row_texts(row).iter().filter(|cell| !is_blank(cell)).count();
            // Floats that are not negative sort in the same order as their bits.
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
        index.numbers.values_mut().for_each(|numbers| numbers.sort_by(|a, b| a.0.total_cmp(&b.0)));
        index
    }
}

/// An index of one column's rows by their values, so that a search need not read every row.
#[derive(Default)]
struct CellIndex {
    /// The column's numbers, grouped by the place value of their last digit, such as 0.01 for
    /// `3.14` (the key is the bits of that `f64`). Each group is sorted, and pairs each number with
    /// its row.
    numbers: HashMap<u64, Vec<(f64, usize)>>,
    others: Vec<usize>,
}

impl CellIndex {
    fn near(&self, value: &Scalar) -> impl Iterator<Item = usize> {
        let number = reading(&value.to_string()).map(|(number, _)| number);
        let within = move |(&unit, sorted): (&u64, &'_ Vec<(f64, usize)>)| {
            let Some(number) = number else { return 0..0 };
            let reach = f64::from_bits(unit) + NOISE * number.abs();
            let start = sorted.partition_point(|entry| entry.0 < number - reach);
            start..sorted.partition_point(|entry| entry.0 <= number + reach)
        };
        let numbers = self.numbers.iter().flat_map(move |each| &each.1[within(each)]);
        let others = if number.is_none() { &self.others[..] } else { &[] };
        numbers.map(|&(_, row)| row).chain(others.iter().copied())
    }
}

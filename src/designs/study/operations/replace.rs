//! Examines a table that a study is about to overwrite: which of its columns hold results, and
//! whether it is a later state of the same study.

use crate::common::text::number::Numeral;
use crate::designs::latin::Domain;
use crate::designs::study::columns::access::{Columns, FactorColumn, cells_under};
use crate::designs::study::columns::cells::{is_same, label_index, labels};
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::numbering::{has_id_name, id_column, stage_column};
use crate::designs::study::columns::roles::result_columns;
use crate::designs::study::read::Study;
use crate::designs::study::record::{AppliedRecord, Lag, Record};
use crate::designs::study::setup::given::{Bounds, Factors};

/// A factor's column, and its domain if it has bounds.
type FactorAt = (usize, Option<Domain>);

/// The roles of the columns in a table that is about to be overwritten. The table is not read as a
/// study, since its values need not be valid.
pub(crate) struct ReplacedColumns {
    pub factors: Vec<FactorAt>,
    pub results: Vec<usize>,
    /// The saved record of a study that describes the table about to be overwritten, if there is
    /// one.
    pub record: Option<Record>,
}

impl ReplacedColumns {
    /// Finds which columns hold factors and which hold results in a table that is about to be
    /// overwritten. `records` are the saved study records beside the table, and `successor` is the
    /// study that is to replace it.
    pub(crate) fn find(
        columns: &dyn Columns,
        records: &[Record],
        successor: &Study<impl Columns>,
    ) -> Self {
        let applied = apply_quietly(columns, records);
        let (factors, are_guessed) = match &applied.record {
            Some(record) => (recorded_factors(columns, record), record.table.assumed_factors),
            None => (successors_factors(columns, records, successor), !successor.roles.are_named),
        };
        // If no factors are named, `select` takes every column of numbers for a factor, even a
        // column of results. So a guessed factor with no bounds is treated as results here.
        let sure = factors.iter().filter(|(_, domain)| domain.is_some() || !are_guessed);
        let numbering = numbering_columns(columns, &applied, successor);
        let taken = sure.map(|&(column, _)| column).chain(numbering).collect();
        let results = result_columns(columns, &applied, &taken);
        Self { factors, results, record: applied.record }
    }
}

fn recorded_factors(columns: &dyn Columns, record: &Record) -> Vec<FactorAt> {
    let names = NameIndex::of_columns(columns);
    let found = record.factors.iter().filter_map(|(name, factor)| {
        Some((names.position(name, columns.outline())?, factor.domain.clone()))
    });
    found.collect()
}

/// Guesses the factor columns of a table that the study `successor` is about to overwrite. They are
/// those that have the name of one of its factors, and hold only values which that factor can take.
/// A column is left out if any of the saved `records` lists it as results, even a record that
/// describes other runs.
fn successors_factors(
    columns: &dyn Columns,
    records: &[Record],
    successor: &Study<impl Columns>,
) -> Vec<FactorAt> {
    let names = NameIndex::of_columns(columns);
    let named = |name: &String| names.position(name, columns.outline());
    let for_results: Vec<_> =
        records.iter().flat_map(|record| &record.results).filter_map(named).collect();
    let have_no_header =
        columns.outline().headers.is_empty() && successor.columns.outline().headers.is_empty();
    let find = |(name, factor): (&String, &FactorColumn)| {
        let column = if have_no_header { factor.column } else { named(name)? };
        let has_its_values = cells_under(columns, column).all(|cell| may_be_value(factor, &cell));
        let domain = (!factor.is_unbounded).then(|| factor.domain.clone());
        (has_its_values && !for_results.contains(&column)).then_some((column, domain))
    };
    successor.space().names().iter().zip(&successor.roles.factors).filter_map(find).collect()
}

fn may_be_value(factor: &FactorColumn, cell: &str) -> bool {
    let [low, high] = factor.domain.bounds();
    let is_within = |number: Numeral| {
        (low - number.rounding()..=high + number.rounding()).contains(&number.value(cell))
    };
    factor.was.as_ref().is_some_and(|was| is_same(cell, was))
        || match labels(&factor.domain) {
            Some(_) => label_index(&factor.domain, cell).is_some(),
            None => Numeral::parse(cell).is_some_and(is_within),
        }
}

/// Finds the columns of run ids and of stage numbers in a table that is about to be overwritten. A
/// column of rising integers could also hold results, so its name or the study's saved record must
/// confirm what its cells suggest.
fn numbering_columns(
    columns: &dyn Columns,
    applied: &AppliedRecord,
    successor: &Study<impl Columns>,
) -> impl Iterator<Item = usize> {
    let name = |column: usize| columns.outline().name(column);
    let successors_name = |column: usize| successor.columns.outline().name(column);
    let ids = id_column(columns, &applied.columns).filter(|&column| {
        applied.columns.ids == Some(column)
            || has_id_name(columns, column)
            || successor.roles.id_column.map(successors_name) == Some(name(column))
    });
    let successors_stages = successor.roles.stages.as_ref().map(|&(column, _)| column);
    let successor_has_stages =
        successors_stages.is_some_and(|column| !successor.roles.results.contains(&column));
    let stages = stage_column(columns, &applied.columns).filter(|(column, stages)| {
        let may_be_ours = stages.counts_up() || successor_has_stages;
        applied.columns.stages == Some(*column) || !applied.columns.is_complete && may_be_ours
    });
    ids.into_iter().chain(stages.map(|(column, _)| column))
}

/// Picks the first of the saved study `records` that describes the table, if any, and locates the
/// rows and columns that it refers to. It gives no messages or errors.
fn apply_quietly(columns: &dyn Columns, records: &[Record]) -> AppliedRecord {
    let records: Vec<_> = records.iter().cloned().map(Record::optional).collect();
    let unsaid = Factors::Numeric(Bounds::Assumed);
    AppliedRecord::find(columns, &records, &unsaid, &mut Vec::new()).unwrap_or_default()
}

impl<C: Columns> Study<C> {
    /// Says whether this study is out of date compared with `stored`, a saved record of the same
    /// study: whether it lacks the latest runs, or misses some failures.
    pub(crate) fn lag_behind(&self, stored: &Record) -> Lag {
        stored.lead_over(&self.columns, &self.failures.rows, self.failures.rules.len())
    }
}

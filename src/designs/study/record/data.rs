//! What a record holds. Each field that is not skipped is a key in the record's file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::run::{KnownRun, Scalar};
use crate::designs::factors::StoredFactor;
use crate::designs::latin::Criterion;
use crate::designs::study::columns::access::FactorColumn;
use crate::designs::study::columns::cells::is_discrete;
use crate::designs::study::setup::criteria::CRITERIA;

/// The factors of a study, how its runs are made, and the rows that do not count.
///
/// Each [`Outcome`](crate::study::Outcome) has the record of the table that its edit makes. Give
/// that record to the next [`Setup`](crate::study::Setup), or keep it in a
/// [`RecordFile`](crate::table::RecordFile). A record displays as the text of that file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The name by which messages refer to this record.
    #[serde(skip)]
    pub(crate) name: String,
    #[serde(skip)]
    pub(super) claim: Claim,

    #[serde(rename = "nrooks_format")]
    pub(super) _format: u32,
    #[serde(default)]
    pub(crate) results: Vec<String>,
    pub(crate) criterion: Option<StoredCriterion>,
    #[serde(default)]
    pub(crate) centered: bool,
    #[serde(default)]
    pub(crate) correlations: Vec<StoredCorrelation>,
    #[serde(default)]
    pub(crate) keep_outside: bool,
    #[serde(default)]
    pub(super) failed: Vec<KnownRun>,
    /// For each column named here, the values in it that mark a run as failed.
    #[serde(default)]
    pub(super) failed_where: IndexMap<String, Vec<Scalar>>,
    pub(crate) factors: IndexMap<String, StoredFactor>,
    #[serde(default)]
    pub(super) added: IndexMap<String, AddedFactor>,
    #[serde(default)]
    pub(crate) table: TableMarks,
}

/// How sure it is that a record belongs to the table that it is read with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Claim {
    /// One object in memory holds both the record and the table, so their runs need not be
    /// compared.
    Certain,
    /// The record lies beside the table, so the user is told if it belongs to another table.
    #[default]
    Expected,
    /// The record is silently ignored if it belongs to another table.
    Possible,
    /// The record was saved before its table, and applies only if the table was then saved too.
    Waiting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct StoredCriterion(pub Criterion);

impl From<StoredCriterion> for String {
    fn from(StoredCriterion(criterion): StoredCriterion) -> Self {
        CRITERIA.iter().filter(|entry| entry.1 == criterion).map(|entry| entry.0).collect()
    }
}

impl TryFrom<String> for StoredCriterion {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = || CRITERIA.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ");
        let found = CRITERIA.iter().find(|entry| entry.0 == name).map(|entry| Self(entry.1));
        found.ok_or_else(|| format!("the criterion must be one of {}", known()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredCorrelation {
    pub factors: [String; 2],
    pub value: f64,
}

/// A factor that was added later, and the value that it had before. A later run may have that value
/// too, so either `ids` or `except` tells the earlier runs from the later ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AddedFactor {
    pub was: Scalar,
    /// The numbers in the ids of the earlier runs, as ranges from the first to the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<Vec<[u64; 2]>>,
    /// In a table with no ids, the later runs that have the value `was`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<KnownRun>,
}

/// How the table is laid out, and what tells it from any other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableMarks {
    /// 1 for a study that was just made, and one more for each call that has changed it since.
    pub revision: u32,
    /// Whether the last call that changed the study also read it from this file. A call that wrote
    /// this file from another file may be run again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changed_in_place: bool,
    /// Whether the table has a header. With `None`, the reader guesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// The names that the columns of a table with no header were given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub column_names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage_column: Option<String>,
    /// Further columns that only count the rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub index_columns: Vec<String>,
    /// The largest number that an id has ever had, so that none is given twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_id: Option<Scalar>,
    /// Whether runs have kept the ids that they had in a pool.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pool_ids: bool,
    /// Whether the factors were only assumed, because the user never named them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub assumed_factors: bool,
    pub rows: Option<usize>,
    /// How many runs count at each stage. A study with no stages has one size.
    pub sizes: Vec<usize>,
    /// The first run of each batch. A batch is the runs that one call added.
    pub batches: Vec<KnownRun>,
    /// A few runs from before the last batch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<KnownRun>,
    /// A few runs of the last batch.
    pub last: Vec<KnownRun>,
}

impl TableMarks {
    /// The lists of runs by which the record recognises its table. A run may be in two of them.
    pub(super) fn known_runs(&self) -> [&[KnownRun]; 3] {
        [&self.batches, &self.earlier, &self.last]
    }
}

impl Record {
    /// Marks this record to be silently ignored if it turns out to belong to another table.
    #[must_use]
    pub fn optional(self) -> Self {
        let claim = if self.claim == Claim::Waiting { Claim::Waiting } else { Claim::Possible };
        Self { claim, ..self }
    }

    /// Marks this record as belonging to its table, however the table's values have changed.
    #[doc(hidden)]
    #[must_use]
    pub fn certain(self) -> Self {
        Self { claim: Claim::Certain, ..self }
    }

    /// Marks this record as saved before its table, so that it applies only if the table was saved
    /// too.
    pub(crate) fn waiting(self) -> Self {
        Self { claim: Claim::Waiting, ..self }
    }

    /// Returns this record for a copy of its table that has a header, or has none.
    #[doc(hidden)]
    #[must_use]
    pub fn with_header(mut self, has_header: bool) -> Self {
        self.table.header = Some(has_header);
        self.table.column_names.retain(|_| !has_header);
        self
    }

    /// Notes in this record whether the study is being saved to the file that it was read from.
    #[doc(hidden)]
    #[must_use]
    pub fn in_place(mut self, is_in_place: bool) -> Self {
        self.table.changed_in_place = is_in_place && self.table.revision > 1;
        self
    }

    /// A number that tells this state of a study from any other, however its table is saved.
    #[doc(hidden)]
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        let text = self.clone().with_header(true).in_place(false).to_string();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
    }

    /// The names of the factors that the study had from its start.
    pub(crate) fn first_factors(&self) -> impl Iterator<Item = &String> {
        self.factors.keys().filter(|&name| !self.added.contains_key(name))
    }

    /// Whether a factor is continuous and has its values at the centres of their strata.
    pub(crate) fn centres(&self, factor: &str) -> bool {
        let domain = self.factors.get(factor).and_then(|stored| stored.domain.as_ref());
        self.centered && domain.is_some_and(|domain| !is_discrete(domain))
    }

    /// Whether `factors` are this record's factors. They are compared by position, because a study
    /// lists the record's factors first, and in the record's order.
    pub(crate) fn has_factors(&self, factors: &[FactorColumn]) -> bool {
        let is_same = |(stored, factor): (&StoredFactor, &FactorColumn)| {
            factor.is_unbounded
                || stored.domain.as_ref() == Some(&factor.domain)
                || *stored == StoredFactor::new(Some(&factor.domain))
        };
        self.factors.len() == factors.len() && self.factors.values().zip(factors).all(is_same)
    }
}

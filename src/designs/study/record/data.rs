//! The contents of a record, the file in which nrooks saves a study's settings and history. Each
//! field that serde does not skip is a key in that file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::run::{KnownRun, Scalar};
use crate::designs::factors::StoredFactor;
use crate::designs::latin::Criterion;
use crate::designs::latin::space::warp::Warp;
use crate::designs::study::columns::access::FactorColumn;
use crate::designs::study::columns::cells::is_discrete;
use crate::designs::study::setup::constraints::Constraints;
use crate::designs::study::setup::criteria::CRITERIA;

/// A study's saved settings and history: its factors, how its runs are generated, and which rows
/// are left out of the design.
///
/// Each [`Outcome`](crate::study::Outcome) has the record of the table that its edit makes. Give
/// that record to the next [`Setup`](crate::study::Setup), or keep it in a
/// [`RecordFile`](crate::table::RecordFile). A record displays as the text of that file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The name, such as that of its file, by which messages refer to this saved record of a study.
    #[serde(skip)]
    pub(crate) name: String,
    #[serde(skip)]
    pub(super) claim: Claim,

    /// Whether the user takes the factors from this record, whichever table it describes.
    #[serde(skip)]
    pub(crate) lends_factors: bool,
    #[serde(rename = "nrooks_format")]
    pub(super) _format: u32,
    #[serde(default)]
    pub(crate) results: Vec<String>,
    pub(crate) criterion: Option<StoredCriterion>,
    #[serde(default)]
    pub(crate) centered: bool,
    #[serde(default)]
    pub(crate) correlations: Vec<StoredCorrelation>,
    #[serde(default, rename = "where")]
    pub(crate) constraints: Vec<String>,
    #[serde(default)]
    pub(crate) keep_outside: bool,
    #[serde(default)]
    pub(super) failed: Vec<KnownRun>,
    /// Rules that identify failed runs: for each column's name, the values in that column which
    /// mean that a run failed.
    #[serde(default)]
    pub(super) failed_where: IndexMap<String, Vec<Scalar>>,
    pub(crate) factors: IndexMap<String, StoredFactor>,
    #[serde(default)]
    pub(super) added: IndexMap<String, AddedFactor>,
    /// The distribution of each constrained factor within the region. It is kept so that a study's
    /// strata stay the same, however a later release measures a region.
    #[serde(default)]
    pub(crate) strata: IndexMap<String, StoredWarp>,
    #[serde(default)]
    pub(crate) table: TableMarks,
}

/// How certain it is that a study's saved record describes the table that it is read with. This
/// decides whether the two are compared, and what happens if they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Claim {
    /// The study's record certainly describes the table, because one object in memory holds both.
    /// Their runs need not be compared.
    Certain,
    /// The study's record is expected to describe the table, because its file is beside the
    /// table's. The user is told if it does not.
    #[default]
    Expected,
    /// The study's record may or may not describe the table, and is silently ignored if it does
    /// not.
    Possible,
    /// The study's record was written ahead of its table, in a save that may have been interrupted.
    /// It applies only if the table was then saved too.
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<[f64; 2]>", try_from = "Vec<[f64; 2]>")]
pub(crate) struct StoredWarp(pub Warp);

impl From<StoredWarp> for Vec<[f64; 2]> {
    fn from(StoredWarp(warp): StoredWarp) -> Self {
        warp.knots().to_vec()
    }
}

impl TryFrom<Vec<[f64; 2]>> for StoredWarp {
    type Error = &'static str;

    fn try_from(knots: Vec<[f64; 2]>) -> Result<Self, Self::Error> {
        let cause =
            "these pairs must rise from 0 to 1; delete [strata], and nrooks measures them again";
        Warp::new(knots).map(Self).ok_or(cause)
    }
}

/// The saved entry for a factor that was added partway through a study, with the fixed value that
/// it had until then. A later run may have that value too, so either `ids` or `except` tells the
/// earlier runs from the later ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AddedFactor {
    pub was: Scalar,
    /// The id numbers of the runs from before the factor was added, as inclusive ranges.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<Vec<[u64; 2]>>,
    /// The runs that came after the factor was added but happen to have its old fixed value, `was`.
    /// They are listed only if id numbers cannot tell the later runs from the earlier ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<KnownRun>,
}

/// The part of a study's saved record that describes its table: the layout, and a few sample runs
/// by which the table can be told from any other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of the file")]
pub(crate) struct TableMarks {
    /// The study's revision number: 1 when it is created, and one more for each operation that has
    /// changed it since.
    pub revision: u32,
    /// Whether the last operation that changed the study wrote its table back to the file that it
    /// read. If it wrote to another file, the user may repeat the operation and overwrite that
    /// output.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changed_in_place: bool,
    /// Whether `next` has given out runs from this file, so that jobs may be making them. It
    /// describes the file and not the study, so a copy that is saved elsewhere does not inherit it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub given_out: bool,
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
    /// The names of the columns, besides the runs' ids, that only number the rows, such as an index
    /// written by pandas.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub index_columns: Vec<String>,
    /// The largest number that any run's id has ever had in this study, kept so that no id is given
    /// twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_id: Option<Scalar>,
    /// Whether runs that `select` chose have kept the ids that they had in the table of candidates.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pool_ids: bool,
    /// Whether `select` chose some of the runs. A record from before this key has `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_pool: Option<bool>,
    /// Whether some runs were made by a criterion for models, before the study got its present
    /// criterion.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub for_models: bool,
    /// Whether nrooks guessed which columns are the factors, because the user never named them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub assumed_factors: bool,
    /// The checksum of the constraints and the factors for which the record's strata were measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<u32>,
    pub rows: Option<usize>,
    /// The number of runs in the design at each stage, including those of earlier stages. A study
    /// with no stages has one size.
    pub sizes: Vec<usize>,
    /// The first run of each batch, where a batch is the runs that one operation added to the
    /// study.
    pub batches: Vec<KnownRun>,
    /// A few sample runs from before the study's most recent addition of runs, kept to recognise
    /// its table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<KnownRun>,
    /// A few samples of the runs most recently added to the study, kept to recognise its table.
    pub last: Vec<KnownRun>,
}

impl TableMarks {
    /// The three lists of sample runs by which a study's saved record recognises its table. A run
    /// may be in two of them.
    pub(super) fn known_runs(&self) -> [&[KnownRun]; 3] {
        [&self.batches, &self.earlier, &self.last]
    }
}

impl Record {
    /// Makes this saved record of a study optional: it is silently ignored if it turns out to
    /// describe another table than the one being read.
    #[must_use]
    pub fn optional(self) -> Self {
        let claim = if self.claim == Claim::Waiting { Claim::Waiting } else { Claim::Possible };
        Self { claim, ..self }
    }

    /// Makes this saved record of a study apply to the table that it is read with, however the
    /// table's values have changed.
    #[doc(hidden)]
    #[must_use]
    pub fn certain(self) -> Self {
        Self { claim: Claim::Certain, ..self }
    }

    /// Flags this record of a study as written ahead of its table, in a save that may have been
    /// interrupted. It then applies only if the table was saved too.
    pub(crate) fn waiting(self) -> Self {
        Self { claim: Claim::Waiting, ..self }
    }

    /// Adapts this saved record of a study to a copy of its table that is written with or without a
    /// header row, as `has_header` says.
    #[doc(hidden)]
    #[must_use]
    pub fn with_header(mut self, has_header: bool) -> Self {
        self.table.header = Some(has_header);
        self.table.column_names.retain(|_| !has_header);
        self
    }

    /// Stores in a study's record whether its table is being saved to the same file that it was
    /// read from.
    #[doc(hidden)]
    #[must_use]
    pub fn in_place(mut self, is_in_place: bool) -> Self {
        self.table.changed_in_place = is_in_place && self.table.revision > 1;
        self
    }

    /// A hash of a study's record, which tells this version of the study from any other. It does
    /// not depend on whether the table is saved with a header, to which file, or whether runs were
    /// given out from there.
    #[doc(hidden)]
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        let mut record = self.clone().with_header(true).in_place(false);
        record.table.given_out = false;
        BuildHasherDefault::<DefaultHasher>::default().hash_one(record.to_string())
    }

    /// Prepares this record to be saved in the place of `stored`, the one that is in the file now.
    ///
    /// The file keeps its mark `given_out` if this is the same plan, or a later state of it. Any
    /// record with a higher revision counts as a later state. So another study that is forced over
    /// the file may inherit the mark, but that costs at most a needless refusal.
    pub(crate) fn replacing(mut self, stored: Option<&Self>) -> Self {
        self.table.given_out = stored.is_some_and(|stored| {
            let is_later = self.table.revision > stored.table.revision;
            stored.table.given_out && (is_later || self.fingerprint() == stored.fingerprint())
        });
        self
    }

    /// Whether `select` chose some of the study's runs from a table of candidates.
    pub(crate) fn is_from_pool(&self) -> bool {
        self.table.from_pool.unwrap_or(self.table.pool_ids)
    }

    /// Whether `select` ever chose runs for the study, even if it may be extended all the same.
    pub(crate) fn has_pool_runs(&self) -> bool {
        self.table.from_pool.is_some() || self.table.pool_ids
    }

    /// Whether some of the study's runs were made by a criterion that biases an estimate.
    pub(crate) fn is_for_models(&self) -> bool {
        let is_fair = |StoredCriterion(criterion)| {
            matches!(criterion, Criterion::Wraparound | Criterion::None)
        };
        self.table.for_models || !self.criterion.is_none_or(is_fair)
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

    /// Whether the study's constraints are still those of this record, as it was last saved.
    pub(crate) fn has_constraints(&self, constraints: &Constraints) -> bool {
        let is_unedited =
            self.table.region.is_none_or(|checksum| Some(checksum) == constraints.checksum);
        is_unedited && self.constraints.iter().map(|text| text.trim()).eq(&constraints.texts)
    }

    /// Whether `factors` have the same ranges or lists of values as the factors in this saved
    /// record of a study. They are compared by position, because a study lists the record's factors
    /// first, and in the record's order.
    pub(crate) fn has_factors(&self, factors: &[FactorColumn]) -> bool {
        self.factors.len() == factors.len()
            && factors.iter().enumerate().all(|(index, factor)| self.has_factor(index, factor))
    }

    /// Whether this record has just these `factors` and `constraints`.
    pub(crate) fn has_space(&self, factors: &[FactorColumn], constraints: &Constraints) -> bool {
        self.has_factors(factors) && self.has_constraints(constraints)
    }

    /// Whether this record's factor at `index` takes the same values as `factor`.
    pub(crate) fn has_factor(&self, index: usize, factor: &FactorColumn) -> bool {
        self.factors.get_index(index).is_some_and(|(_, stored)| {
            factor.is_unbounded
                || stored.domain.as_ref() == Some(&factor.domain)
                || *stored == StoredFactor::new(Some(&factor.domain))
        })
    }
}

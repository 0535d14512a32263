//! What a record holds. Each field is a key of its file.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::run::{KnownRun, Scalar};
use crate::factors::StoredFactor;
use crate::latin::Criterion;
use crate::study::cells::is_discrete;
use crate::study::columns::FactorColumn;
use crate::study::criteria::CRITERIA;

/// The factors of a study, how its runs are made, and the rows that do not count.
///
/// Each [`Outcome`](crate::study::Outcome) has the record of the table that its edit makes. Give
/// that to the next [`Setup`](crate::study::Setup), or keep it in a
/// [`RecordFile`](crate::table::RecordFile). It displays as the text of that file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// What messages call it.
    #[serde(skip)]
    pub(crate) name: String,
    /// Whether it is passed over in silence if it is of another table.
    #[serde(skip)]
    pub(crate) is_optional: bool,

    #[serde(rename = "nrooks_format")]
    pub(super) _format: u32,
    #[serde(default)]
    pub(super) results: Vec<String>,
    pub(crate) criterion: Option<StoredCriterion>,
    #[serde(default)]
    pub(crate) centered: bool,
    #[serde(default)]
    pub(crate) correlations: Vec<StoredCorrelation>,
    #[serde(default)]
    pub(crate) keep_outside: bool,
    #[serde(default)]
    pub(super) failed: Vec<KnownRun>,
    /// Columns, each with the cells that mark a failed run.
    #[serde(default)]
    pub(super) failed_where: IndexMap<String, Vec<Scalar>>,
    pub(crate) factors: IndexMap<String, StoredFactor>,
    #[serde(default)]
    pub(super) added: IndexMap<String, AddedFactor>,
    #[serde(default)]
    pub(crate) table: TableMarks,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct StoredCriterion(pub Criterion);

impl From<StoredCriterion> for String {
    fn from(StoredCriterion(criterion): StoredCriterion) -> Self {
        CRITERIA.iter().filter(|own| own.1 == criterion).map(|own| own.0).collect()
    }
}

impl TryFrom<String> for StoredCriterion {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = || CRITERIA.iter().map(|own| own.0).collect::<Vec<_>>().join(", ");
        let found = CRITERIA.iter().find(|own| own.0 == name).map(|own| Self(own.1));
        found.ok_or_else(|| format!("the criterion must be one of {}", known()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredCorrelation {
    pub factors: [String; 2],
    pub value: f64,
}

/// A later run may have the earlier value too, so one of the two lists tells them apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AddedFactor {
    pub was: Scalar,
    /// The numbers in the ids of the earlier runs, as ranges from the first to the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<Vec<[u64; 2]>>,
    /// In a table with no ids, the later runs that have that value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<KnownRun>,
}

/// What tells the table from any other, and how it was laid out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableMarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_column: Option<String>,
    /// Whether nobody said what the factors are.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub assumed_factors: bool,
    pub rows: Option<usize>,
    /// How many runs count at each stage, or in all.
    pub sizes: Vec<usize>,
    /// The first run of each batch, which is what one call added.
    pub batches: Vec<KnownRun>,
    /// A few runs of the last one.
    pub last: Vec<KnownRun>,
}

impl Record {
    /// This record, to be passed over in silence if it turns out to be of another table.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether a factor is continuous and has its values at the centres of their strata.
    pub(crate) fn centres(&self, factor: &str) -> bool {
        let domain = self.factors.get(factor).and_then(|own| own.domain.as_ref());
        self.centered && domain.is_some_and(|own| !is_discrete(own))
    }

    /// Whether these are its factors. Its own come first in a study, and in their order.
    pub(crate) fn has_factors(&self, factors: &[FactorColumn]) -> bool {
        let is_same = |(stored, own): (&StoredFactor, &FactorColumn)| {
            own.is_unbounded
                || stored.domain.as_ref() == Some(&own.domain)
                || *stored == StoredFactor::new(Some(&own.domain))
        };
        self.factors.len() == factors.len() && self.factors.values().zip(factors).all(is_same)
    }
}

//! A factor as it is stored in a study's record, the TOML file that nrooks keeps beside the table.
//! The text that displays a factor may abbreviate a long list of values, whereas the record keeps
//! them all.

use serde::{Deserialize, Serialize};

use super::spelling::parse_factor;
use crate::common::text::{Advice, ReadError};
use crate::common::wording::{number, significant};
use crate::designs::latin::Domain;
use crate::designs::latin::space::levels::{Values, Weights};

/// The largest number of weighted values that is saved for one factor in a study's record file.
/// More could take the file past its size limit.
pub(super) const MAX_WEIGHTED: usize = 100_000;

/// The word saved in a study's record file for a factor that has no bounds, such as a column in a
/// table of candidate runs.
const UNBOUNDED: &str = "any";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = r#"expected a factor such as "10:15", or labels such as ["Pd", "Pt"]"#
)]
enum StoredKind {
    Spelled(String),
    Labels(Vec<String>),
    WeightedLabels {
        labels: Vec<String>,
        weights: Vec<f64>,
    },
    /// A distribution that a calling program supplied. nrooks cannot rebuild it from text, so the
    /// study's record file holds only its name. A factor with too many weighted values to save is
    /// stored in the same way.
    External {
        external: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredKind", try_from = "StoredKind")]
pub(crate) struct StoredFactor {
    kind: StoredKind,
    /// The values that the factor can take, and their distribution. `None` if the factor has no
    /// bounds, or if a calling program supplied its distribution and only the name was read back
    /// from a file.
    pub domain: Option<Domain>,
}

impl StoredFactor {
    pub(crate) fn new(domain: Option<&Domain>) -> Self {
        let kind = domain.map_or_else(|| StoredKind::Spelled(UNBOUNDED.into()), kind_of);
        Self { kind, domain: domain.cloned() }
    }

    /// Returns an error if the factor cannot be rebuilt, because the study's record file holds only
    /// the name of its distribution. The program that supplied the distribution must supply it
    /// again.
    pub(crate) fn check_has_spelling(&self, name: &str) -> Result<(), ReadError> {
        let (StoredKind::External { external }, None) = (&self.kind, &self.domain) else {
            return Ok(());
        };
        let is_call = external.ends_with(')');
        let example = if is_call { format!("scipy.stats.{external}") } else { "…".to_owned() };
        let cause = format!("factor {name} is {external}, of which a record holds only the name");
        let advice = Advice::plain(format!(
            "only the program that has it can go on with this study; in Python, give it again, as in factors={{{name:?}: {example}}}"
        ));
        Err(ReadError::new(cause).advise([advice]))
    }
}

fn kind_of(domain: &Domain) -> StoredKind {
    let Some(levels) = domain.scale().levels() else {
        let spelled = domain.to_string();
        return match parse_factor(&spelled) {
            Ok(_) => StoredKind::Spelled(spelled),
            Err(_) => StoredKind::External { external: spelled },
        };
    };
    let all = || 0..levels.count();
    let weight = |level| significant(levels.probability(level), 12);
    match (&levels.values, levels.weights == Weights::Even) {
        (Values::Steps { .. }, _) => StoredKind::Spelled(domain.to_string()),
        (Values::Labels(labels), true) => StoredKind::Labels(labels.clone()),
        (_, false) if levels.count() > MAX_WEIGHTED as u64 => {
            StoredKind::External { external: domain.to_string() }
        }
        (Values::Labels(labels), false) => StoredKind::WeightedLabels {
            labels: labels.clone(),
            weights: all().map(weight).collect(),
        },
        _ if levels.count() == 1 => StoredKind::Spelled(format!("const:{}", levels.text(0))),
        (_, is_even) => {
            let weighed = |level| format!("{}={}", levels.text(level), number(weight(level)));
            let words =
                all().map(|level| if is_even { levels.text(level) } else { weighed(level) });
            StoredKind::Spelled(format!("choice:{}", words.collect::<Vec<_>>().join(":")))
        }
    }
}

impl PartialEq for StoredFactor {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl From<StoredFactor> for StoredKind {
    fn from(factor: StoredFactor) -> Self {
        factor.kind
    }
}

impl TryFrom<StoredKind> for StoredFactor {
    type Error = String;

    fn try_from(kind: StoredKind) -> Result<Self, String> {
        let domain = match &kind {
            StoredKind::Spelled(text) if text == UNBOUNDED => return Ok(Self::new(None)),
            StoredKind::External { .. } => return Ok(Self { kind, domain: None }),
            // A person may have spelled the factor differently from nrooks, so spell it afresh.
            StoredKind::Spelled(text) => return Ok(Self::new(Some(&parse_factor(text)?))),
            StoredKind::Labels(labels) => Domain::categories(labels),
            StoredKind::WeightedLabels { labels, weights } if labels.len() == weights.len() => {
                Domain::weighted_categories(labels.iter().zip(weights.iter().copied()))
            }
            StoredKind::WeightedLabels { .. } => return Err("each label needs one weight".into()),
        };
        Ok(Self { domain: Some(domain.map_err(|error| error.to_string())?), kind })
    }
}

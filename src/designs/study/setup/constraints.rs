//! A study's constraints: the texts that the user wrote, and the region that they make of its
//! factors.

use std::sync::Arc;

use crate::common::text::{ReadError, Result};
use crate::common::wording::listed;
use crate::designs::factors::{StoredFactor, parse_constraints};
use crate::designs::latin::space::region::Region;
use crate::designs::latin::space::warp::Warp;
use crate::designs::latin::{Constraint, Error, Space};

/// The most constraints that a study may have.
const MAX_CONSTRAINTS: usize = 200;

/// The most factors that a study's constraints may read. Finding a tiny region takes longer with
/// the cube of this number.
const MAX_FACTORS: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Constraints {
    /// Each constraint as it was written.
    pub texts: Vec<String>,
    /// A text may have several parts that are joined by `and`. These are all the parts, and for
    /// each the index of its text.
    parts: Vec<Constraint>,
    sources: Vec<usize>,
    /// A checksum of the texts and of the factors that they read. If it is unchanged, so is the
    /// region. It is `None` if there are no constraints.
    pub checksum: Option<u32>,
    /// Whether the user has just given any, as opposed to a record.
    pub are_given: bool,
}

impl Constraints {
    /// Reads `texts` as constraints on the factors of `space`. A text that is given twice counts
    /// once.
    pub(crate) fn read<'a>(texts: impl Iterator<Item = &'a String>, space: &Space) -> Result<Self> {
        let mut read = Self::default();
        for text in texts.map(|text| text.trim()) {
            if read.texts.iter().any(|known| known == text) {
                continue;
            }
            if read.texts.len() == MAX_CONSTRAINTS {
                return Err(ReadError::new(format!(
                    "a study may have at most {MAX_CONSTRAINTS} constraints"
                )));
            }
            read.parts.extend(parse_constraints(text, space)?);
            read.sources.resize(read.parts.len(), read.texts.len());
            read.texts.push(text.to_owned());
        }

        let mut factors: Vec<usize> =
            read.parts.iter().flat_map(|part| part.factors.clone()).collect();
        factors.sort_unstable();
        factors.dedup();
        if factors.len() > MAX_FACTORS {
            return Err(ReadError::new(format!(
                "constraints may name at most {MAX_FACTORS} factors"
            )));
        }
        let stored =
            factors.iter().map(|&factor| StoredFactor::new(Some(&space.domains()[factor])));
        let described = serde_json::json!([read.texts, stored.collect::<Vec<_>>()]);
        let mut checksum = flate2::Crc::new();
        checksum.update(described.to_string().as_bytes());
        read.checksum = (!read.texts.is_empty()).then(|| checksum.sum());
        Ok(read)
    }

    /// Confines `space` to the constraints. `known` gives a factor's strata if they were measured
    /// before.
    pub(crate) fn confine(
        &self,
        space: &mut Space,
        known: impl Fn(&str) -> Option<Warp>,
    ) -> Result<()> {
        let known = |factor: usize| known(&space.names()[factor]);
        let region = Region::new(space.domains(), self.parts.clone(), known);
        space.region = Some(Arc::new(region.map_err(|error| self.explain(&error, space))?));
        Ok(())
    }

    /// Makes `space` tell which runs obey the constraints, where its factors have no bounds and so
    /// no strata.
    pub(crate) fn filter(&self, space: &mut Space) -> Result<()> {
        let region = Region::as_filter(space.domains(), self.parts.clone());
        space.region = Some(Arc::new(region.map_err(|error| self.explain(&error, space))?));
        Ok(())
    }

    /// The text of the region's constraint with this index, in backticks.
    pub(crate) fn shown(&self, constraint: usize) -> String {
        format!("`{}`", self.texts[self.sources[constraint]])
    }

    /// Turns an error of a design in `space` into a message that gives factors by their names and
    /// constraints by their texts.
    pub(crate) fn explain(&self, error: &Error, space: &Space) -> ReadError {
        ReadError::new(match error {
            Error::BadConstraint { constraint, need } => {
                format!("{} {need}", self.shown(*constraint))
            }
            Error::EmptyRegion { constraints } => {
                let mut shown: Vec<String> =
                    constraints.iter().map(|&each| self.shown(each)).collect();
                shown.dedup();
                let together = if shown.len() > 1 { " together" } else { "" };
                let shown = listed(shown.into_iter()).join(" and ");
                format!("no run was found within the factors' bounds that obeys {shown}{together}")
            }
            _ => space.explain(error),
        })
    }
}

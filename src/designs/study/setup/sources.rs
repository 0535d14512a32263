//! All that a study is read with: what the user says now, and what was recorded before.

use std::io::Read;

use indexmap::IndexMap;

use super::given::{Bounds, Changes, Factors};
use crate::common::text::{Advice, Result};
use crate::designs::factors::{ListOptions, read_list};
use crate::designs::study::columns::access::Columns;
use crate::designs::study::record::{MAX_RECORD_BYTES, Recall, Record};

/// What is known of a table before it is read.
#[derive(Clone, Debug)]
pub struct Setup {
    /// They come before the record's. `Factors::Numeric(Bounds::Assumed)` leaves it all to that.
    pub factors: Factors,
    /// They add to the record's. `None` says that the user has no way to give any, as for a repair.
    pub changes: Option<Changes>,
    /// The first of these that is of the table is applied.
    pub records: Vec<Record>,
}

impl From<Factors> for Setup {
    fn from(factors: Factors) -> Self {
        Self { factors, changes: Some(Changes::default()), records: Vec::new() }
    }
}

/// Says nothing more than the record does.
impl From<Record> for Setup {
    fn from(record: Record) -> Self {
        Self { records: vec![record], ..Factors::Numeric(Bounds::Assumed).into() }
    }
}

impl Setup {
    /// The factors that the user names, but for those that are being added and may lack a column.
    pub(crate) fn old_factors(&self) -> Vec<(String, Bounds)> {
        let added = self.changes.iter().flat_map(|changes| &changes.was);
        let is_old = |(name, _): &&(String, _)| {
            added.clone().all(|(new, _)| !new.eq_ignore_ascii_case(name))
        };
        self.factors.named().iter().filter(is_old).cloned().collect()
    }

    /// Every factor that the records or the user name.
    pub(crate) fn known_factors(&self) -> Vec<(String, Bounds)> {
        self.records.iter().flat_map(listed_in).chain(self.factors.named().to_vec()).collect()
    }

    /// Whether neither the user nor a record says what the factors are.
    pub(crate) fn says_nothing(&self) -> bool {
        self.records.is_empty() && matches!(self.factors, Factors::Numeric(Bounds::Assumed))
    }

    /// Whether the table is a pool, or runs that were chosen from one, whose factors need no bounds.
    pub(crate) fn is_for_selecting(&self) -> bool {
        let mut named = self.factors.named().iter().map(|(_, bounds)| bounds);
        match &self.factors {
            Factors::Numeric(bounds) => matches!(bounds, Bounds::Observed),
            Factors::Named(_) => named.any(|bounds| matches!(bounds, Bounds::Observed)),
        }
    }

    /// Builds the pool's setup from this one, which is for the runs that are `kept`. The pool has
    /// their factors or, if nothing names any, those of its `own` records.
    #[doc(hidden)]
    pub fn of_pool(&self, kept: Option<&dyn Columns>, own: Vec<Record>) -> Result<Self> {
        let given = self.changes.clone().unwrap_or_default();
        let (mut factors, mut keeps_outside) = (self.factors.clone(), given.keeps_outside);
        if let Some(kept) = kept {
            let recall = Recall::find(kept, &self.records, &factors, &mut Vec::new())?;
            factors = recall.factors(kept, &factors)?;
            keeps_outside = recall.changes(given).keeps_outside;
        }
        let records = own.into_iter().filter(|_| factors.named().is_empty()).map(Record::optional);
        let (records, changes) =
            (records.collect(), Changes { keeps_outside, ..Changes::default() });
        Ok(Self { factors, changes: Some(changes), records })
    }
}

/// What a file that names factors holds.
#[doc(hidden)]
pub struct FactorFile {
    pub factors: Vec<(String, Bounds)>,
    /// If it is a record. The rest of that applies only if the table is its own.
    pub record: Option<Record>,
}

#[doc(hidden)]
impl FactorFile {
    /// Reads a list of factors, or a record.
    pub fn read(
        mut input: impl Read,
        name: &str,
        options: ListOptions,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut head)?;
        if let Some(record) = Record::read(&head, name)? {
            return Ok(record.into());
        }
        let listed = read_list(head.chain(input), options, notes)?;
        let given = listed.into_iter().map(|(name, domain)| (name, Bounds::Given(domain)));
        Ok(Self { factors: given.collect(), record: None })
    }

    /// Puts each of `others` in the place of the factor of its name, or else at the end. One that the
    /// file has no bounds for gets the `usual` ones.
    pub fn with(mut self, others: &[(String, Bounds)], usual: &Bounds) -> Result<Self> {
        let unbounded = self.factors.iter_mut().filter(|own| matches!(own.1, Bounds::Observed));
        unbounded.for_each(|(_, bounds)| *bounds = usual.clone());
        let mut factors: IndexMap<_, _> = self.factors.into_iter().collect();
        factors.extend(others.iter().cloned());
        self.factors = factors.into_iter().collect();
        for (name, stored) in self.record.iter().flat_map(|record| &record.factors) {
            if stored.domain.is_none() && others.iter().all(|own| own.0 != *name) {
                stored.check_has_spelling(name)?;
            }
        }
        Ok(self)
    }
}

impl From<Record> for FactorFile {
    fn from(record: Record) -> Self {
        Self { factors: listed_in(&record), record: Some(record.optional()) }
    }
}

fn listed_in(record: &Record) -> Vec<(String, Bounds)> {
    let bounds = |domain: Option<_>| domain.map_or(Bounds::Observed, Bounds::Given);
    record.factors.iter().map(|(name, own)| (name.clone(), bounds(own.domain.clone()))).collect()
}

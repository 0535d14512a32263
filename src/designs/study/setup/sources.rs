//! The `Setup` that a study is read with (what the user says now, and what earlier commands saved),
//! and the files that list a study's factors.

use std::io::Read;

use indexmap::IndexMap;

use super::given::{Bounds, Changes, Factors};
use crate::common::text::{Advice, Result, for_shell};
use crate::designs::factors::{ListOptions, read_list};
use crate::designs::study::columns::access::Columns;
use crate::designs::study::record::{AppliedRecord, MAX_RECORD_BYTES, Record};

/// The information needed to read a table as a study: its factors, what has happened to its runs,
/// and any records that earlier commands saved.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The factors that the user gives, which override those in the study's saved record.
    /// `Factors::Numeric(Bounds::Assumed)` leaves the factors wholly to the record.
    pub factors: Factors,
    /// The failed runs, added factors and other changes that the user reports, in addition to those
    /// in the study's saved record. `None` means that the command has no options for reporting any,
    /// as with `repair`.
    pub changes: Option<Changes>,
    /// Saved records of studies, any of which may describe this table. The first one that matches
    /// the table is used.
    pub records: Vec<Record>,
}

impl From<Factors> for Setup {
    fn from(factors: Factors) -> Self {
        Self { factors, changes: Some(Changes::default()), records: Vec::new() }
    }
}

/// Makes the settings for reading a table wholly from a study's saved record, with no input from
/// the user.
impl From<Record> for Setup {
    fn from(record: Record) -> Self {
        Self { records: vec![record], ..Factors::Numeric(Bounds::Assumed).into() }
    }
}

impl Setup {
    /// The factors that the user names, except those that are being added and so may lack a column.
    pub(crate) fn old_factors(&self) -> Vec<(String, Bounds)> {
        let added = self.changes.iter().flat_map(|changes| &changes.was);
        let is_old = |(name, _): &&(String, _)| {
            added.clone().all(|(new, _)| !new.eq_ignore_ascii_case(name))
        };
        self.factors.named().iter().filter(is_old).cloned().collect()
    }

    /// Every factor named by the user or in any of the saved study records, with its bounds.
    pub(crate) fn known_factors(&self) -> Vec<(String, Bounds)> {
        self.records.iter().flat_map(listed_in).chain(self.factors.named().to_vec()).collect()
    }

    /// The constraints that the user gives, after those that come with factors from another study's
    /// record.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = &String> {
        let lenders = self.records.iter().filter(|record| record.lends_factors);
        let given = self.changes.iter().flat_map(|changes| &changes.constraints);
        lenders.flat_map(|record| &record.constraints).chain(given)
    }

    /// Whether neither the user nor a saved record of the study says what the factors are.
    pub(crate) fn says_nothing(&self) -> bool {
        self.records.is_empty() && matches!(self.factors, Factors::Numeric(Bounds::Assumed))
    }

    /// Whether the table is being read for `select`, either as the candidate runs to choose from or
    /// as runs already chosen. Its factors then need no bounds.
    pub(crate) fn is_for_selecting(&self) -> bool {
        let mut named = self.factors.named().iter().map(|(_, bounds)| bounds);
        match &self.factors {
            Factors::Numeric(bounds) => matches!(bounds, Bounds::Observed),
            Factors::Named(_) => named.any(|bounds| matches!(bounds, Bounds::Observed)),
        }
    }

    /// Builds the settings for reading a pool, the table of candidate runs that `select` chooses
    /// from. `self` has the settings for `kept`, the table of runs that the study already has, and
    /// the pool gets the same factors. If neither the user nor the record of `kept` names any
    /// factors, they come from `pool_records`, the records saved with the pool.
    #[doc(hidden)]
    pub fn of_pool(&self, kept: Option<&dyn Columns>, pool_records: Vec<Record>) -> Result<Self> {
        let given = self.changes.clone().unwrap_or_default();
        let mut factors = self.factors.clone();
        let mut keeps_outside = given.keeps_outside;
        let mut constraints: Vec<String> = self.constraints().cloned().collect();
        if let Some(kept) = kept {
            let applied = AppliedRecord::find(kept, &self.records, &factors, &mut Vec::new())?;
            factors = applied.factors(kept, &factors)?;
            keeps_outside = applied.changes(given).keeps_outside;
            constraints
                .splice(..0, applied.record.into_iter().flat_map(|record| record.constraints));
        }
        let records =
            pool_records.into_iter().filter(|_| factors.named().is_empty()).map(Record::optional);
        let records = records.collect();
        let changes = Changes { constraints, keeps_outside, ..Changes::default() };
        Ok(Self { factors, changes: Some(changes), records })
    }
}

/// The contents of a file that names factors, which is either a plain list of factors or a study's
/// saved record.
#[doc(hidden)]
pub struct FactorFile {
    pub factors: Vec<(String, Bounds)>,
    /// The study's saved record, if the file is one and not a plain list of factors. Its factors
    /// and their constraints apply to any table, but the rest applies only to the table that it was
    /// saved for.
    pub record: Option<Record>,
}

#[doc(hidden)]
impl FactorFile {
    /// Reads the factors from a file that is either a plain list of factors or a study's saved
    /// record.
    pub fn read(
        mut input: impl Read,
        name: &str,
        options: ListOptions,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut head)?;
        if let Some(record) = Record::read(&head, name)? {
            let file = Self::from(record);
            notes.push(read_from_list(&file.factors));
            return Ok(file);
        }
        let listed = read_list(head.chain(input), options, notes)?;
        let given = listed.into_iter().map(|(name, domain)| (name, Bounds::Given(domain)));
        let factors: Vec<_> = given.collect();
        notes.push(read_from_list(&factors));
        Ok(Self { factors, record: None })
    }

    /// Merges `others` into the file's factors. Each replaces the factor of the same name, or else
    /// goes at the end. A factor for which the file has no bounds gets the `usual` bounds.
    pub fn with(mut self, others: &[(String, Bounds)], usual: &Bounds) -> Result<Self> {
        let unbounded =
            self.factors.iter_mut().filter(|(_, bounds)| matches!(bounds, Bounds::Observed));
        unbounded.for_each(|(_, bounds)| *bounds = usual.clone());
        let mut factors: IndexMap<_, _> = self.factors.into_iter().collect();
        factors.extend(others.iter().cloned());
        self.factors = factors.into_iter().collect();
        for (name, stored) in self.record.iter().flat_map(|record| &record.factors) {
            if stored.domain.is_none() && others.iter().all(|(other, _)| other != name) {
                stored.check_has_spelling(name)?;
            }
        }
        Ok(self)
    }
}

impl From<Record> for FactorFile {
    fn from(mut record: Record) -> Self {
        record.lends_factors = true;
        Self { factors: listed_in(&record), record: Some(record.optional()) }
    }
}

/// Shows how a list of factors was read, since such lists come in many forms.
fn read_from_list(factors: &[(String, Bounds)]) -> Advice {
    let spelled = |(name, bounds): &(String, Bounds)| match bounds {
        Bounds::Given(domain) => format!("{}={domain}", for_shell(name)),
        _ => for_shell(name),
    };
    let all: Vec<String> = factors.iter().map(spelled).collect();
    Advice::plain(format!("the file lists these factors: {}", all.join(", ")))
}

fn listed_in(record: &Record) -> Vec<(String, Bounds)> {
    let bounds = |domain: Option<_>| domain.map_or(Bounds::Observed, Bounds::Given);
    record
        .factors
        .iter()
        .map(|(name, factor)| (name.clone(), bounds(factor.domain.clone())))
        .collect()
}

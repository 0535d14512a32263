//! Converts what Python knows of a study before its table is read: the factors, changes such as
//! failed runs, and records (the settings that earlier calls saved).

use std::path::PathBuf;

use nrooks::factors::ListOptions;
use nrooks::study::{Bounds, Changes, FactorFile, Factors, Failed, Record, Setup};
use nrooks::text::ReadError;
use pyo3::prelude::*;

use crate::advice::{Notes, error_in, noting_in};
use crate::domain::PyDomain;

#[pyclass(frozen, name = "Record", module = "nrooks._native")]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        let read = Record::read(text.as_bytes(), "the record");
        let read =
            read.and_then(|record| record.ok_or_else(|| ReadError::new("this is no record")));
        read.map(Self).map_err(|cause| error_in("the text", &cause, &[]))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }

    fn certain(&self) -> Self {
        Self(self.0.clone().certain())
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    fn names(&self) -> Vec<String> {
        FactorFile::from(self.0.clone()).factors.into_iter().map(|(name, _)| name).collect()
    }

    /// Returns the factors that this record (a study's saved settings) lists, and the record
    /// itself, in the form that `read_factors` returns for a file. `restored` has the distributions
    /// of which the record knows only the names.
    fn listed(&self, restored: Vec<(String, Option<PyRef<PyDomain>>)>) -> PyResult<PyFactorFile> {
        let given = |(name, domain): (String, Option<PyRef<PyDomain>>)| {
            Some((name, Bounds::Given(domain?.0.clone())))
        };
        let restored: Vec<_> = restored.into_iter().filter_map(given).collect();
        let file = FactorFile::from(self.0.clone()).with(&restored, &Bounds::Observed);
        file.map(converted).map_err(|cause| error_in("the record", &cause, &[]))
    }
}

type PyFactorFile = (Vec<(String, Option<PyDomain>)>, Option<PyRecord>);

fn converted(FactorFile { factors, record }: FactorFile) -> PyFactorFile {
    let domain =
        |bounds| if let Bounds::Given(domain) = bounds { Some(PyDomain(domain)) } else { None };
    let factors = factors.into_iter().map(|(name, bounds)| (name, domain(bounds)));
    (factors.collect(), record.map(PyRecord))
}

/// Parses `bytes`, the contents of the file at `path`, as a list of a study's factors. If the file
/// is a record (a study's saved settings), that record is returned too.
#[pyfunction]
pub fn read_factors(
    py: Python,
    path: PathBuf,
    bytes: &[u8],
    sheet: Option<&str>,
) -> PyResult<(PyFactorFile, Notes)> {
    noting_in(py, &path, |notes| {
        let name = path.display().to_string();
        let options = ListOptions { sheet, decimal: None };
        FactorFile::read(bytes, &name, options, notes)?.with(&[], &Bounds::Observed).map(converted)
    })
}

#[derive(FromPyObject)]
struct PyChanges {
    constraints: Vec<String>,
    failed_rows: Vec<usize>,
    failed_ids: Vec<String>,
    failed_cells: Vec<(String, Vec<String>)>,
    keeps_outside: Option<bool>,
    was: Vec<(String, String)>,
    done: Option<usize>,
}

impl From<PyChanges> for Changes {
    fn from(given: PyChanges) -> Self {
        let PyChanges {
            constraints,
            failed_rows,
            failed_ids,
            failed_cells,
            keeps_outside,
            was,
            done,
        } = given;
        let by_ids = (!failed_ids.is_empty()).then_some(Failed::Ids(failed_ids));
        let by_cells = failed_cells.into_iter().map(|(name, values)| Failed::Cells(name, values));
        let failed = by_cells.chain(by_ids).chain([Failed::Rows(failed_rows)]).collect();
        Self { constraints, failed, keeps_outside, was, done }
    }
}

pub type Named<'py> = Vec<(String, Option<PyRef<'py, PyDomain>>)>;

/// Converts the (name, domain) pairs that Python gives for a study's factors to the library's type.
/// If there are none, every column of numbers is a factor. A factor that has no domain (set of
/// allowed values) gets the `usual` bounds.
pub fn factors(named: Named, usual: Bounds) -> Factors {
    let bounds = |domain: Option<PyRef<PyDomain>>| {
        domain.map_or(usual.clone(), |domain| Bounds::Given(domain.0.clone()))
    };
    let named: Vec<_> = named.into_iter().map(|(name, domain)| (name, bounds(domain))).collect();
    if named.is_empty() { Factors::Numeric(usual) } else { Factors::Named(named) }
}

#[pyclass(frozen, name = "Setup", module = "nrooks._native")]
pub struct PySetup(pub Setup);

#[pymethods]
impl PySetup {
    #[new]
    fn new(
        named: Named,
        is_pool: bool,
        changes: Option<PyChanges>,
        records: Vec<PyRef<PyRecord>>,
    ) -> Self {
        let usual = if is_pool { Bounds::Observed } else { Bounds::Assumed };
        let records = records.iter().map(|record| record.0.clone()).collect();
        Self(Setup { factors: factors(named, usual), changes: changes.map(Changes::from), records })
    }
}

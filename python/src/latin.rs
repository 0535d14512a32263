//! Checks, extends, selects from and repairs a Latin hypercube study that Python holds as a data
//! frame.
//!
//! Each call that changes the study returns the fields of its Python result, the edit to apply to
//! the table, the study's record (the settings to keep for the next call), a plot, and messages for
//! the user.

use std::collections::BTreeMap;
use std::sync::Arc;

use nrooks::latin::{Clash, FactorReport, MAX_RUNS, MAX_VALUES, Placement, Quality, Reliance};
use nrooks::latin::{Design, Domain};
use nrooks::study::StudyReport;
use nrooks::study::{Columns, NewCells, Outcome, Record, Setup, Study};
use nrooks::table::{Mark, RecordFile};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::advice::{Notes, advised, noting, noting_in, worded};
use crate::domain::PyDomain;
use crate::edit::PyEdit;
use crate::filling::GivenResults;
use crate::frame::Frame;
use crate::request::PyRequest;
use crate::setup::{PyRecord, PySetup};
use crate::source::{AnyColumns, SourceParts};

/// The estimated memory use of an operation on a design: bytes for each value (one factor of one
/// run), and further bytes for each run. The figures are a little over the peak use of `new` and
/// `repair`.
const BYTES: [usize; 2] = [48, 240];

/// Raises `MemoryError` unless the memory for a design of this size can be reserved. Rust aborts
/// the process when memory runs out, so a call checks before it starts.
#[pyfunction]
pub fn check_memory(runs: usize, factors: usize) -> PyResult<()> {
    reserve(runs, factors, 1)
}

fn reserve(runs: usize, factors: usize, times: usize) -> PyResult<()> {
    // A design past the library's limits reserves nothing, since the library refuses it with a
    // better message.
    let is_allowed = runs <= MAX_RUNS && runs.saturating_mul(factors) <= MAX_VALUES;
    let bytes =
        if is_allowed { runs.saturating_mul(times * factors * BYTES[0] + BYTES[1]) } else { 0 };
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(bytes);
    // Without this, the compiler may remove an allocation that is never used.
    std::hint::black_box(&room);
    let needed = format!("{runs} runs of {factors} factors need about {} MB", bytes / 1_000_000);
    reserved.map_err(|_| PyMemoryError::new_err(needed))
}

/// Moves the values of a plain NumPy array so that it becomes a Latin hypercube. An array has no
/// ids, results or names, so this fast path builds no `Study` and avoids its copies. Returns `None`
/// on any error, and the caller then builds a `Study`, which says what is wrong.
#[pyfunction]
pub fn repaired<'py>(
    py: Python<'py>,
    sample: PyReadonlyArray1<f64>,
    domains: Vec<Option<PyRef<PyDomain>>>,
    centered: bool,
) -> PyResult<Option<Bound<'py, PyArray1<f64>>>> {
    let or_unit =
        |domain: Option<PyRef<PyDomain>>| domain.map_or(Domain::UNIT, |domain| domain.0.clone());
    let domains: Vec<_> = domains.into_iter().map(or_unit).collect();
    let values = sample.to_vec()?;
    let repair = py.detach(|| Design::new(&domains, &values)?.repair(placement(centered)));
    Ok(repair.ok().map(|repair| PyArray1::from_vec(py, repair.values)))
}

fn placement(centered: bool) -> Placement {
    if centered { Placement::Centered } else { Placement::Nearest }
}

type Made<Fields> = (Fields, PyEdit, PyRecord, Picture, Notes);
type Drawing = dyn Fn(&Study<AnyColumns>, &[usize]) -> String + Send + Sync;

/// A deferred SVG plot of the result of an operation on a study. It holds the study and a drawing
/// function, and draws nothing until the user asks.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Picture(Arc<Study<AnyColumns>>, Box<Drawing>);

#[pymethods]
impl Picture {
    fn svg(&self, py: Python, names: Vec<String>) -> PyResult<String> {
        let factors = self.0.plotted_factors(names.iter().map(String::as_str));
        let factors = factors.map_err(|cause| advised(&cause))?;
        Ok(py.detach(|| self.1(&self.0, &factors)))
    }
}

fn measures(quality: &Quality) -> BTreeMap<&'static str, Option<f64>> {
    BTreeMap::from([
        ("discrepancy", quality.discrepancy),
        ("least_distance", quality.least_distance),
        ("largest_correlation", quality.largest_correlation),
        ("maxpro", quality.maxpro),
        ("wraparound", quality.wraparound),
    ])
}

/// Returns the fields of Python's `Report` as a dict. `rows` holds the table's row for each run.
fn report_fields<'py>(
    py: Python<'py>,
    report: &StudyReport,
    rows: &[usize],
) -> PyResult<Bound<'py, PyDict>> {
    let fields = measures(&report.quality).into_pyobject(py)?;
    let factors = &report.strata.factors;
    let rows_of = |clash: &Clash| clash.runs.iter().map(|&run| rows[run]).collect();
    let clashes: Vec<Vec<Vec<_>>> =
        factors.iter().map(|factor| factor.clashes.iter().map(rows_of).collect()).collect();
    let shares: Vec<_> = factors.iter().map(FactorReport::share_filled).collect();
    let empty: Vec<Vec<_>> = factors.iter().map(|factor| factor.empty().collect()).collect();
    let rests_on_rounding = factors.iter().any(|factor| factor.reliance != Reliance::None);
    let stages: BTreeMap<_, _> = report.stages().collect();
    let mut uncounted = [&report.failed[..], &report.outside].concat();
    uncounted.sort_unstable();
    fields.set_item("is_latin", report.is_latin)?;
    fields.set_item("done", report.done)?;
    fields.set_item("next_stage", report.next_stage)?;
    fields.set_item("strata", report.strata.strata)?;
    fields.set_item("share_filled", shares)?;
    fields.set_item("empty_strata", empty)?;
    fields.set_item("clashes", clashes)?;
    fields.set_item("rests_on_rounding", rests_on_rounding)?;
    fields.set_item("random", measures(&report.random))?;
    fields.set_item("stages", Some(stages).filter(|stages| !stages.is_empty()))?;
    fields.set_item("uncounted", Some(uncounted).filter(|rows| !rows.is_empty()))?;
    Ok(fields)
}

#[pyclass(frozen, name = "Study", module = "nrooks._native")]
pub struct PyStudy {
    study: Arc<Study<AnyColumns>>,
    #[pyo3(get)]
    notes: Notes,
    /// The text of the file that the study's table was loaded from, or `None` if there was no file.
    #[pyo3(get)]
    text: Option<Vec<u8>>,
}

impl PyStudy {
    fn read(py: Python, source: SourceParts, setup: &Setup) -> PyResult<Self> {
        let path = source.path.clone();
        let read = |notes: &mut _| {
            let (columns, text) = source.columns(setup, notes)?;
            let study = Study::read(columns, setup, notes);
            let Some(beside) = path.as_deref().and_then(RecordFile::beside) else {
                return Ok((study?, text));
            };
            let study = study.map_err(|error| beside.blame_absence(error, setup))?;
            beside.settle(study.record(), notes);
            Ok((study, text))
        };
        let ((study, text), notes) = match &path {
            Some(path) => noting_in(py, path, read)?,
            None => noting(py, read)?,
        };
        Ok(Self { study: Arc::new(study), notes, text })
    }

    fn picture(&self, draw: Box<Drawing>) -> Picture {
        Picture(Arc::clone(&self.study), draw)
    }
}

#[pymethods]
impl PyStudy {
    /// Reads a study from a table of runs.
    ///
    /// Only `select` gives a `pool`, the candidates that it chooses new runs from. The table then
    /// holds the runs that the user already has, and is read with the same factors as the pool.
    #[new]
    fn new(
        py: Python,
        source: SourceParts,
        setup: &PySetup,
        pool: Option<&Self>,
    ) -> PyResult<Self> {
        let factors = pool.map_or_else(|| setup.0.factors.clone(), |pool| pool.study.factors());
        Self::read(py, source, &Setup { factors, ..setup.0.clone() })
    }

    /// Reads the pool, which is the table of candidate runs that `select` chooses from. `records`
    /// are the pool's own saved settings, while `setup` describes the existing runs that are
    /// `kept`.
    #[staticmethod]
    fn pool(
        py: Python,
        source: SourceParts,
        records: Vec<PyRef<PyRecord>>,
        setup: &PySetup,
        kept: Option<SourceParts>,
    ) -> PyResult<Self> {
        let records = records.iter().map(|record| record.0.clone()).collect();
        let (of_pool, _) = noting(py, |notes| {
            let kept = kept.map(|kept| kept.columns(&setup.0, notes)).transpose()?;
            setup.0.of_pool(kept.as_ref().map(|(columns, _)| columns as _), records)
        })?;
        Self::read(py, source, &of_pool)
    }

    #[staticmethod]
    fn fresh(py: Python, setup: &PySetup, others: Vec<String>, is_staged: bool) -> PyResult<Self> {
        let empty = |names| Box::new(Frame::empty(names)) as _;
        let (study, notes) =
            noting(py, |notes| Study::fresh(&setup.0, &others, is_staged, empty, notes))?;
        Ok(Self { study: Arc::new(study), notes, text: None })
    }

    /// A hash of the record (the study's saved settings) that was used to read the table, or `None`
    /// if no record was used.
    #[getter]
    fn fingerprint(&self) -> Option<u64> {
        self.study.record().map(Record::fingerprint)
    }

    #[getter]
    fn id_column(&self) -> Option<usize> {
        self.study.id_column()
    }

    /// Returns the id of the run in each of these table rows, or `None` if the table has no ids.
    fn ids(&self, rows: Vec<usize>) -> Option<Vec<String>> {
        let column = self.study.id_column()?;
        Some(rows.into_iter().map(|row| self.study.columns().text(row, column).into()).collect())
    }

    fn factors(&self) -> Vec<(String, PyDomain)> {
        let names = self.study.space().names();
        let domains = self.study.space().domains();
        names.iter().cloned().zip(domains.iter().cloned().map(PyDomain)).collect()
    }

    fn names(&self) -> Vec<String> {
        self.study.columns().outline().headers.concat()
    }

    /// Checks whether the study is a Latin hypercube. Returns the fields of Python's `Report`, the
    /// report as text, a plot, and messages for the user.
    ///
    /// `stages` lists sizes, such as 10 and 20, at each of which the first runs must be Latin. Each
    /// size is then its own number of strata, so `strata` is ignored.
    fn check<'py>(
        &self,
        py: Python<'py>,
        strata: Option<usize>,
        stages: Option<Vec<usize>>,
    ) -> PyResult<(Bound<'py, PyDict>, String, Picture, Notes)> {
        let study = &self.study;
        // The clashes in a report take as much memory as the values do, so reserve for both.
        let runs = strata.unwrap_or(0).max(study.columns().outline().rows);
        reserve(runs, study.space().names().len(), 2)?;
        let (report, notes) = noting(py, |notes| match stages {
            Some(sizes) => study.check_stages(&sizes, notes),
            None => study.check(strata, notes),
        })?;
        let fields = report_fields(py, &report, &study.rows())?;
        let words = report.to_string();
        let picture = self.picture(Box::new(move |study, shown| study.plot_report(&report, shown)));
        Ok((fields, words, picture, notes))
    }

    /// Adds runs in batches. `sizes` gives the study's total number of runs after each batch.
    ///
    /// The tuple returned starts with three facts: whether the design is now a Latin hypercube,
    /// whether the number of dropped runs is proved to be the fewest, and the correlations between
    /// factors that were reached.
    fn extend(
        &self,
        py: Python,
        sizes: Vec<usize>,
        request: &PyRequest,
    ) -> PyResult<Made<(bool, bool, Vec<f64>)>> {
        let study = &self.study;
        check_memory(sizes.last().copied().unwrap_or(0), study.space().names().len())?;
        let (mut outcome, notes) =
            noting(py, |notes| request.asked.extend(study, &sizes, request.watcher(), notes))?;
        let made = &outcome.result;
        let fields = (made.is_latin(), made.proved_fewest, made.correlations.clone());
        let record = PyRecord(outcome.record.clone());
        // The picture needs none of the edit's values, so they are moved to Python and not copied.
        let is_value = |(_, cells): &mut _| matches!(cells, NewCells::Values { .. });
        let values: Vec<_> = outcome.edit.added.extract_if(.., is_value).collect();
        let mut edit = outcome.edit.clone();
        edit.added.extend(values);
        let edit = PyEdit::new(py, edit)?;
        let draw = move |study: &Study<_>, shown: &[_]| study.plot_extension(&outcome, shown);
        Ok((fields, edit, record, self.picture(Box::new(draw)), notes))
    }

    /// Chooses runs for a design from this table of candidates. The aim is one run in each of
    /// `size` intervals of every factor. The tuple returned starts with a number for each factor:
    /// the fraction of its intervals that hold a run.
    fn select(
        &self,
        py: Python,
        kept: Option<&Self>,
        size: usize,
        request: &PyRequest,
    ) -> PyResult<Made<Vec<f64>>> {
        let pool = &self.study;
        let kept = kept.map(|kept| Arc::clone(&kept.study));
        let (Outcome { result, edit, record }, notes) = noting(py, |notes| {
            let sampler = request.asked.sampler(pool.space(), request.watcher())?;
            pool.select(kept.as_deref(), size, &sampler, notes)
        })?;
        let shares = result.shares_filled();
        let draw = move |pool: &Study<_>, shown: &[_]| {
            pool.plot_selection(kept.as_deref(), &result, shown)
        };
        Ok((shares, PyEdit::new(py, edit)?, PyRecord(record), self.picture(Box::new(draw)), notes))
    }

    /// The rows of the runs that are to be made next.
    fn next_rows(&self, py: Python) -> PyResult<(Vec<usize>, Notes)> {
        noting(py, |notes| self.study.next_rows(notes))
    }

    /// The edit that puts `results` into the study, and its record afterwards.
    fn fill(&self, py: Python, results: Vec<GivenResults>) -> PyResult<(PyEdit, PyRecord, Notes)> {
        let (mut filling, _) = noting(py, |_| self.study.filling())?;
        for each in results {
            each.add_to(py, &mut filling, Mark::Point)?;
        }
        let mut notes = Vec::new();
        let edit = PyEdit::new(py, filling.finish(&mut notes))?;
        Ok((edit, PyRecord(self.study.record_to_store()), worded(&notes)))
    }

    /// Returns the study's answers as JSON and as text, a plot, and messages for the user.
    fn estimate(
        &self,
        py: Python,
        events: Vec<String>,
    ) -> PyResult<(String, String, Picture, Notes)> {
        let (answers, notes) = noting(py, |notes| self.study.estimate(&events, notes))?;
        let [json, words] = [answers.json(), answers.to_string()];
        let picture =
            self.picture(Box::new(move |study, shown| study.plot_answers(&answers, shown)));
        Ok((json, words, picture, notes))
    }

    fn repair(&self, py: Python, centered: bool, force: bool) -> PyResult<Made<()>> {
        let (Outcome { result, edit, record }, notes) =
            noting(py, |notes| self.study.repair_or_force(placement(centered), force, notes))?;
        let draw = move |study: &Study<_>, shown: &[_]| study.plot_repair(&result, shown);
        Ok(((), PyEdit::new(py, edit)?, PyRecord(record), self.picture(Box::new(draw)), notes))
    }
}

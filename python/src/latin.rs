//! A study of a data frame. Each call gives a result's fields, an edit, a record, a picture and notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use nrooks::latin::{Clash, FactorReport, MAX_RUNS, MAX_VALUES, Placement, Quality, Reliance};
use nrooks::latin::{Design, Domain};
use nrooks::study::StudyReport;
use nrooks::study::{Bounds, Columns, NewCells, Outcome, Record, Setup, Study};
use nrooks::table::RecordFile;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::advice::{Notes, advised, noting, noting_in};
use crate::domain::PyDomain;
use crate::edit::PyEdit;
use crate::frame::Frame;
use crate::request::PyRequest;
use crate::setup::{Named, PyRecord, PySetup, factors};
use crate::source::{AnyColumns, SourceParts};

/// Bytes for each value, and besides for each run: a little over the peaks of `new` and `repair`.
const BYTES: [usize; 2] = [48, 240];

/// Rust ends the process when memory runs out, so what a call will need is asked for first.
#[pyfunction]
pub fn check_memory(runs: usize, factors: usize) -> PyResult<()> {
    reserve(runs, factors, 1)
}

fn reserve(runs: usize, factors: usize, times: usize) -> PyResult<()> {
    // Past the limits there is a better message.
    let is_allowed = runs <= MAX_RUNS && runs.saturating_mul(factors) <= MAX_VALUES;
    let bytes =
        if is_allowed { runs.saturating_mul(times * factors * BYTES[0] + BYTES[1]) } else { 0 };
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(bytes);
    // Memory that is never used may otherwise never be asked for.
    std::hint::black_box(&room);
    let needed = format!("{runs} runs of {factors} factors need about {} MB", bytes / 1_000_000);
    reserved.map_err(|_| PyMemoryError::new_err(needed))
}

/// A plain array has no ids, results or names, so it needs no study and none of its copies.
/// `None` leaves it to a study to say what is wrong.
#[pyfunction]
pub fn repaired<'py>(
    py: Python<'py>,
    sample: PyReadonlyArray1<f64>,
    domains: Vec<Option<PyRef<PyDomain>>>,
    centered: bool,
) -> PyResult<Option<Bound<'py, PyArray1<f64>>>> {
    let domain = |own: Option<PyRef<PyDomain>>| own.map_or(Domain::UNIT, |own| own.0.clone());
    let (domains, values): (Vec<_>, _) =
        (domains.into_iter().map(domain).collect(), sample.to_vec()?);
    let repair = py.detach(|| Design::new(&domains, &values)?.repair(placement(centered)));
    Ok(repair.ok().map(|repair| PyArray1::from_vec(py, repair.values)))
}

fn placement(centered: bool) -> Placement {
    if centered { Placement::Centered } else { Placement::Nearest }
}

type Made<Fields> = (Fields, PyEdit, PyRecord, Picture, Notes);
type Drawing = dyn Fn(&Study<AnyColumns>, &[usize]) -> String + Send + Sync;

/// What is needed to draw a result, should anyone ask.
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

/// `rows` has the row of each run.
fn report_fields<'py>(
    py: Python<'py>,
    report: &StudyReport,
    rows: &[usize],
) -> PyResult<Bound<'py, PyDict>> {
    let (fields, each) = (measures(&report.quality).into_pyobject(py)?, &report.strata.factors);
    let rows_of = |clash: &Clash| clash.runs.iter().map(|&run| rows[run]).collect();
    let clashes: Vec<Vec<Vec<_>>> =
        each.iter().map(|own| own.clashes.iter().map(rows_of).collect()).collect();
    let shares: Vec<_> = each.iter().map(FactorReport::share_filled).collect();
    let empty: Vec<Vec<_>> = each.iter().map(|own| own.empty().collect()).collect();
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
    fields.set_item("rests_on_rounding", each.iter().any(|own| own.reliance != Reliance::None))?;
    fields.set_item("random", measures(&report.random))?;
    fields.set_item("stages", Some(stages).filter(|own| !own.is_empty()))?;
    fields.set_item("uncounted", Some(uncounted).filter(|rows| !rows.is_empty()))?;
    Ok(fields)
}

#[pyclass(frozen, name = "Study", module = "nrooks._native")]
pub struct PyStudy {
    study: Arc<Study<AnyColumns>>,
    #[pyo3(get)]
    notes: Notes,
    /// The table's text, if it came from a file.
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
    /// Runs that are kept have the factors of their `pool`.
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

    /// `records` are the pool's, and `setup` is about the runs that are `kept`.
    #[staticmethod]
    fn pool(
        py: Python,
        source: SourceParts,
        records: Vec<PyRef<PyRecord>>,
        setup: &PySetup,
        kept: Option<SourceParts>,
    ) -> PyResult<Self> {
        let records = records.iter().map(|own| own.0.clone()).collect();
        let (of_pool, _) = noting(py, |notes| {
            let kept = kept.map(|kept| kept.columns(&setup.0, notes)).transpose()?;
            setup.0.of_pool(kept.as_ref().map(|(own, _)| own as _), records)
        })?;
        Self::read(py, source, &of_pool)
    }

    #[staticmethod]
    fn fresh(py: Python, named: Named, others: Vec<String>, is_staged: bool) -> PyResult<Self> {
        let (factors, empty) =
            (factors(named, Bounds::Observed), |names| Box::new(Frame::empty(names)) as _);
        let (study, notes) =
            noting(py, |notes| Study::fresh(&factors, &others, is_staged, empty, notes))?;
        Ok(Self { study: Arc::new(study), notes, text: None })
    }

    /// That of the record which was applied, if one was.
    #[getter]
    fn fingerprint(&self) -> Option<u64> {
        self.study.record().map(Record::fingerprint)
    }

    #[getter]
    fn id_column(&self) -> Option<usize> {
        self.study.id_column()
    }

    /// The id in each of these rows, or nothing if the table has no ids.
    fn ids(&self, rows: Vec<usize>) -> Option<Vec<String>> {
        let column = self.study.id_column()?;
        Some(rows.into_iter().map(|row| self.study.columns().text(row, column).into()).collect())
    }

    fn factors(&self) -> Vec<(String, PyDomain)> {
        let (names, domains) = (self.study.space().names(), self.study.space().domains());
        names.iter().cloned().zip(domains.iter().cloned().map(PyDomain)).collect()
    }

    fn names(&self) -> Vec<String> {
        self.study.columns().outline().headers.concat()
    }

    /// With `stages`, `strata` is passed over. It gives the report's words too.
    fn check<'py>(
        &self,
        py: Python<'py>,
        strata: Option<usize>,
        stages: Option<Vec<usize>>,
    ) -> PyResult<(Bound<'py, PyDict>, String, Picture, Notes)> {
        let study = &self.study;
        // A report's clashes take as much again.
        let runs = strata.unwrap_or(0).max(study.columns().outline().rows);
        reserve(runs, study.space().names().len(), 2)?;
        let (report, notes) = noting(py, |notes| match stages {
            Some(sizes) => study.check_stages(&sizes, notes),
            None => study.check(strata, notes),
        })?;
        let (fields, words) = (report_fields(py, &report, &study.rows())?, report.to_string());
        let picture = self.picture(Box::new(move |study, shown| study.plot_report(&report, shown)));
        Ok((fields, words, picture, notes))
    }

    /// It gives whether the result is Latin and proved fewest, and the correlations reached.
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
        // The picture needs none of the edit's values, so Python gets them with no copy.
        let is_value = |(_, cells): &mut _| matches!(cells, NewCells::Values { .. });
        let values: Vec<_> = outcome.edit.added.extract_if(.., is_value).collect();
        let mut edit = outcome.edit.clone();
        edit.added.extend(values);
        let edit = PyEdit::new(py, edit)?;
        let draw = move |study: &Study<_>, shown: &[_]| study.plot_extension(&outcome, shown);
        Ok((fields, edit, record, self.picture(Box::new(draw)), notes))
    }

    /// Chooses from this pool, and gives each factor's share of strata filled.
    fn select(
        &self,
        py: Python,
        kept: Option<&Self>,
        size: usize,
        request: &PyRequest,
    ) -> PyResult<Made<Vec<f64>>> {
        let (pool, kept) = (&self.study, kept.map(|kept| Arc::clone(&kept.study)));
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

    fn repair(&self, py: Python, centered: bool, force: bool) -> PyResult<Made<()>> {
        let (Outcome { result, edit, record }, notes) =
            noting(py, |notes| self.study.repair_or_force(placement(centered), force, notes))?;
        let draw = move |study: &Study<_>, shown: &[_]| study.plot_repair(&result, shown);
        Ok(((), PyEdit::new(py, edit)?, PyRecord(record), self.picture(Box::new(draw)), notes))
    }
}

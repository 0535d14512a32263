//! A study of a data frame. Each call gives a result's fields, an edit, a picture and notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use nrooks::latin::{FactorReport, MAX_RUNS, MAX_VALUES, Placement, Quality, Reliance};
use nrooks::study::{Bounds, Changes, Columns, Factors, Failed, NewCells, Outcome, Study};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::advice::{Notes, advised, noting};
use crate::domain::PyDomain;
use crate::edit::PyEdit;
use crate::frame::{Frame, FrameParts};
use crate::request::PyRequest;

/// The most bytes that a call was seen to need for each value, and besides for each run.
const BYTES: [usize; 2] = [40, 200];

/// Rust ends the process when memory runs out, so what a call will need is asked for first.
#[pyfunction]
pub fn check_memory(runs: usize, factors: usize) -> PyResult<()> {
    // Past the limits there is a better message.
    let is_allowed = runs <= MAX_RUNS && runs.saturating_mul(factors) <= MAX_VALUES;
    let bytes = if is_allowed { runs.saturating_mul(factors * BYTES[0] + BYTES[1]) } else { 0 };
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(bytes);
    // Memory that is never used may otherwise never be asked for.
    std::hint::black_box(&room);
    reserved.map_err(|_| {
        PyMemoryError::new_err(format!(
            "{runs} runs of {factors} factors need about {} MB",
            bytes / 1_000_000
        ))
    })
}

type Made<Fields> = (Fields, PyEdit, Picture, Notes);
type Drawing = dyn Fn(&Study<Frame>, &[usize]) -> String + Send + Sync;

/// What is needed to draw a result, should anyone ask.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Picture(Arc<Study<Frame>>, Box<Drawing>);

#[pymethods]
impl Picture {
    fn svg(&self, py: Python, names: Vec<String>) -> PyResult<String> {
        let factors = self
            .0
            .plotted_factors(names.iter().map(String::as_str))
            .map_err(|cause| advised(&cause))?;
        Ok(py.detach(|| self.1(&self.0, &factors)))
    }
}

#[derive(FromPyObject)]
struct PyChanges {
    failed_rows: Vec<usize>,
    failed_ids: Vec<String>,
    failed_cells: Vec<(String, Vec<String>)>,
    keeps_outside: bool,
    was: Vec<(String, String)>,
}

impl From<PyChanges> for Changes {
    fn from(
        PyChanges { failed_rows, failed_ids, failed_cells, keeps_outside, was }: PyChanges,
    ) -> Self {
        let by_ids = (!failed_ids.is_empty()).then_some(Failed::Ids(failed_ids));
        let by_cells = failed_cells.into_iter().map(|(name, values)| Failed::Cells(name, values));
        Self {
            failed: by_cells.chain(by_ids).chain([Failed::Rows(failed_rows)]).collect(),
            keeps_outside,
            was,
        }
    }
}

type Named<'py> = Vec<(String, Option<PyRef<'py, PyDomain>>)>;

/// With no names, every column of numbers is a factor. One with no domain has the `usual` bounds.
fn factors(named: Named, usual: Bounds) -> Factors {
    let bounds = |domain: Option<PyRef<PyDomain>>| {
        domain.map_or(usual.clone(), |own| Bounds::Given(own.0.clone()))
    };
    let named: Vec<_> = named.into_iter().map(|(name, domain)| (name, bounds(domain))).collect();
    if named.is_empty() { Factors::Numeric(usual) } else { Factors::Named(named) }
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

#[pyclass(frozen, name = "Study", module = "nrooks._native")]
pub struct PyStudy {
    study: Arc<Study<Frame>>,
    #[pyo3(get)]
    notes: Notes,
}

impl PyStudy {
    fn of((study, notes): (Study<Frame>, Notes)) -> Self {
        Self { study: Arc::new(study), notes }
    }

    fn picture(
        &self,
        draw: impl Fn(&Study<Frame>, &[usize]) -> String + Send + Sync + 'static,
    ) -> Picture {
        Picture(Arc::clone(&self.study), Box::new(draw))
    }
}

#[pymethods]
impl PyStudy {
    /// Runs that are kept have the factors of their `pool`.
    #[new]
    fn new(
        py: Python,
        frame: FrameParts,
        named: Named,
        is_pool: bool,
        pool: Option<&Self>,
        changes: Option<PyChanges>,
    ) -> PyResult<Self> {
        let usual = if is_pool { Bounds::Observed } else { Bounds::Assumed };
        let factors = pool.map_or_else(|| factors(named, usual), |pool| pool.study.factors());
        let changes = changes.map(Changes::from);
        py.detach(|| {
            noting(|notes| Study::read(Frame::new(frame), &factors, changes.as_ref(), notes))
        })
        .map(Self::of)
    }

    #[staticmethod]
    fn fresh(named: Named, others: Vec<String>, is_staged: bool) -> PyResult<Self> {
        let factors = factors(named, Bounds::Assumed);
        noting(|notes| Study::fresh(&factors, &others, is_staged, Frame::empty, notes))
            .map(Self::of)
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
        check_memory(strata.unwrap_or(0), study.space().names().len())?;
        let (report, notes) = py.detach(|| {
            noting(|notes| match stages {
                Some(sizes) => study.check_stages(&sizes, notes),
                None => study.check(strata, notes),
            })
        })?;
        let (fields, rows, each) =
            (measures(&report.quality).into_pyobject(py)?, study.rows(), || {
                report.strata.factors.iter()
            });
        let rows_of = |runs: &[usize]| runs.iter().map(|&run| rows[run]).collect::<Vec<_>>();
        let clashes = each()
            .map(|own| own.clashes.iter().map(|clash| rows_of(&clash.runs)).collect::<Vec<_>>());
        let mut uncounted = [&report.failed[..], &report.outside].concat();
        uncounted.sort_unstable();
        fields.set_item("is_latin", report.is_latin)?;
        fields.set_item("strata", report.strata.strata)?;
        fields
            .set_item("share_filled", each().map(FactorReport::share_filled).collect::<Vec<_>>())?;
        fields.set_item("empty_strata", each().map(|own| &own.empty).collect::<Vec<_>>())?;
        fields.set_item("clashes", clashes.collect::<Vec<_>>())?;
        fields.set_item("rests_on_rounding", each().any(|own| own.reliance != Reliance::None))?;
        fields.set_item("random", measures(&report.random))?;
        fields.set_item(
            "stages",
            Some(report.stages().collect::<BTreeMap<_, _>>()).filter(|own| !own.is_empty()),
        )?;
        fields.set_item("uncounted", Some(uncounted).filter(|rows| !rows.is_empty()))?;
        Ok((
            fields,
            report.to_string(),
            self.picture(move |study, factors| study.plot_report(&report, factors)),
            notes,
        ))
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
        let (mut outcome, notes) = py.detach(|| {
            request.run(study.space(), |sampler, notes| study.extend(&sizes, sampler, notes))
        })?;
        let (edit, made) = (PyEdit::new(py, outcome.edit.clone())?, &outcome.result);
        let fields = (made.is_latin(), made.proved_fewest, made.correlations.clone());
        // The picture needs only the stages of the edit.
        outcome.edit.added.retain(|(_, cells)| matches!(cells, NewCells::Stages(_)));
        Ok((
            fields,
            edit,
            self.picture(move |study, factors| study.plot_extension(&outcome, factors)),
            notes,
        ))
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
        let (Outcome { result, edit }, notes) = py.detach(|| {
            request.run(pool.space(), |sampler, notes| {
                pool.select(kept.as_deref(), size, sampler, notes)
            })
        })?;
        let shares = result.shares_filled();
        let picture = self
            .picture(move |pool, factors| pool.plot_selection(kept.as_deref(), &result, factors));
        Ok((shares, PyEdit::new(py, edit)?, picture, notes))
    }

    fn repair(&self, py: Python, centered: bool) -> PyResult<(PyEdit, Notes)> {
        let placement = if centered { Placement::Centered } else { Placement::Nearest };
        let (outcome, notes) = py.detach(|| noting(|notes| self.study.repair(placement, notes)))?;
        Ok((PyEdit::new(py, outcome.edit)?, notes))
    }
}

//! Latin hypercubes.

use nrooks::latin::{self, Placement, Precision, Quality, Reliance, Seated, Space};
use nrooks::study::{StageColumn, Study, count_array};
use nrooks::text::{self, Advice};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::advice::{advised, in_python, warning};
use crate::domain::Domain;
use crate::history::History;
use crate::picture::{Done, Judging};
use crate::request::Request;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A result, and what the caller should be warned of.
type Warned<T> = PyResult<(T, Option<String>)>;

/// For one factor: the share filled, the empty ones, the rows of all clashes, the number of rows
/// in each, and whether that rests on the tolerance. Arrays, since lists would hold the GIL long.
type Seats<'py> = (f64, Array<'py, usize>, Array<'py, usize>, Array<'py, usize>, bool);

/// The new values or `None` if they do not fit the sample's type, the rows dropped, whether they
/// are proved fewest, whether the result is Latin, the correlations reached, and the new cells of
/// the column `stage`.
type Grown<'py> = (Option<Array<'py, f64>>, Vec<usize>, bool, bool, Vec<f64>, Option<Vec<u32>>);

/// How each factor is seated, the design's measures and a random one's, the verdict, and each
/// stage's size and verdict.
type Found<'py> = (Vec<Seats<'py>>, [Measures; 2], Verdict, Vec<(usize, bool)>);

/// Whether it is Latin, the report in words, the number of strata, and the rows that do not count.
type Verdict = (bool, String, usize, Vec<usize>);

/// The rows of the pool, each factor's share of strata filled, and the new cell of the column `stage`.
type Chosen = (Vec<usize>, Vec<f64>, Option<u32>);

/// The discrepancy, the least distance, the largest correlation, MaxPro and the wrap-around discrepancy.
type Measures = [Option<f64>; 5];

fn measures(quality: Quality) -> Measures {
    [
        quality.discrepancy,
        quality.least_distance,
        quality.largest_correlation,
        quality.maxpro,
        quality.wraparound,
    ]
}

fn seats(py: Python<'_>, seated: Seated) -> Seats<'_> {
    let (filled, Seated { gaps, clashes, reliance, .. }) = (seated.share_filled(), seated);
    let [empty, rows, sizes] = py
        .detach(|| {
            let sizes: Vec<usize> = clashes.iter().map(|clash| clash.runs.len()).collect();
            let rows = clashes.into_iter().flat_map(|clash| clash.runs).collect();
            [gaps.into_iter().flatten().collect(), rows, sizes]
        })
        .map(|list| list.into_pyarray(py));
    (filled, empty, rows, sizes, reliance != Reliance::None)
}

/// A sample that nobody else can write to, and its factors. It is checked each time that it is used.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Design {
    sample: Py<PyArray2<f64>>,
    space: Space,
    precision: Precision<'static>,
    stages: Option<StageColumn>,
    /// `None` where every row must count.
    history: Option<latin::History>,
}

/// A design, and what was done to it.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Picture(Py<Design>, Done);

#[pymethods]
impl Picture {
    fn svg(&self, py: Python<'_>, factors: Vec<String>) -> PyResult<String> {
        Ok(self.0.get().with(py, |study, _| self.1.svg(study, &factors))?.0)
    }
}

#[pymethods]
impl Design {
    #[new]
    fn new(
        sample: Py<PyArray2<f64>>,
        factors: Vec<(String, PyRef<Domain>)>,
        absolute: f64,
        was_float32: bool,
        stages: Option<Vec<String>>,
        history: Option<&History>,
    ) -> Self {
        let space = factors.into_iter().map(|(name, domain)| (name, domain.0.clone())).collect();
        let precision = match absolute {
            _ if was_float32 => Precision::Single { absolute },
            0.0 => Precision::Exact,
            _ => Precision::Within { absolute, relative: 0.0 },
        };
        let stages = stages.and_then(|cells| StageColumn::of(cells.iter().map(String::as_str)));
        Self { sample, space, precision, stages, history: history.map(|own| own.0.clone()) }
    }

    /// With `stages`, `strata` is passed over.
    fn check<'py>(
        slf: &Bound<'py, Self>,
        strata: Option<usize>,
        stages: Option<Vec<usize>>,
    ) -> Warned<(Found<'py>, Picture)> {
        let (py, judging) = (slf.py(), stages.map_or(Judging::Whole(strata), Judging::Stages));
        let ((factors, qualities, verdict, stages), warning) =
            slf.get().with(py, |study, notes| {
                let mut checked = judging.check(study, notes)?;
                let verdict =
                    (checked.is_latin(), checked.text(), checked.strata, study.uncounted_rows());
                let clashes = checked.factors.iter_mut().flat_map(|seated| &mut seated.clashes);
                clashes.flat_map(|clash| &mut clash.runs).for_each(|run| *run = study.index(*run));
                let stages = checked.stages.iter().map(|each| (each.strata, each.is_latin()));
                Ok((checked.factors, [checked.quality, checked.random], verdict, stages.collect()))
            })?;
        let factors = factors.into_iter().map(|seated| seats(py, seated)).collect();
        let picture = Picture(slf.clone().unbind(), Done::Checked(judging));
        Ok((((factors, qualities.map(measures), verdict, stages), picture), warning))
    }

    /// The row and the factor of the first value that a discrete factor lacks, and what to do.
    fn stray(&self, py: Python<'_>) -> PyResult<Option<(usize, usize, Vec<String>)>> {
        let sample = self.sample.bind(py).try_readonly()?;
        let (values, history) = (sample.as_slice()?, self.history.clone().unwrap_or_default());
        let Err(latin::Error::NotAValue { run, factor, .. }) =
            history.count(&self.space, values, self.precision)
        else {
            return Ok(None);
        };
        let error = count_array(self.history.as_ref(), &self.space, values, self.precision).err();
        Ok(error.map(|error| (run, factor, error.advice().iter().map(in_python).collect())))
    }

    fn doubted_columns(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.with(py, |study, _| Ok(study.doubted_columns()))?.0)
    }

    fn extend<'py>(
        slf: &Bound<'py, Self>,
        sizes: Vec<usize>,
        request: &Request,
    ) -> Warned<(Grown<'py>, Picture)> {
        let (py, this) = (slf.py(), slf.get());
        let ((new, grown), warning) = this.with(py, |study, notes| {
            let grown = study.extend(&sizes, &request.asked, request.watcher(), notes)?;
            let new = match this.precision {
                Precision::Single { .. } => study.narrowed(&grown.made),
                _ => Some(grown.made.new_values.clone()),
            };
            Ok((new, grown))
        })?;
        let (new, made) = (new.map(|values| values.into_pyarray(py)), &grown.made);
        let (dropped, reached, stages) =
            (grown.dropped.clone(), made.correlations.clone(), grown.stages.clone());
        let result = (new, dropped, made.proved_fewest, made.is_latin(), reached, stages);
        Ok(((result, Picture(slf.clone().unbind(), Done::Extended(grown))), warning))
    }

    /// Chooses from this pool. `kept` has the finished runs, and the first cells of those and of the pool.
    fn select(
        slf: &Bound<'_, Self>,
        kept: Option<(Py<Self>, [Vec<String>; 2])>,
        runs: usize,
        request: &Request,
    ) -> PyResult<(Chosen, Picture)> {
        let (py, (kept, ids)) = (slf.py(), kept.unzip());
        let done =
            kept.as_ref().map(|kept| kept.get().sample.bind(py).try_readonly()).transpose()?;
        let done =
            kept.as_ref().map(Py::get).zip(done.as_ref().map(|done| done.as_slice()).transpose()?);
        let ((chosen, space), _) = slf.get().with(py, |pool, notes| {
            let counted =
                done.map_or_else(|| Ok(pool.none_run()), |(own, values)| own.count(values))?;
            let study = Study::of_array(&counted, done.and_then(|(own, _)| own.stages.as_ref()));
            let ids = ids.as_ref().map(|[own, theirs]| [&own[..], theirs]);
            let chosen =
                study.select(&pool, runs, ids, &request.asked, request.watcher(), notes)?;
            Ok((chosen, study.bounded_by(&pool)))
        })?;
        let picture = match kept {
            Some(kept) => Picture(kept, Done::Selected(chosen.values, space)),
            None => Picture(slf.clone().unbind(), Done::Offered(chosen.values, space)),
        };
        Ok(((chosen.rows, chosen.selection.shares_filled(), chosen.stage), picture))
    }

    fn repair<'py>(&self, py: Python<'py>, centered: bool) -> Warned<Array<'py, f64>> {
        let placement = if centered { Placement::Centered } else { Placement::Nearest };
        let (repair, warning) = self.with(py, |study, notes| study.repair(placement, notes))?;
        Ok((repair.values.into_pyarray(py), warning))
    }
}

impl Design {
    fn count<'a>(&'a self, values: &'a [f64]) -> text::Result<latin::Counted<'a>> {
        count_array(self.history.as_ref(), &self.space, values, self.precision)
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Study, &mut Vec<Advice>) -> text::Result<T> + Send,
    ) -> Warned<T> {
        let sample = self.sample.bind(py).try_readonly()?;
        let (values, mut notes) = (sample.as_slice()?, Vec::new());
        let result = py.detach(|| {
            let counted = self.count(values).map_err(|cause| advised(&cause))?;
            work(Study::of_array(&counted, self.stages.as_ref()), &mut notes)
                .map_err(|cause| advised(&cause))
        })?;
        Ok((result, warning(&notes)))
    }
}

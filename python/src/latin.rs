//! Latin hypercubes.

use nrooks::latin::{Placement, Precision, Quality, Reliance, Seated, Space};
use nrooks::study::{StageColumn, Study};
use nrooks::text::{self, Advice};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::advice::{advised, warning};
use crate::domain::Domain;
use crate::picture::{Done, Judging};
use crate::request::Request;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A result, and what the caller should be warned of.
type Warned<T> = PyResult<(T, Option<String>)>;

/// For one factor: the strata filled, the empty ones, the rows of all clashes, the number of rows
/// in each, and whether that rests on the tolerance. Arrays, since lists would hold the GIL long.
type Seats<'py> = (usize, Array<'py, usize>, Array<'py, usize>, Array<'py, usize>, bool);

/// The new values or `None` if they do not fit the sample's type, the rows dropped, whether they
/// are proved fewest, whether the result is Latin, the correlations reached, and the new cells of
/// the column `stage`.
type Grown<'py> = (Option<Array<'py, f64>>, Vec<usize>, bool, bool, Vec<f64>, Option<Vec<u32>>);

/// How each factor is seated, the design's measures and a random one's, the report in words, the
/// number of strata, and each stage's size and verdict.
type Found<'py> = (Vec<Seats<'py>>, [Measures; 2], String, usize, Vec<(usize, bool)>);

/// The discrepancy, the least distance, the largest correlation and MaxPro.
type Measures = [Option<f64>; 4];

fn measures(quality: Quality) -> Measures {
    [quality.discrepancy, quality.least_distance, quality.largest_correlation, quality.maxpro]
}

fn seats(py: Python<'_>, Seated { filled, gaps, clashes, reliance, .. }: Seated) -> Seats<'_> {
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
    ) -> Self {
        let space = factors.into_iter().map(|(name, domain)| (name, domain.0.clone())).collect();
        let precision = match absolute {
            _ if was_float32 => Precision::Single { absolute },
            0.0 => Precision::Exact,
            _ => Precision::Within { absolute, relative: 0.0 },
        };
        let stages = stages.and_then(|cells| StageColumn::of(cells.iter().map(String::as_str)));
        Self { sample, space, precision, stages }
    }

    /// With `stages`, `strata` is passed over.
    fn check<'py>(
        slf: &Bound<'py, Self>,
        strata: usize,
        stages: Option<Vec<usize>>,
    ) -> Warned<(Found<'py>, Picture)> {
        let (py, judging) = (slf.py(), stages.map_or(Judging::Whole(strata), Judging::Stages));
        let ((factors, qualities, text, strata, stages), warning) =
            slf.get().with(py, |study, notes| {
                let checked = judging.check(study, notes)?;
                let (text, qualities) = (checked.text(), [checked.quality, checked.random]);
                let stages = checked.stages.iter().map(|each| (each.strata, each.is_latin()));
                Ok((checked.factors, qualities, text, checked.strata, stages.collect()))
            })?;
        let factors = factors.into_iter().map(|seated| seats(py, seated)).collect();
        let picture = Picture(slf.clone().unbind(), Done::Checked(judging));
        Ok((((factors, qualities.map(measures), text, strata, stages), picture), warning))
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
        let ((new, stages, made), warning) = this.with(py, |study, notes| {
            let made = study.extend(&sizes, &request.asked, request.watcher(), notes)?;
            let new = match this.precision {
                Precision::Single { .. } => study.narrowed(&made.new_values, &sizes),
                _ => Some(made.new_values.clone()),
            };
            Ok((new, study.stages.and_then(|column| column.continued(&study.design, &made)), made))
        })?;
        let (new, reached) = (new.map(|values| values.into_pyarray(py)), made.correlations.clone());
        let grown =
            (new, made.dropped.clone(), made.proved_fewest, made.is_latin(), reached, stages);
        Ok(((grown, Picture(slf.clone().unbind(), Done::Extended(made))), warning))
    }

    fn repair<'py>(&self, py: Python<'py>, centered: bool) -> Warned<Array<'py, f64>> {
        let placement = if centered { Placement::Centered } else { Placement::Nearest };
        let (repair, warning) = self.with(py, |study, notes| study.repair(placement, notes))?;
        Ok((repair.values.into_pyarray(py), warning))
    }
}

impl Design {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Study, &mut Vec<Advice>) -> text::Result<T> + Send,
    ) -> Warned<T> {
        let sample = self.sample.bind(py).try_readonly()?;
        let (values, mut notes) = (sample.as_slice()?, Vec::new());
        let result = py.detach(|| {
            let study = Study::of_values(&self.space, values, self.precision);
            study
                .and_then(|study| work(study.with_stages(self.stages.as_ref()), &mut notes))
                .map_err(|cause| advised(&cause))
        })?;
        Ok((result, warning(&notes)))
    }
}

//! Latin hypercubes.

use nrooks::latin::{Placement, Precision, Quality, Reliance, Seated, Space};
use nrooks::study::Study;
use nrooks::text::{self, Advice};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::advice::warning;
use crate::domain::Domain;
use crate::error::error;
use crate::request::Request;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A result, and what the caller should be warned of.
type Warned<T> = PyResult<(T, Option<String>)>;

/// For one factor: the strata filled, the empty ones, the rows of all clashes, the number of rows
/// in each, and whether that rests on the tolerance. Arrays, since lists would hold the GIL long.
type Seats<'py> = (usize, Array<'py, usize>, Array<'py, usize>, Array<'py, usize>, bool);

/// The new values or `None` if they do not fit the sample's type, the rows dropped, whether they
/// are proved fewest, whether the result is Latin, and the correlations reached.
type Grown<'py> = (Option<Array<'py, f64>>, Vec<usize>, bool, bool, Vec<f64>);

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
}

#[pymethods]
impl Design {
    #[new]
    fn new(
        sample: Py<PyArray2<f64>>,
        factors: Vec<(String, PyRef<Domain>)>,
        absolute: f64,
        was_float32: bool,
    ) -> Self {
        let space = factors.into_iter().map(|(name, domain)| (name, domain.0.clone())).collect();
        let precision = match absolute {
            _ if was_float32 => Precision::Single { absolute },
            0.0 => Precision::Exact,
            _ => Precision::Within { absolute, relative: 0.0 },
        };
        Self { sample, space, precision }
    }

    /// How each factor is seated, the design's measures and a random one's, and the report in words.
    fn check<'py>(
        &self,
        py: Python<'py>,
        strata: usize,
    ) -> Warned<(Vec<Seats<'py>>, [Measures; 2], String)> {
        let ((text, factors, qualities), warning) = self.with(py, |study, notes| {
            let checked = study.check(Some(strata), notes)?;
            Ok((checked.text(), checked.factors, [checked.quality, checked.random]))
        })?;
        let factors = factors.into_iter().map(|seated| seats(py, seated)).collect();
        Ok(((factors, qualities.map(measures), text), warning))
    }

    fn doubted_columns(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.with(py, |study, _| Ok(study.doubted_columns()))?.0)
    }

    fn extend<'py>(&self, py: Python<'py>, runs: usize, request: &Request) -> Warned<Grown<'py>> {
        let ((new, made), warning) = self.with(py, |study, notes| {
            let mut made = study.extend(runs, &request.asked, request.watcher(), notes)?;
            let new = std::mem::take(&mut made.new_values);
            let Precision::Single { .. } = self.precision else { return Ok((Some(new), made)) };
            Ok((study.narrowed(&new, runs), made))
        })?;
        let (new, is_latin) = (new.map(|values| values.into_pyarray(py)), made.is_latin());
        Ok(((new, made.dropped, made.proved_fewest, is_latin, made.correlations), warning))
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
            study.and_then(|study| work(study, &mut notes)).map_err(error)
        })?;
        Ok((result, warning(&notes)))
    }
}

//! Latin hypercubes.

use nrooks::latin::{ExtendOptions, Placement, Precision, Reliance, Seated, Space};
use nrooks::study::Study;
use nrooks::text::{self, Advice};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::advice::warning;
use crate::domain::Domain;
use crate::error::error;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A result, and what the caller should be warned of.
type Warned<T> = PyResult<(T, Option<String>)>;

/// For one factor: the strata filled, the empty ones, the rows of all clashes, the number of rows
/// in each, and whether that rests on the tolerance. Arrays, since lists would hold the GIL long.
type Seats<'py> = (usize, Array<'py, usize>, Array<'py, usize>, Array<'py, usize>, bool);

/// The new values or `None` if they do not fit the sample's type, the rows dropped, whether they
/// are proved fewest, and whether the result is Latin.
type Grown<'py> = (Option<Array<'py, f64>>, Vec<usize>, bool, bool);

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

    /// How each factor is seated, the discrepancy, and the report in words.
    fn check<'py>(
        &self,
        py: Python<'py>,
        strata: usize,
    ) -> Warned<(Vec<Seats<'py>>, Option<f64>, String)> {
        let ((text, factors, discrepancy), warning) = self.with(py, |study, notes| {
            let checked = study.check(Some(strata), notes)?;
            Ok((checked.text(), checked.factors, checked.discrepancy))
        })?;
        let factors = factors.into_iter().map(|seated| seats(py, seated)).collect();
        Ok(((factors, discrepancy, text), warning))
    }

    fn doubted_columns(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.with(py, |study, _| Ok(study.doubted_columns()))?.0)
    }

    fn extend<'py>(
        &self,
        py: Python<'py>,
        runs: usize,
        seed: u64,
        strict: bool,
        optimize: bool,
        centered: bool,
    ) -> Warned<Grown<'py>> {
        let mut options = ExtendOptions::default();
        (options.seed, options.strict, options.optimize) = (seed, strict, optimize);
        options.centered = centered;
        let ((new, made), warning) = self.with(py, |study, notes| {
            let mut made = study.extend(runs, options, notes)?;
            let new = std::mem::take(&mut made.new_values);
            let Precision::Single { .. } = self.precision else { return Ok((Some(new), made)) };
            Ok((study.narrowed(&new, runs), made))
        })?;
        let (new, is_latin) = (new.map(|values| values.into_pyarray(py)), made.is_latin());
        Ok(((new, made.dropped, made.proved_fewest, is_latin), warning))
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

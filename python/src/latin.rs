//! Latin hypercubes.

use nrooks::latin::{ExtendOptions, Factor, FactorReport, Placement, Precision, Reliance, Space};
use nrooks::study::Study;
use nrooks::text::{self, Advice};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::advice::warning;
use crate::call::{detached, error};

/// For one factor: the strata filled, the empty ones, the rows of each clash, and whether that
/// rests on the tolerance.
type Seated = (usize, Vec<usize>, Vec<Vec<usize>>, bool);

type Values<'py> = Bound<'py, PyArray1<f64>>;

/// A result, and what the caller should be warned of.
type Warned<T> = PyResult<(T, Option<String>)>;

fn seated(report: FactorReport) -> Seated {
    let clashes = report.clashes.into_iter().map(|clash| clash.runs).collect();
    (report.filled, report.empty, clashes, report.reliance != Reliance::None)
}

/// A contiguous sample and its bounds. The sample is checked each time that it is used.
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
        bounds: Vec<(String, f64, f64, bool)>,
        absolute: f64,
        relative: f64,
    ) -> PyResult<Self> {
        let factor = |(name, low, high, is_log)| {
            let factor = if is_log { Factor::log(low, high) } else { Factor::linear(low, high) };
            let factor = factor.map_err(|cause| error(format!("factor {name}: {cause}")))?;
            Ok((name, factor))
        };
        let space = bounds.into_iter().map(factor).collect::<PyResult<_>>()?;
        let is_exact = absolute == 0.0 && relative == 0.0;
        let precision =
            if is_exact { Precision::Exact } else { Precision::Within { absolute, relative } };
        Ok(Self { sample, space, precision })
    }

    /// How each factor is seated, the discrepancy, and the report in words.
    fn check(&self, py: Python<'_>, strata: usize) -> Warned<(Vec<Seated>, Option<f64>, String)> {
        self.with(py, |study, notes| {
            let checked = study.check(Some(strata), notes)?;
            let text = checked.text();
            Ok((
                checked.report.factors.into_iter().map(seated).collect(),
                checked.discrepancy,
                text,
            ))
        })
    }

    /// The new values, the rows dropped, whether they are proved fewest, and whether it is Latin.
    fn extend<'py>(
        &self,
        py: Python<'py>,
        runs: usize,
        seed: u64,
        strict: bool,
        optimize: bool,
    ) -> Warned<(Values<'py>, Vec<usize>, bool, bool)> {
        let mut options = ExtendOptions::default();
        (options.seed, options.strict, options.optimize) = (seed, strict, optimize);
        let (made, warning) = self.with(py, |study, notes| study.extend(runs, options, notes))?;
        let is_latin = made.is_latin();
        Ok((
            (made.new_values.into_pyarray(py), made.dropped, made.proved_fewest, is_latin),
            warning,
        ))
    }

    fn repair<'py>(&self, py: Python<'py>, centered: bool) -> Warned<Values<'py>> {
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
        let result = detached(py, || {
            let study = Study::of_values(&self.space, values, self.precision);
            study.and_then(|study| work(study, &mut notes)).map_err(error)
        })?;
        Ok((result, warning(&notes)))
    }
}

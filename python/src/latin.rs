//! Latin hypercubes.

use nrooks::latin::{self, ExtendOptions, Factor, FactorReport, Placement, Precision, Reliance};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::call::{detached, error};

/// For one factor: the strata filled, the empty ones, the rows of each clash, and whether that
/// rests on the tolerance.
type Seated = (usize, Vec<usize>, Vec<Vec<usize>>, bool);

fn seated(report: FactorReport) -> Seated {
    let clashes = report.clashes.into_iter().map(|clash| clash.runs).collect();
    (report.filled, report.empty, clashes, report.reliance != Reliance::None)
}

/// A contiguous sample and its bounds. The sample is checked each time that it is used.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Design {
    sample: Py<PyArray2<f64>>,
    factors: Vec<Factor>,
    precision: Precision<'static>,
}

#[pymethods]
impl Design {
    #[new]
    fn new(
        sample: Py<PyArray2<f64>>,
        bounds: Vec<(f64, f64, bool)>,
        absolute: f64,
        relative: f64,
    ) -> PyResult<Self> {
        let factor = |(index, (low, high, is_log))| {
            let factor = if is_log { Factor::log(low, high) } else { Factor::linear(low, high) };
            factor.map_err(|cause| error(format_args!("factor {index}: {cause}")))
        };
        let factors = bounds.into_iter().enumerate().map(factor).collect::<PyResult<_>>()?;
        let is_exact = absolute == 0.0 && relative == 0.0;
        let precision =
            if is_exact { Precision::Exact } else { Precision::Within { absolute, relative } };
        Ok(Self { sample, factors, precision })
    }

    fn check(&self, py: Python<'_>, strata: usize) -> PyResult<(Vec<Seated>, Option<f64>)> {
        self.with(py, |design| {
            let report = design.check_part(strata)?;
            Ok((report.factors.into_iter().map(seated).collect(), design.discrepancy()))
        })
    }

    /// The new values, the rows dropped, whether they are proved fewest, and whether it is Latin.
    #[expect(clippy::type_complexity, reason = "the package gives these their names")]
    fn extend<'py>(
        &self,
        py: Python<'py>,
        runs: usize,
        seed: u64,
        strict: bool,
        optimize: bool,
    ) -> PyResult<(Bound<'py, PyArray1<f64>>, Vec<usize>, bool, bool)> {
        let mut options = ExtendOptions::default();
        (options.seed, options.strict, options.optimize) = (seed, strict, optimize);
        let extension = self.with(py, |design| design.extend(runs, options))?;
        let is_latin = extension.is_latin();
        Ok((
            extension.new_values.into_pyarray(py),
            extension.dropped,
            extension.proved_fewest,
            is_latin,
        ))
    }

    fn repair<'py>(&self, py: Python<'py>, centered: bool) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let placement = if centered { Placement::Centered } else { Placement::Nearest };
        Ok(self.with(py, |design| design.repair(placement))?.values.into_pyarray(py))
    }
}

impl Design {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(latin::Design) -> Result<T, latin::Error> + Send,
    ) -> PyResult<T> {
        let sample = self.sample.bind(py).try_readonly()?;
        let values = sample.as_slice()?;
        detached(py, || {
            latin::Design::with_precision(&self.factors, values, self.precision)
                .and_then(work)
                .map_err(error)
        })
    }
}

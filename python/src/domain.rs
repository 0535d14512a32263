//! Lets Python describe the values that a factor (an input variable of a study) can take: a range,
//! a list of choices or a distribution.

use std::fmt;

use nrooks::latin::{Distribution, Domain};
use nrooks::study;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::error;

/// The values that one factor (an input variable of a study) can take: a range, a list of choices
/// or a distribution.
#[pyclass(frozen, name = "Domain", module = "nrooks._native")]
pub struct PyDomain(pub Domain);

fn made(domain: Result<Domain, impl fmt::Display>) -> PyResult<PyDomain> {
    domain.map(PyDomain).map_err(error)
}

#[pymethods]
impl PyDomain {
    #[staticmethod]
    fn spelled(text: &str) -> PyResult<Self> {
        made(text.parse::<Domain>())
    }

    #[staticmethod]
    fn between(low: f64, high: f64, is_log: bool) -> PyResult<Self> {
        made(if is_log { Domain::log(low, high) } else { Domain::linear(low, high) })
    }

    #[staticmethod]
    fn numbers(numbers: Vec<f64>) -> PyResult<Self> {
        made(Domain::numbers(numbers))
    }

    #[staticmethod]
    fn weighted(pairs: Vec<(f64, f64)>) -> PyResult<Self> {
        made(Domain::weighted(pairs))
    }

    #[staticmethod]
    fn categories(labels: Vec<String>) -> PyResult<Self> {
        made(Domain::categories(labels))
    }

    #[staticmethod]
    fn distribution(names: [String; 2], cdf: Py<PyAny>, quantile: Py<PyAny>) -> PyResult<Self> {
        made(Domain::distribution(Functions { names, cdf, quantile }))
    }

    fn labels(&self) -> Option<Vec<String>> {
        study::labels(&self.0).map(<[_]>::to_vec)
    }

    fn exact_texts(&self) -> Option<Vec<String>> {
        study::exact_texts(&self.0).map(<[_]>::to_vec)
    }

    fn is_discrete(&self) -> bool {
        study::is_discrete(&self.0)
    }

    fn is_whole(&self) -> bool {
        study::is_whole(&self.0)
    }
}

/// A distribution whose CDF and quantile function are Python callables. Each maps an array to an
/// array.
struct Functions {
    /// The distribution written in two ways: in the `nrooks` command's syntax, such as
    /// `normal:50:5`, and then in SciPy's, such as `norm(50, 5)`. Both are SciPy's if the command
    /// has no syntax for it.
    names: [String; 2],
    cdf: Py<PyAny>,
    quantile: Py<PyAny>,
}

/// Replaces the `numbers` by what `function` returns for them. If the function raises an exception,
/// Python prints it and the numbers become NaN, which the library refuses.
fn apply(function: &Py<PyAny>, numbers: &mut [f64]) {
    Python::try_attach(|py| {
        let call = || -> PyResult<Vec<f64>> {
            let results = function.bind(py).call1((PyArray1::from_slice(py, numbers),))?;
            Ok(results.extract::<PyReadonlyArray1<f64>>()?.as_array().to_vec())
        };
        let results = call().unwrap_or_else(|cause| {
            cause.write_unraisable(py, Some(function.bind(py)));
            Vec::new()
        });
        numbers.fill(f64::NAN);
        numbers.iter_mut().zip(results).for_each(|(number, result)| *number = result);
    });
}

impl Distribution for Functions {
    fn cdf(&self, values: &mut [f64]) {
        apply(&self.cdf, values);
    }

    fn quantile(&self, shares: &mut [f64]) {
        apply(&self.quantile, shares);
    }
}

impl fmt::Display for Functions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names[usize::from(f.alternate())])
    }
}

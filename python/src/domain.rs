//! Factors of every kind.

use std::fmt;

use nrooks::latin::{self, Distribution, Factor};
use nrooks::study::{self, ListOptions};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::advice::error_in;
use crate::error::error;

/// The values that one factor takes.
#[pyclass(frozen, module = "nrooks._native")]
pub struct Domain(pub latin::Domain);

fn made(domain: Result<impl Into<latin::Domain>, impl fmt::Display>) -> PyResult<Domain> {
    domain.map(|domain| Domain(domain.into())).map_err(error)
}

#[pymethods]
impl Domain {
    #[staticmethod]
    fn spelled(text: &str) -> PyResult<Self> {
        made(study::parse_factor(text))
    }

    #[staticmethod]
    fn any_number() -> Self {
        Self(study::any_number())
    }

    #[staticmethod]
    fn between(low: f64, high: f64, is_log: bool) -> PyResult<Self> {
        made(if is_log { Factor::log(low, high) } else { Factor::linear(low, high) })
    }

    #[staticmethod]
    fn numbers(numbers: Vec<f64>) -> PyResult<Self> {
        made(latin::Domain::numbers(numbers))
    }

    #[staticmethod]
    fn weighted(pairs: Vec<(f64, f64)>) -> PyResult<Self> {
        made(latin::Domain::weighted(pairs))
    }

    #[staticmethod]
    fn categories(labels: Vec<String>) -> PyResult<Self> {
        made(latin::Domain::categories(labels))
    }

    #[staticmethod]
    fn distribution(name: String, cdf: Py<PyAny>, quantile: Py<PyAny>) -> PyResult<Self> {
        made(latin::Domain::distribution(Functions { name, cdf, quantile }))
    }

    fn labels(&self) -> Option<Vec<String>> {
        study::labels(&self.0).map(<[_]>::to_vec)
    }

    fn label_value(&self, label: &str, was: Option<&str>) -> f64 {
        study::label_value(&self.0, label, was)
    }

    fn earlier_gaps(&self, cells: Vec<String>, was: &str) -> Vec<usize> {
        study::earlier_gaps(&self.0, &cells, was)
    }

    fn is_whole(&self) -> bool {
        study::is_whole(&self.0)
    }

    fn spelling(&self) -> String {
        self.0.to_string()
    }
}

/// A distribution whose functions are Python's, from an array to an array.
struct Functions {
    name: String,
    cdf: Py<PyAny>,
    quantile: Py<PyAny>,
}

/// An exception is shown, and leaves NaN, which the library refuses.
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
        f.write_str(&self.name)
    }
}

/// The factors that the file called `name` lists.
#[pyfunction]
pub fn read_factors(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
) -> PyResult<Vec<(String, Domain)>> {
    let factors = study::read_factors(bytes, ListOptions { sheet, decimal: None }, &mut Vec::new());
    let factors = factors.map_err(|cause| error_in(name, &cause, &[]))?;
    Ok(factors.into_iter().map(|(name, domain)| (name, Domain(domain))).collect())
}

#[pyfunction]
pub fn next_ids(name: &str, cells: Vec<String>, count: usize) -> Option<Vec<String>> {
    study::next_ids(name, &cells, count)
}

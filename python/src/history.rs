//! Rows that stay but do not count.

use nrooks::{latin, study};
use pyo3::prelude::*;

#[pyclass(frozen, module = "nrooks._native")]
pub struct History(pub latin::History);

#[pymethods]
impl History {
    #[new]
    fn new(failed: Vec<usize>, keeps_outside: bool, was: Vec<(usize, f64)>) -> Self {
        let history = latin::History::default().failed(failed).keep_outside(keeps_outside);
        Self(was.into_iter().fold(history, |history, (factor, value)| history.was(factor, value)))
    }
}

/// For each of `values`, the `cells` that hold it.
#[pyfunction]
pub fn rows_with(cells: Vec<String>, values: Vec<String>) -> Vec<Vec<usize>> {
    study::rows_with(&cells, &values)
}

/// Whether any of the `new` ids is among the `old`.
#[pyfunction]
pub fn is_any_taken(new: Vec<String>, old: Vec<String>) -> bool {
    study::is_any_taken(&new, &old)
}

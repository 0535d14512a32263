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
    let rows = |value| (0..cells.len()).filter(|&row| study::is_same(&cells[row], value)).collect();
    values.iter().map(|value| rows(value.as_str())).collect()
}

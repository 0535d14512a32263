//! The Python exception `nrooks.Error`, which is raised when the Rust library refuses its input.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    nrooks,
    Error,
    PyValueError,
    "A value that is not a board, a plan or a design.

>>> nrooks.min_moves([[0, 0], [0, 0]])
Traceback (most recent call last):
nrooks.Error: rooks 0 and 1 share the cell (0, 0)
"
);

pub fn error(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

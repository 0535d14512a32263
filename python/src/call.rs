//! How a call into the library runs, and how it fails.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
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

/// Runs `work` without the GIL.
///
/// Another thread may then write to an array that was already checked, which the library would
/// catch with a panic. That must reach Python as an ordinary exception.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| panic::catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|_| {
        Err(PyRuntimeError::new_err("nrooks failed; was an array changed during the call?"))
    })
}

//! The options that Python gives for adding runs to a study, and a way to cancel the search for
//! those runs.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nrooks::study::{CRITERIA, Request};
use nrooks::text::option_names;
use pyo3::prelude::*;

use crate::error::error;

#[pyclass(frozen, name = "Request", module = "nrooks._native")]
pub struct PyRequest {
    pub asked: Request,
    is_cancelled: Arc<AtomicBool>,
}

#[pymethods]
impl PyRequest {
    #[new]
    fn new(
        seed: u64,
        flags: (bool, Option<bool>, Option<bool>),
        criterion: Option<&str>,
        effort: Option<f64>,
        correlations: Vec<([String; 2], f64)>,
    ) -> PyResult<Self> {
        let (strict, optimize, centered) = flags;
        let criterion = criterion.map(|name| option_names::value(CRITERIA, name)).transpose();
        let criterion =
            criterion.map_err(|known| error(format!("the criterion must be {known}")))?;
        let asked = Request { seed, strict, centered, optimize, criterion, effort, correlations };
        Ok(Self { asked, is_cancelled: Arc::default() })
    }

    /// Tells the search for new runs to stop, because the caller no longer waits for it, as after
    /// Ctrl-C.
    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl PyRequest {
    pub fn watcher(&self) -> impl Fn(f64) -> ControlFlow<()> + use<> {
        let is_cancelled = Arc::clone(&self.is_cancelled);
        move |_| {
            let ends = is_cancelled.load(Ordering::Relaxed);
            if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }
}

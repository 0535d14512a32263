//! What is asked of new runs, and a way to end the search for them.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nrooks::format::names;
use nrooks::study::{self, CRITERIA};
use pyo3::prelude::*;

use crate::error::error;

#[pyclass(frozen, module = "nrooks._native")]
pub struct Request {
    pub asked: study::Request,
    is_given_up: Arc<AtomicBool>,
}

#[pymethods]
impl Request {
    #[new]
    fn new(
        seed: u64,
        flags: (bool, bool, bool),
        criterion: Option<&str>,
        effort: Option<f64>,
        correlations: Vec<([String; 2], f64)>,
    ) -> PyResult<Self> {
        let (strict, optimize, centered) = flags;
        let criterion = criterion.map(|name| names::value(CRITERIA, name)).transpose();
        let criterion =
            criterion.map_err(|known| error(format!("the criterion must be {known}")))?;
        let asked =
            study::Request { seed, strict, centered, optimize, criterion, effort, correlations };
        Ok(Self { asked, is_given_up: Arc::default() })
    }

    /// Ends a search that nobody waits for any more.
    fn give_up(&self) {
        self.is_given_up.store(true, Ordering::Relaxed);
    }
}

impl Request {
    pub fn watcher(&self) -> impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static {
        let is_given_up = Arc::clone(&self.is_given_up);
        move |_| {
            if is_given_up.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    }
}

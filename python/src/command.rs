//! The `nrooks` command, for the script that a wheel installs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;

use nrooks::cli;
use pyo3::prelude::*;

/// What a Rust program exits with. Python's 1 would read as a verdict.
const PANICKED: u8 = 101;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

/// Gives the exit status. The process must end after it.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| panic::catch_unwind(|| cli::run(arguments))).unwrap_or(PANICKED);
    // Only a Rust `main` does this by itself.
    _ = io::stdout().flush();
    status
}

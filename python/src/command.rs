//! The entry point through which the Python package's script runs the `nrooks` command.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;

use nrooks::cli;
use pyo3::prelude::*;

/// The exit status after a panic, the same as a native Rust program's. Python would exit with 1,
/// which callers would mistake for a check's negative answer.
const PANICKED: u8 = 101;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

/// Runs the `nrooks` command and returns its exit status. The process must end after this call.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| panic::catch_unwind(|| cli::run(arguments))).unwrap_or(PANICKED);
    // Rust flushes its standard output at exit only when the program's `main` is in Rust.
    _ = io::stdout().flush();
    status
}

//! The Python extension module `nrooks._native`, which converts between NumPy and the Rust library.
//! `_native.pyi` gives its types.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands over its arguments by value")]

mod advice;
mod board;
mod command;
mod domain;
mod edit;
mod error;
mod filling;
mod frame;
mod latin;
mod request;
mod rooks;
mod setup;
mod shared;
mod source;
mod stored;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::{Board, Plan, columns_named, min_moves, min_moves_in_place, save};
    #[pymodule_export]
    use super::command::run_command;
    #[pymodule_export]
    use super::domain::PyDomain;
    #[pymodule_export]
    use super::edit::{is_id_name, next_ids};
    #[pymodule_export]
    use super::error::Error;
    #[pymodule_export]
    use super::filling::fill_file;
    #[pymodule_export]
    use super::latin::{Picture, PyStudy, check_memory, repaired};
    #[pymodule_export]
    use super::request::PyRequest;
    #[pymodule_export]
    use super::setup::{PyRecord, PySetup, read_factors};
    #[pymodule_export]
    use super::stored::{load_table, note_given_out, save_table};

    #[pyo3::pyfunction]
    fn set_threads(threads: usize) {
        nrooks::set_threads(threads);
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! Holds every later release to what the user docs of commit d329c5a show, and to the files that
//! each release stored. What those docs do not show is free to change, so nothing here pins it.
//!
//! These tests and `examples/` change only when `CHANGELOG.md` says so, by an upgrade step. The
//! files in `tests/fixtures/released-*` never change, and a later release adds its own beside them.
//! `python/tests/test_released.py` does the same for Python.

#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod console;
mod library;
#[cfg(feature = "cli")]
mod shell;
#[cfg(feature = "cli")]
mod stored;

//! Holds every later release to the first one: its library, its command and the files it wrote.
//!
//! Never edit these tests, or `tests/fixtures/released-1`, to make a change pass. A later release
//! adds files of its own beside them. `python/tests/test_released.py` does the same for Python.

#[cfg(feature = "cli")]
mod command;
mod library;
#[cfg(feature = "cli")]
mod stored;

//! Loads and saves a study's table of runs for Python, together with its record: the file beside
//! the table that stores the study's factors and settings.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use nrooks::save::{self, Lock};
use nrooks::study::{Edit, Record, Setup, Study};
use nrooks::table::{
    self, Ancestry, Edited, Layout, RecordFile, Survivor, Table, TableFile, TypedCells,
};
use nrooks::text::{Advice, ReadError, Result};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::advice::{Notes, noting, noting_in, worded};
use crate::setup::{PyRecord, PySetup};
use crate::source::SourceParts;

/// What loading a table file gives Python: the named columns, the file's text, any records (saved
/// settings of a study) that may belong to it, and messages for the user.
type Loaded = (Vec<(String, Py<PyAny>)>, Vec<u8>, Vec<PyRecord>, Notes);

#[pyfunction]
pub fn load_table(
    py: Python,
    path: PathBuf,
    sheet: Option<String>,
    setup: &PySetup,
) -> PyResult<Loaded> {
    let mut of_records = Vec::new();
    let (file, records) = py.detach(|| open_with_records(&path, &mut of_records))?;
    let ((columns, text, records), notes) = noting_in(py, &path, |notes| {
        notes.append(&mut of_records);
        let records = records?;
        let setup = Setup { records: [&records[..], &setup.0.records].concat(), ..setup.0.clone() };
        let layout = Layout { sheet, ..Layout::default() };
        table::open(file, &setup, &layout, &mut Vec::new(), |table, _| {
            Ok((table.typed_columns(&setup), table.bytes(), records))
        })
    })?;
    let converted = |(name, cells)| match cells {
        TypedCells::Numbers(numbers) => Ok((name, numbers.into_pyarray(py).into_py_any(py)?)),
        TypedCells::Texts(texts) => Ok((name, texts.into_py_any(py)?)),
    };
    let columns = columns.into_iter().map(converted).collect::<PyResult<_>>()?;
    Ok((columns, text, records.into_iter().map(PyRecord).collect(), notes))
}

pub fn open_with_records(
    path: &Path,
    notes: &mut Vec<Advice>,
) -> io::Result<(File, Result<Vec<Record>>)> {
    let opened = match RecordFile::beside(path) {
        Some(beside) => beside.open_table(notes),
        None => File::open(path).map(|file| (file, Ok(Vec::new()))),
    };
    opened.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

/// Saves a study's table and, beside it, its record (the study's factors and settings). Returns a
/// hash of the record that was written, and messages for the user.
///
/// `ancestry` is the study's history, which keeps an old version from overwriting a later one. It
/// holds two fields of an [`Ancestry`]: the hashes of the study's records so far, and whether the
/// study was ever read from or saved to `path`.
#[pyfunction]
pub fn save_table(
    py: Python,
    path: PathBuf,
    source: SourceParts,
    record: &PyRecord,
    ancestry: (Vec<u64>, bool),
    force: bool,
) -> PyResult<(u64, Notes)> {
    let (fingerprints, was_here) = ancestry;
    let (study, _) = noting_in(py, &path, |_| as_text(source, &record.0, &path))?;
    let record = study.record_to_store().in_place(was_here);
    let lock = RecordFile::beside(&path).map(|_| wait_for_lock(py, &path)).transpose()?;
    save::check_takes_table(&path)?;
    let file = py.detach(|| TableFile::at(&path, lock));
    if let Some(file) = file.as_ref().filter(|_| !force) {
        let ancestry = Ancestry { record: &record, fingerprints: &fingerprints, was_here };
        noting(py, |_| {
            let stored = file.check_keeps_results(&study, &[Survivor::Runs(&study, &[])])?;
            stored.map_or(Ok(()), |stored| file.check_keeps_progress(&stored, &study, ancestry))
        })?;
    }
    let (bytes, _) = noting_in(py, &path, |_| encoded(&study, &path).map_err(ReadError::new))?;
    let write = |out: &mut dyn io::Write| out.write_all(&bytes);
    let mut notes = Vec::new();
    py.detach(|| match &file {
        Some(file) => {
            file.record_file().write(&record, &mut notes, || file.replace(write)).flatten()
        }
        None => save::replace(&path, write),
    })?;
    Ok((record.fingerprint(), worded(&notes)))
}

/// Writes the table as text and reads a study back from that text. This gives the study as its file
/// will hold it, and proves that the file can be read again.
fn as_text(source: SourceParts, record: &Record, path: &Path) -> Result<Study<Table>> {
    let (text, has_header) =
        source.text(&record.clone().into(), save::separator_for(Some(path)))?;
    let setup = record.clone().with_header(has_header).certain().into();
    table::read(&text[..], &setup, &Layout::default(), &mut Vec::new())
}

/// Encodes a study's table in the file format that `path` calls for.
///
/// Fails if a cell would run as a formula when a spreadsheet opens the file. Such a cell is allowed
/// if the format is a workbook, or if the file being replaced already has that cell.
fn encoded(study: &Study<Table>, path: &Path) -> io::Result<Vec<u8>> {
    if !save::is_workbook(path) {
        let old = save::would_replace(path).then(|| fs::read(path)).transpose()?;
        study.columns().check_no_formula(&old.unwrap_or_default()[..])?;
    }
    let mut bytes = Vec::new();
    Edited::new(study, &Edit::default(), None)?.write_as(Some(path), None, &mut bytes)?;
    Ok(bytes)
}

/// Notes in the record of the table at `path` that runs were given out from it.
#[pyfunction]
pub fn note_given_out(py: Python, path: PathBuf) -> PyResult<()> {
    let mut interruption = Ok(());
    py.detach(|| {
        if let Some(record_file) = RecordFile::beside(&path) {
            record_file.note_given_out(|| {
                interruption = check_signals();
                interruption.as_ref().copied().map_err(|_| io::ErrorKind::Interrupted.into())
            });
        }
    });
    interruption
}

/// Waits for the lock on the file at `path`. Ctrl-C ends the wait.
pub fn wait_for_lock(py: Python, path: &Path) -> io::Result<Lock> {
    py.detach(|| Lock::wait_for(path, || Ok(check_signals()?)))
}

#[expect(clippy::redundant_closure_for_method_calls, reason = "the method has one lifetime only")]
fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}

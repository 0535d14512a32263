//! A study's table as a file: read into columns, and saved with its record.

use std::fs::File;
use std::path::PathBuf;

use nrooks::save;
use nrooks::study::{Edit, Setup};
use nrooks::table::{self, Edited, Holder, Layout, RecordFile, TypedCells, first_lost_result};
use nrooks::text::ReadError;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::advice::{Notes, noting_in};
use crate::setup::{PyRecord, PySetup};
use crate::source::SourceParts;

/// The columns of a file, its text, and the records that may be its own.
type Loaded = (Vec<(String, Py<PyAny>)>, Vec<u8>, Vec<PyRecord>, Notes);

#[pyfunction]
pub fn load_table(
    py: Python,
    path: PathBuf,
    bytes: &[u8],
    sheet: Option<String>,
    setup: &PySetup,
) -> PyResult<Loaded> {
    let ((columns, text, records), notes) = noting_in(py, &path, |notes| {
        let beside = RecordFile::beside(&path);
        let records = beside.map(|own| own.read(notes)).transpose()?.unwrap_or_default();
        let setup = Setup { records: [&records[..], &setup.0.records].concat(), ..setup.0.clone() };
        let layout = Layout { sheet, ..Layout::default() };
        table::open(bytes, &setup, &layout, &mut Vec::new(), |table, _| {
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

#[pyfunction]
pub fn save_table(
    py: Python,
    path: PathBuf,
    source: SourceParts,
    record: &PyRecord,
    force: bool,
) -> PyResult<Notes> {
    save::check_takes_table(&path)?;
    let (stamp, setup) = (save::Stamp::of(&path), Setup::from(record.0.clone()));
    let (written, notes) = noting_in(py, &path, |notes| {
        let text = source.text(&setup, save::separator_for(Some(&path)))?;
        let study = table::read(&text[..], &setup, &Layout::default(), &mut Vec::new())?;
        if !force && save::would_replace(&path) {
            let holders = [Holder::Runs(&study, &[])];
            if let Some(place) = first_lost_result(File::open(&path)?, &study, &holders)? {
                return Err(ReadError::new(format!(
                    "it holds results {place}, which would be lost; name another file, or use force=True"
                )));
            }
        }
        if !save::is_workbook(&path) {
            let old = save::would_replace(&path).then(|| std::fs::read(&path)).transpose()?;
            study
                .columns()
                .check_no_formula(&old.unwrap_or_default()[..])
                .map_err(ReadError::new)?;
        }
        let edit = Edit::default();
        let write = || {
            let edited = Edited::new(&study, &edit, None)?;
            let mut bytes = Vec::new();
            edited.write_as(Some(&path), None, &mut bytes)?;
            save::replace(&path, stamp, |out| out.write_all(&bytes))
        };
        Ok(match RecordFile::beside(&path) {
            Some(beside) => beside.write(&record.0, notes, write).flatten(),
            None => write(),
        })
    })?;
    Ok(written.map(|()| notes)?)
}

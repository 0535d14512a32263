//! Puts results into a study for Python, whether that is in memory or in a file.

use std::path::PathBuf;

use nrooks::save;
use nrooks::study::{Columns, Filling, Setup};
use nrooks::table::{self, Edited, Layout, Mark, TableFile};
use nrooks::text::ReadError;
use pyo3::prelude::*;

use crate::advice::{Notes, noting, noting_in, worded};
use crate::setup::PySetup;
use crate::source::SourceParts;
use crate::stored::{open_with_records, wait_for_lock};

/// A table of results: a file's path and its contents, or a data frame.
#[derive(FromPyObject)]
pub enum GivenResults {
    File(PathBuf, Vec<u8>),
    Frame(SourceParts),
}

impl GivenResults {
    /// Gathers these results into `filling`. `mark` is the study's decimal mark.
    pub fn add_to<C: Columns + Sync>(
        self,
        py: Python,
        filling: &mut Filling<C>,
        mark: Mark,
    ) -> PyResult<()> {
        let gathered = match self {
            Self::File(path, bytes) => {
                noting_in(py, &path, |_| filling.read_with(&bytes[..], mark))
            }
            Self::Frame(parts) => noting(py, |_| filling.take(&parts.into_frame())),
        };
        gathered.map(drop)
    }
}

/// Puts `results` into the study in the file at `path`, as the command's `fill` does. The file is
/// locked from reading to writing. Returns messages for the user.
#[pyfunction]
pub fn fill_file(
    py: Python,
    path: PathBuf,
    setup: &PySetup,
    results: Vec<GivenResults>,
) -> PyResult<Notes> {
    let lock = wait_for_lock(py, &path)?;
    save::check_takes_table(&path)?;
    let mut notes = Vec::new();
    let file = TableFile::at(&path, Some(lock));
    let (opened, records) = open_with_records(&path, &mut notes)?;
    let ((file, study), _) = noting_in(py, &path, |_| {
        let file = file.ok_or_else(|| {
            ReadError::new("the study must be a file, since it is changed in place")
        })?;
        let setup =
            Setup { records: [records?, setup.0.records.clone()].concat(), ..setup.0.clone() };
        let study = table::read(opened, &setup, &Layout::default(), &mut notes)?;
        file.settle(study.record(), &mut notes);
        Ok((file, study))
    })?;

    let (mut filling, _) = noting_in(py, &path, |_| study.filling())?;
    for each in results {
        each.add_to(py, &mut filling, study.columns().decimal_mark())?;
    }
    let edit = filling.finish(&mut notes);
    if !edit.changed.is_empty() {
        let edited = Edited::new(&study, &edit, None)?;
        py.detach(|| file.replace(|out| edited.write_as(Some(&path), Some(&path), out)))?;
    }
    Ok(worded(&notes))
}

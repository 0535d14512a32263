//! Converts a change to a study's table, such as added or dropped rows, into the dict that
//! `_study.py` applies to the user's data frame.

use nrooks::study::{Edit, Ids, NewCells};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// The new cells of one table column, as the tuple (kind, index, contents) for Python. For example,
/// `("values", 2, array)` holds new values of factor 2.
///
/// For the kinds "values" and "earlier", the index is a factor's. For "pool", it is the column to
/// copy from the table of candidate runs that `select` chooses from. Otherwise it is 0.
type PyCells = (&'static str, usize, Py<PyAny>);

#[derive(IntoPyObject)]
pub struct PyEdit {
    dropped: Vec<usize>,
    new_columns: Vec<String>,
    new_rows: usize,
    pool_rows: Vec<usize>,
    changed: Vec<(usize, Py<PyAny>, PyCells)>,
    added: Vec<(usize, PyCells)>,
}

impl PyEdit {
    pub fn new(py: Python, edit: Edit) -> PyResult<Self> {
        let Edit { dropped, new_columns, new_rows, pool_rows, changed, added } = edit;
        let convert = |cells| -> PyResult<PyCells> {
            Ok(match cells {
                NewCells::Values { factor, values, .. } => {
                    ("values", factor, values.into_pyarray(py).into_py_any(py)?)
                }
                NewCells::Earlier { factor, text } => ("earlier", factor, text.into_py_any(py)?),
                NewCells::Ids(ids) => ("ids", 0, new_ids(py, &ids, new_rows)?),
                NewCells::Stages(stages) => ("stages", 0, stages.into_pyarray(py).into_py_any(py)?),
                NewCells::Texts(texts) => ("texts", 0, texts.into_py_any(py)?),
                NewCells::Pool(column) => ("pool", column, py.None()),
            })
        };
        let changed = changed.into_iter().map(|change| {
            let rows = change.rows.into_pyarray(py).into_py_any(py)?;
            Ok((change.column, rows, convert(change.cells)?))
        });
        let added = added.into_iter().map(|(column, cells)| Ok((column, convert(cells)?)));
        let changed = changed.collect::<PyResult<_>>()?;
        let added = added.collect::<PyResult<_>>()?;
        Ok(Self { dropped, new_columns, new_rows, pool_rows, changed, added })
    }
}

/// Returns ids for `count` new runs, which continue a table's numbering: an array of integers if
/// the ids are plain numbers, or a list of strings if they have a prefix or leading zeros.
fn new_ids(py: Python, ids: &Ids, count: usize) -> PyResult<Py<PyAny>> {
    match ids.plain_numbers(count) {
        Some(numbers) => numbers.collect::<Vec<_>>().into_pyarray(py).into_py_any(py),
        None => (0..count).map(|index| ids.new_id(index)).collect::<Vec<_>>().into_py_any(py),
    }
}

/// Whether this name of a table column or a pandas index, such as `run`, means that it holds the
/// runs' ids.
#[pyfunction]
pub fn is_id_name(name: &str) -> bool {
    nrooks::study::is_id_name(name)
}

/// Returns `count` labels that continue the numbering of a pandas index, such as `r3` after `r1`
/// and `r2`. Returns `None` unless the `labels` are clearly ids: distinct numbers that have a
/// prefix, have leading zeros or count up.
#[pyfunction]
pub fn next_ids(py: Python, labels: Vec<String>, count: usize) -> PyResult<Option<Py<PyAny>>> {
    let ids = Ids::of(labels.iter()).filter(|ids| ids.are_evident);
    ids.map(|ids| new_ids(py, &ids, count)).transpose()
}

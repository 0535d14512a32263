//! Arrays of rooks, to and from NumPy.

use std::fmt::Display;

use nrooks::Cell;
use numpy::ndarray::ArrayView2;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::error::error;

/// An (n, 2) array in any layout. The package widens other types to these.
#[derive(FromPyObject)]
pub enum RookArray<'py> {
    Narrow(PyReadonlyArray2<'py, i32>),
    Wide(PyReadonlyArray2<'py, i64>),
}

/// The same, in a form that needs no GIL.
#[derive(Clone, Copy)]
pub enum Rooks<'a> {
    Narrow(ArrayView2<'a, i32>),
    Wide(ArrayView2<'a, i64>),
}

impl RookArray<'_> {
    pub fn view(&self) -> Rooks<'_> {
        match self {
            Self::Narrow(array) => Rooks::Narrow(array.as_array()),
            Self::Wide(array) => Rooks::Wide(array.as_array()),
        }
    }
}

impl Rooks<'_> {
    pub fn cells(self) -> PyResult<Vec<Cell>> {
        match self {
            Self::Narrow(array) => cells(array),
            Self::Wide(array) => cells(array),
        }
    }
}

fn cells<T: Copy + Display + TryInto<u32>>(array: ArrayView2<T>) -> PyResult<Vec<Cell>> {
    if array.nrows() > nrooks::MAX_ROOKS {
        return Err(error(nrooks::BoardError::TooManyRooks { limit: nrooks::MAX_ROOKS }));
    }
    let mut cells = Vec::with_capacity(array.nrows());
    for (&row, &col) in array.column(0).iter().zip(array.column(1)) {
        let (Ok(to_row), Ok(to_col)) = (row.try_into(), col.try_into()) else {
            return Err(error(format!("rook {} at ({row}, {col}) is off the board", cells.len())));
        };
        cells.push(Cell::new(to_row, to_col));
    }
    Ok(cells)
}

pub fn cell_array<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let lines = cells.iter().flat_map(|cell| [cell.row, cell.col].map(i64::from));
    let flat: Vec<i64> = py.detach(|| lines.collect());
    flat.into_pyarray(py).reshape([cells.len(), 2])
}

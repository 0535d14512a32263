//! Converts the rooks' positions to and from NumPy arrays.

use std::sync::atomic::{AtomicU32, AtomicU64};

use nrooks::Cell;
use numpy::ndarray::ArrayView2;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::error::error;
use crate::shared::{self, Shared};

/// The rooks' (row, column) positions, as a view of an (n, 2) NumPy array of int32 or int64 in any
/// memory layout, which can be read without the GIL. The Python package converts arrays of other
/// types to one of these two.
#[derive(Clone, Copy)]
pub enum Rooks<'a> {
    Narrow(ArrayView2<'a, AtomicU32>),
    Wide(ArrayView2<'a, AtomicU64>),
}

impl<'a> Rooks<'a> {
    pub fn of(array: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        Self::if_fit(array)
            .ok_or_else(|| PyTypeError::new_err("rooks must be int32 or int64 pairs"))
    }

    pub fn if_fit(array: &'a Bound<'_, PyAny>) -> Option<Self> {
        let narrow = shared::view(array).filter(|view| view.ncols() == 2).map(Self::Narrow);
        narrow.or_else(|| shared::view(array).filter(|view| view.ncols() == 2).map(Self::Wide))
    }

    pub fn cells(self) -> PyResult<Vec<Cell>> {
        match self {
            Self::Narrow(array) => cells(array),
            Self::Wide(array) => cells(array),
        }
    }

    /// Counts the fewest moves that solve the puzzle for these rooks, without copying their array.
    /// Returns `None` unless the array is contiguous and the board is valid.
    pub fn min_moves_in_place(self) -> Option<u64> {
        // A negative number is read as 2³¹ or more, which is off any n×n board that is allowed.
        match self {
            Self::Narrow(array) => nrooks::min_moves_in_place(array.to_slice()?.as_chunks::<2>().0),
            Self::Wide(array) => nrooks::min_moves_in_place(array.to_slice()?.as_chunks::<2>().0),
        }
        .ok()
    }
}

fn cells(array: ArrayView2<impl Shared>) -> PyResult<Vec<Cell>> {
    if array.nrows() > nrooks::MAX_ROOKS {
        return Err(error(nrooks::BoardError::TooManyRooks { limit: nrooks::MAX_ROOKS }));
    }
    let mut cells = Vec::with_capacity(array.nrows());
    for pair in array.column(0).iter().zip(array.column(1)) {
        let [row, col]: [i64; 2] = [pair.0, pair.1].map(|line| line.get().into());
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

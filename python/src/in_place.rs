//! The count on an array's own memory.

use bytemuck::{AnyBitPattern, NoUninit};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// The fewest moves, if `rooks` is an array of int32 or int64 that is laid out as pairs.
///
/// `None` for anything else, and for a bad board too: the long way has the words for each fault.
#[pyfunction]
pub fn min_moves_in_place(rooks: &Bound<'_, PyAny>) -> Option<u64> {
    // A negative number reads as 2³¹ or more, which is off any such board.
    count::<i32, [u32; 2]>(rooks).or_else(|| count::<i64, [u64; 2]>(rooks))
}

fn count<Number, Rook>(rooks: &Bound<'_, PyAny>) -> Option<u64>
where
    Number: Element + NoUninit,
    Rook: AnyBitPattern + nrooks::Rook,
{
    let array = rooks.cast::<PyArray2<Number>>().ok()?;
    if array.shape()[1] != 2 || !array.is_c_contiguous() || !array.is_aligned() {
        return None;
    }
    let array = array.try_readonly().ok()?;
    let pairs: &[Rook] = bytemuck::try_cast_slice(array.as_slice().ok()?).ok()?;
    rooks.py().detach(|| nrooks::min_moves_in_place(pairs).ok())
}

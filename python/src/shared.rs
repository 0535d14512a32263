//! Reads a user's array in place, for work that goes on without the GIL.
//!
//! Any thread may write to the array meanwhile, so no `&i32` may point into it: the compiler would
//! assume that the number cannot change. Each number is read as an atomic instead, and a relaxed
//! atomic load compiles to a plain load.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use numpy::ndarray::ArrayView2;
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// The atomic type through which one of NumPy's integer types is read.
pub trait Shared: Sync + Sized {
    type Number: Element + Into<i64>;

    fn get(&self) -> Self::Number;
}

impl Shared for AtomicU32 {
    type Number = i32;

    fn get(&self) -> i32 {
        self.load(Relaxed).cast_signed()
    }
}

impl Shared for AtomicU64 {
    type Number = i64;

    fn get(&self) -> i64 {
        self.load(Relaxed).cast_signed()
    }
}

/// Views the numbers of `array` as atomics. Returns `None` unless the array is aligned, has two
/// dimensions, and holds numbers of the type `T::Number`.
#[expect(unsafe_code, reason = "the `numpy` crate lends only numbers that nobody changes")]
pub fn view<'a, T: Shared>(array: &'a Bound<'_, PyAny>) -> Option<ArrayView2<'a, T>> {
    let array = array.cast::<PyArray2<T::Number>>().ok()?;
    if !array.is_aligned() || align_of::<T>() != align_of::<T::Number>() {
        return None;
    }
    // SAFETY: the array is alive for `'a`, and NumPy keeps its memory in place meanwhile, short of
    // calls such as `resize(refcheck=False)`, which break its own views too. `T` is aligned as
    // checked, `cast` checks its size, and any bits are a `T`. It is only loaded, with `Relaxed`,
    // which is allowed on read-only memory too.
    Some(unsafe { array.as_raw_array().cast::<T>().deref_into_view() })
}

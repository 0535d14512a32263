//! Two hints about memory. Neither changes a value, and a platform that lacks one does without.
//!
//! Large boards are bound by cache misses, and large designs by the first use of their memory.
//! `docs/performance.md` has what each hint gains.

/// Starts to load the item at `index` from `start` into the cache. It need not exist.
#[inline]
pub(crate) fn prefetch<T>(start: *const T, index: usize) {
    let address = start.wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[expect(unsafe_code, reason = "the standard library has no stable safe prefetch")]
    // SAFETY: the target has SSE, and a prefetch neither reads a value nor faults at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Room for so many entries. Linux is asked for huge pages, which are quicker to get and to find.
#[inline]
pub(crate) fn room_for<T>(entries: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut, reason = "only advice needs it"))]
    let mut room = Vec::with_capacity(entries);
    #[cfg(target_os = "linux")]
    prefer_huge_pages(room.spare_capacity_mut());
    room
}

/// A table in such room, to be used all over.
#[inline]
pub(crate) fn table<T: Clone>(entry: T, entries: usize) -> Vec<T> {
    let mut table = room_for(entries);
    table.resize(entries, entry);
    table
}

/// A table of zeros in such pages. None is fetched until it is written to, so threads that fill
/// parts of the table share that work.
#[cfg(feature = "tables")]
pub(crate) fn zeros(entries: usize) -> Vec<f64> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut, reason = "only advice needs it"))]
    let mut zeros = vec![0.0; entries];
    #[cfg(target_os = "linux")]
    prefer_huge_pages(&mut zeros);
    zeros
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library cannot advise on pages")]
fn prefer_huge_pages<T>(table: &mut [T]) {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE_BYTES: usize = 1 << 21;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
    }

    let (bytes, start) = (size_of_val(table), table.as_mut_ptr().cast::<c_void>());
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE_BYTES;
    let whole = bytes.saturating_sub(skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    if whole > 0 {
        // SAFETY: the range lies within `table`, and this advice leaves what it holds as it is.
        // A refusal does no harm.
        unsafe { madvise(start.wrapping_byte_add(skipped), whole, MADV_HUGEPAGE) };
    }
}

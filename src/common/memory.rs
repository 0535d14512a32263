//! Two hints that speed up access to memory: prefetching and huge pages. Neither hint changes a
//! value, and each is skipped on a platform that lacks it.
//!
//! Cache misses limit the speed of large boards, and the first use of each page of memory limits
//! the speed of large designs. `docs/performance.md` says how much each hint gains.

/// Asks the processor to load item `index` of the array at `start` into its cache. The index may be
/// out of bounds.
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

/// Returns an empty vector with capacity for `entries` items. On Linux it asks for huge pages,
/// which are quicker to allocate and to look up.
#[inline]
pub(crate) fn room_for<T>(entries: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut, reason = "only advice needs it"))]
    let mut room = Vec::with_capacity(entries);
    #[cfg(target_os = "linux")]
    prefer_huge_pages(room.spare_capacity_mut());
    room
}

/// Returns a vector of `entries` copies of `entry`, in huge memory pages if possible. This suits an
/// array that is accessed at random.
#[inline]
pub(crate) fn table<T: Clone>(entry: T, entries: usize) -> Vec<T> {
    let mut table = room_for(entries);
    table.resize(entries, entry);
    table
}

/// Returns a vector of `entries` zeros, in huge memory pages if possible. The system maps each page
/// only when it is first written to, so threads that fill parts of the vector share the cost of the
/// mapping.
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

    let bytes = size_of_val(table);
    let start = table.as_mut_ptr().cast::<c_void>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE_BYTES;
    let whole = bytes.saturating_sub(skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    if whole > 0 {
        // SAFETY: the range lies within `table`, and this advice does not change the contents of
        // the memory. If the kernel refuses the advice, no harm is done.
        unsafe { madvise(start.wrapping_byte_add(skipped), whole, MADV_HUGEPAGE) };
    }
}

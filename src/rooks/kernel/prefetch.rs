//! A hint to the processor.
//!
//! Large boards are bound by cache misses. `docs/performance.md` has what asking early gains.

/// Starts to load `items[index]` into the cache. The index need not be in range.
#[inline]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[expect(unsafe_code, reason = "the standard library has no stable safe prefetch")]
    // SAFETY: the target has SSE, and a prefetch neither reads a value nor faults at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

//! Runs a loop with the widest vector instructions that this processor has.
//!
//! Rust neither reorders nor fuses floating-point operations, so the results are the same, bit for
//! bit, at every vector width.

/// How many partial sums a vectorised (SIMD) loop keeps side by side. The number does not depend on
/// the vector width, so that every processor adds up a sum in the same order.
pub(crate) const LANES: usize = 16;

/// Calls `work`, compiled for AVX2 if the processor has it. Only code that is inlined into `work`
/// gets faster, so mark the functions that `work` calls `#[inline(always)]`.
#[inline]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "a choice of instructions at run time has no safe form")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function needs.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Returns the lesser of two numbers. This takes one instruction, because it gives NaN no special
/// treatment.
#[inline]
pub(crate) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

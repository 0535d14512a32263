//! Runs a loop with the widest vector instructions that this processor has.
//!
//! Rust neither reorders nor fuses floating-point operations, so every width gives the same bits.

/// How many running totals a loop keeps, whatever the width, so that sums add up in one order.
pub(crate) const LANES: usize = 16;

/// Calls `work`. Only code that is inlined into it gains, so mark that `#[inline(always)]`.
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

/// The lesser of two numbers, in one instruction, since it takes no care of NaN.
#[inline]
pub(crate) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

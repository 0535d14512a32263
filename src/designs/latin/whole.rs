//! Arithmetic of whole numbers.

pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The number that gives 1 when it is multiplied by `number`, modulo `modulus`. The two must have
/// no common divisor. This is the extended algorithm of Euclid.
#[expect(clippy::cast_possible_wrap, reason = "the modulus is a number of runs")]
pub(super) fn inverse(number: usize, modulus: usize) -> usize {
    let mut remainders = [modulus as i64, number as i64];
    let mut multiples = [0, 1];
    while remainders[1] != 0 {
        let quotient = remainders[0] / remainders[1];
        remainders = [remainders[1], remainders[0] - quotient * remainders[1]];
        multiples = [multiples[1], multiples[0] - quotient * multiples[1]];
    }
    multiples[0].rem_euclid(modulus as i64) as usize
}

/// `a` × `b` modulo `modulus`. The product need not fit a `usize` of 32 bits.
#[inline]
pub(super) fn times(a: usize, b: usize, modulus: usize) -> usize {
    (a as u64 * b as u64 % modulus as u64) as usize
}

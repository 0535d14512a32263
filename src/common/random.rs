//! Seeded random numbers.
//!
//! A seed must give the same result in every release. General libraries of random numbers do not
//! promise this for their ranges and shuffles, so this module has its own generator.

/// The `SplitMix64` generator of Steele, Lea and Flood.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) const fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) const fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Returns a uniform random number in `0.0..1.0`.
    pub(crate) fn share(&mut self) -> f64 {
        f64::from(self.below(u32::MAX)) / f64::from(u32::MAX)
    }

    /// Shuffles `items` by the Fisher–Yates method. There must be fewer than 2³² items.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for (last, choices) in (1..items.len()).zip(2..) {
            items.swap(last, self.below(choices) as usize);
        }
    }

    /// Picks `needed` of the `items`, at even steps from a random start, so that each item is as
    /// likely to be picked. There must be fewer than 2³² items.
    #[expect(clippy::cast_possible_truncation, reason = "there are fewer than 2³² items")]
    pub(crate) fn evenly_spaced<T: Copy>(&mut self, items: Vec<T>, needed: usize) -> Vec<T> {
        let count = items.len() as u64;
        let needed = needed as u64;
        let offset = u64::from(self.below(count as u32));
        if needed == count {
            return items;
        }
        (0..needed).map(|pick| items[((pick * count + offset) / needed) as usize]).collect()
    }

    /// Returns a random number in `0..bound`. The bias is below 2⁻³².
    #[expect(clippy::cast_possible_truncation, reason = "the result is below `bound`")]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }
}

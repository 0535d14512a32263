//! The search for an even design. What "even" means is a criterion's matter: `discrepancy`.

mod discrepancy;

use super::Design;
use crate::random::Random;
use discrepancy::Swaps;

/// The most terms of the criterion that one search works out, give or take a small factor.
const MAX_TERMS: usize = 200_000_000;

/// Tries random pairs of new runs, and swaps their values in each factor where that helps.
pub(super) fn search(old: &Design, new_values: &mut [f64], random: &mut Random) {
    let width = old.factors.len();
    let (first_new, new_runs) = (old.runs(), new_values.len() / width);
    let varying: Vec<usize> = old.varying().collect();
    if new_runs < 2 || varying.len() < 2 {
        return;
    }
    let mut swaps = Swaps::new(old, new_values);
    let affordable = MAX_TERMS / ((first_new + new_runs) * width);
    for _ in 0..affordable.min(new_runs.saturating_mul(30 * new_runs)) {
        let a = random.below(new_runs as u32) as usize;
        let b = (a + 1 + random.below(new_runs as u32 - 1) as usize) % new_runs;
        swaps.select([first_new + a, first_new + b]);
        for (column, &factor) in varying.iter().enumerate() {
            if swaps.swap_if(column, |change| change < 0.0) {
                new_values.swap(a * width + factor, b * width + factor);
            }
        }
    }
}

//! Tells whether two factors of a lattice would cover their square evenly.
//!
//! Seen in two factors, the runs of a lattice lie on families of parallel stripes. A family is a
//! *wave*: a pair of whole numbers, which say how many stripes cross each factor's circle. A wave
//! with small numbers leaves wide empty bands. The waves are known as the dual lattice.
//!
//! Coverage is judged as a user would judge it, by counting the runs in a grid of 10 × 10 cells.
//! Pearson's χ² of those counts is about 81 for a random Latin design. For a lattice, each wave
//! adds to χ² an amount that follows from its two numbers, so no run has to be counted.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::designs::latin::fold::{FALLING, RISING};

/// The number of cells along each side of the grid.
const CELLS: usize = 10;

/// The most unevenness that a pair of factors may have. Unevenness estimates χ² at the worst
/// shift, and errs on the high side. In trials at 60 to 10,000 runs, the pairs below this limit had
/// a χ² like that of a random design or lower.
const MAX_UNEVENNESS: f64 = 140.0;

/// The waves that matter are the sums of the two shortest ones, each taken up to this many times.
const REACH: i32 = 4;

type Wave = [f64; 2];

/// Whether a lattice of `runs` runs covers a pair of factors at least as evenly as a random design
/// does. The second factor's step is `ratio` times that of the first, modulo `runs`.
pub(super) fn is_even(runs: usize, ratio: usize) -> bool {
    let [shortest, second] = shortest_waves(runs, ratio);
    let effect = |of_shortest: i32, of_second: i32| {
        let number =
            |at: usize| f64::from(of_shortest) * shortest[at] + f64::from(of_second) * second[at];
        runs as f64 / 2.0 * visibility(number(0)) * visibility(number(1))
    };
    // A wave has that effect on average over the shifts, and at worst twice as much. The multiples
    // of the shortest wave can all be at their worst together, so they count double.
    let mut unevenness: f64 = (1..=REACH).map(|multiple| 2.0 * effect(multiple, 0)).sum();
    for of_second in 1..=REACH {
        unevenness += (-REACH..=REACH).map(|multiple| effect(multiple, of_second)).sum::<f64>();
    }
    unevenness <= MAX_UNEVENNESS
}

/// The two shortest waves, of which all others are sums, by Lagrange's reduction.
fn shortest_waves(runs: usize, ratio: usize) -> [Wave; 2] {
    let dot = |a: Wave, b: Wave| a[0] * b[0] + a[1] * b[1];
    let mut longer = [runs as f64, 0.0];
    let mut shorter = [ratio as f64, -1.0];
    loop {
        let multiple = (dot(longer, shorter) / dot(shorter, shorter)).round();
        longer = [0, 1].map(|at| longer[at] - multiple * shorter[at]);
        if dot(longer, longer) >= dot(shorter, shorter) {
            return [shorter, longer];
        }
        (longer, shorter) = (shorter, longer);
    }
}

/// How much is left of a pattern of `stripes` stripes round a factor's circle, from 0 to 1, once the
/// circle is folded and counted in cells. A cell is one arc of the rising side and one of the
/// falling side, and an arc averages away the stripes that are narrower than itself.
fn visibility(stripes: f64) -> f64 {
    const PERIOD: usize = CELLS * (RISING + FALLING) as usize;
    static OF_ARCS: LazyLock<[f64; PERIOD]> = LazyLock::new(|| {
        array::from_fn(|stripes| {
            let of_arc = |side: u64| (PI * stripes as f64 * side as f64 / PERIOD as f64).sin();
            of_arc(RISING).powi(2) + of_arc(FALLING).powi(2)
        })
    });
    if stripes == 0.0 {
        return 1.0;
    }
    2.0 * OF_ARCS[stripes.abs() as usize % PERIOD] * (CELLS as f64 / (PI * stripes)).powi(2)
}

//! Caches the terms of a design's cost, which has one term for each pair of runs, so that the
//! effect of swapping two values can be computed in O(*n*). Only pairs with a run in the *block*,
//! the subset of runs that the search is working on, are stored.
//!
//! The update is as in Jin, Chen and Sudjianto (2005), "An efficient algorithm for constructing
//! optimal design of computer experiments". A swap changes only the terms that involve one of its
//! two runs, and in each of those terms only the part of one factor. So that part is replaced, and
//! nothing else is computed again.

use std::array;
use std::hint::black_box;
use std::marker::PhantomData;

use super::anneal::Swap;
use super::points::{Axis, Points};
use crate::common::vector::{LANES, least};
use crate::designs::latin::cube::Kind;

pub(super) type Lanes = [f32; LANES];

/// How a space-filling criterion computes the *term* that a pair of runs adds to a design's cost.
/// The term combines one *part* from each factor, as a sum or a product.
pub(super) trait Term {
    /// The initial value of the cost term of two runs, before any factor's contribution is combined
    /// into it: 0 for a sum, and 1 for a product.
    const START: f32;
    /// A term that adds nothing to the design's cost, whatever is swapped. It fills the cache
    /// entries that must not count, such as that of a run paired with itself.
    const VOID: f32;

    /// The criterion's parameter for a factor of this kind, which [`Term::part`] takes to compute
    /// that factor's contribution to the cost of two runs.
    fn constant(_: Kind) -> f32 {
        0.0
    }

    /// One factor's contribution to the cost term of two runs, whose coordinates in that factor are
    /// `a` and `b`.
    fn part(a: f32, b: f32, constant: f32) -> f32;

    /// What one factor contributes to the cost of a pair of runs, if one run was made before the
    /// factor was added. That run has no value in the factor, so the contribution is averaged over
    /// all the values that it could have. `place` is the coordinate of the later run.
    fn mean_part(place: f32, kind: Kind) -> f32;

    fn join(term: f32, part: f32) -> f32;

    /// Updates the cached costs for two runs that swap their values in one factor. `terms` has the
    /// term of each of the two runs with the same third run. `parts` has what the factor
    /// contributes to each term before the swap. Returns the terms with those two contributions
    /// exchanged. Both terms include the multiplier `weight`.
    fn exchange(terms: [f32; 2], parts: [f32; 2], weight: f32) -> [f32; 2];
}

/// Turns the products `a` and `b` into `a` · `of_b` / `of_a` and `b` · `of_a` / `of_b`, with only
/// one division. This is [`Term::exchange`] for criteria that multiply the factors' contributions.
#[inline]
pub(super) fn exchange_factors([a, b]: [f32; 2], [of_a, of_b]: [f32; 2]) -> [f32; 2] {
    let inverse = 1.0 / (of_a * of_b);
    [a * (of_b * of_b * inverse), b * (of_a * of_a * inverse)]
}

/// The distance between two runs' coordinates in one factor. Two different categories are 1 apart.
#[inline]
pub(super) fn gap(a: f32, b: f32) -> f32 {
    least((a - b).abs(), 1.0)
}

pub(super) struct Pairs<T> {
    /// The cached cost terms of pairs of runs. Each run that the search is now working on has a
    /// row, with a term for every run of the design.
    rows: Vec<Lanes>,
    /// The length of one run's row of cached cost terms, in SIMD vectors of `LANES` terms.
    width: usize,
    block: Vec<usize>,
    /// The multipliers of the cost terms of pairs of runs. Each stage (batch of runs) has a row,
    /// with the multiplier for pairing a run of that stage with each run of the design.
    weights: Vec<Lanes>,
    stages: Vec<u8>,
    term: PhantomData<T>,
}

impl<T: Term> Pairs<T> {
    /// Makes an empty cache of the cost terms of pairs of runs. `weights` has an entry for each
    /// stage (batch of runs). The term of two runs is multiplied by the weight of the later of
    /// their stages.
    pub(super) fn new(points: &Points, weights: &[f64]) -> Self {
        // The width is odd, or the terms of a column would compete for the same few cache sets.
        let width = points.runs().div_ceil(LANES) | 1;
        let mut rows = vec![[1.0; LANES]; weights.len() * width];
        for (row, stage) in rows.chunks_exact_mut(width).zip(0..) {
            for (weight, &other) in row.as_flattened_mut().iter_mut().zip(&points.stages) {
                *weight = weights[usize::from(other.max(stage))] as f32;
            }
        }
        let stages = points.stages.clone();
        Self {
            rows: Vec::new(),
            width,
            block: Vec::new(),
            weights: rows,
            stages,
            term: PhantomData,
        }
    }

    /// Computes from scratch the cost terms that pair each run in `block` with every other run,
    /// which also clears the rounding errors that earlier swaps left in them.
    #[inline(always)]
    pub(super) fn load(&mut self, points: &Points, block: &[usize]) {
        block.clone_into(&mut self.block);
        self.rows.resize(block.len() * self.width, [0.0; LANES]);
        for (row, &run) in self.rows.chunks_exact_mut(self.width).zip(block) {
            let weights = &self.weights[usize::from(self.stages[run]) * self.width..];
            fill::<T>(row, points, run, weights);
            row.as_flattened_mut()[run] = T::VOID;
            row.as_flattened_mut()[points.runs()..].fill(T::VOID);
        }
    }

    /// For each run that the search is now working on, its cached cost terms with all runs.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.rows.chunks_exact(self.width).map(<[Lanes]>::as_flattened)
    }

    /// How much a swap of two values would add to the design's cost, which is the sum of `energy`
    /// applied to the term of each pair of runs.
    #[inline(always)]
    pub(super) fn change(&mut self, swap: Swap, energy: impl Fn(f32) -> f32) -> f32 {
        let mut sums = [0.0; LANES];
        self.exchange(
            swap,
            #[inline(always)]
            |[a, b], after| {
                for lane in 0..LANES {
                    let [of_a, of_b] = [after[0][lane], after[1][lane]].map(&energy);
                    sums[lane] += (of_a - energy(a[lane])) + (of_b - energy(b[lane]));
                }
            },
        );
        total(sums)
    }

    #[inline(always)]
    pub(super) fn accept(&mut self, swap: Swap) {
        self.exchange(
            swap,
            #[inline(always)]
            |[a, b], after| [*a, *b] = after,
        );
        let width = self.width * LANES;
        let terms = self.rows.as_flattened_mut();
        for (slot, run) in swap.slots.into_iter().zip(swap.runs) {
            for (other_slot, &other) in self.block.iter().enumerate() {
                terms[other_slot * width + run] = terms[slot * width + other];
            }
        }
    }

    /// Calls `visit` with the cached cost terms of the two runs that would swap values, one SIMD
    /// vector at a time, and with the values that those terms would have after the swap.
    #[inline(always)]
    fn exchange(&mut self, swap: Swap, visit: impl FnMut([&mut Lanes; 2], [Lanes; 2])) {
        let [a, b] = swap.places();
        let &Axis { kind, before, .. } = swap.axis;
        let constant = T::constant(kind);
        // The usual factor, which every run has, gets its own loop with no branch inside.
        if before == 0 {
            self.exchange_parts(
                swap,
                #[inline(always)]
                |which, _, place| T::part([a, b][which], place, constant),
                visit,
            );
        } else {
            let means = [T::mean_part(a, kind), T::mean_part(b, kind)];
            self.exchange_parts(
                swap,
                #[inline(always)]
                |which, run, place| {
                    if run < before {
                        means[which]
                    } else {
                        T::part([a, b][which], place, constant)
                    }
                },
                visit,
            );
        }
    }

    /// The inner loop of `exchange`. It takes the other runs `LANES` at a time. For each such
    /// group it calls `visit` with their costs against the two swapped runs, before and after.
    ///
    /// `part(which, run, place)` gives what the swapped factor contributes to the cost of one pair
    /// of runs. `which` (0 or 1) picks one of the two swapped runs. `run` is the index of the
    /// pair's other run, and `place` is its coordinate.
    #[inline(always)]
    fn exchange_parts(
        &mut self,
        swap: Swap,
        part: impl Fn(usize, usize, f32) -> f32,
        mut visit: impl FnMut([&mut Lanes; 2], [Lanes; 2]),
    ) {
        let [run_a, run_b] = swap.runs;
        let rows = swap.slots.map(|slot| slot * self.width..(slot + 1) * self.width);
        let [row_a, row_b] = self.rows.get_disjoint_mut(rows).expect("a swap has two runs");
        // The term of the two runs with each other does not change, so the loop must not see it.
        let mutual = row_a.as_flattened()[run_b];
        (row_a.as_flattened_mut()[run_b], row_b.as_flattened_mut()[run_a]) = (T::VOID, T::VOID);
        let places = swap.axis.places.as_chunks::<LANES>().0;
        let weights = &self.weights[usize::from(self.stages[run_a]) * self.width..];
        let others = places.iter().zip(weights).enumerate();
        for ((of_a, of_b), (chunk, (places, weights))) in
            row_a.iter_mut().zip(&mut *row_b).zip(others)
        {
            let mut after = [[0.0; LANES]; 2];
            for lane in 0..LANES {
                let run = chunk * LANES + lane;
                let place = places[lane];
                let parts = [part(0, run, place), part(1, run, place)];
                [after[0][lane], after[1][lane]] =
                    T::exchange([of_a[lane], of_b[lane]], parts, weights[lane]);
            }
            visit([of_a, of_b], after);
        }
        (row_a.as_flattened_mut()[run_b], row_b.as_flattened_mut()[run_a]) = (mutual, mutual);
    }

    /// Combines the costs of all pairs of runs that include a new run into one number, by folding
    /// with `join`. `energy` turns a pair's term, which is computed from scratch, into its cost.
    #[inline(always)]
    pub(super) fn fold(
        &self,
        points: &Points,
        start: f64,
        energy: impl Fn(f64) -> f64,
        join: impl Fn(f64, f64) -> f64,
    ) -> f64 {
        let mut row = vec![[0.0; LANES]; points.runs().div_ceil(LANES)];
        let mut results = [start; LANES];
        for run in points.new.clone() {
            let row = &mut row[..run.div_ceil(LANES)];
            fill::<T>(
                row,
                points,
                run,
                &self.weights[usize::from(self.stages[run]) * self.width..],
            );
            row.as_flattened_mut()[run..].fill(T::VOID);
            for terms in row {
                results = array::from_fn(|lane| join(results[lane], energy(terms[lane].into())));
            }
        }
        results.into_iter().fold(start, join)
    }
}

/// Fills `row` with the weighted cost term of each pair that `run` forms with a run of the design.
#[inline(always)]
fn fill<T: Term>(row: &mut [Lanes], points: &Points, run: usize, weights: &[Lanes]) {
    row.fill([T::START; LANES]);
    for axis in &points.axes {
        let run_place = axis.places[run];
        let constant = T::constant(axis.kind);
        let (earlier, later) = row.as_flattened_mut().split_at_mut(axis.before);
        for term in earlier {
            *term = T::join(*term, T::mean_part(run_place, axis.kind));
        }
        for (term, &place) in later.iter_mut().zip(&axis.places[axis.before..]) {
            *term = T::join(*term, T::part(run_place, place, constant));
        }
    }
    if points.sizes.len() > 1 {
        let terms = row.as_flattened_mut().iter_mut();
        terms.zip(weights.as_flattened()).for_each(|(term, weight)| *term *= weight);
    }
}

#[inline]
pub(super) fn total(sums: Lanes) -> f32 {
    // If the compiler can see through to the additions below, it uses narrower vectors in the
    // caller's loop to match them.
    let sums = black_box(sums);
    let eight: [f32; 8] = array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

//! Stores a term for each pair of a run in the block and any other run, so that the effect of a
//! swap can be computed in O(*n*).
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

type Lanes = [f32; LANES];

/// How a criterion computes the term of a pair of runs, by joining one part from each factor.
pub(super) trait Term {
    /// The value of a term before any factor's part is joined to it.
    const START: f32;
    /// A term that adds no energy, whatever is swapped. It stands for the pair of a run with
    /// itself.
    const VOID: f32;

    /// The number that [`Term::part`] needs to know about a factor of this kind.
    fn constant(_: Kind) -> f32 {
        0.0
    }

    /// One factor's part of the term of two runs, which stand at the places `a` and `b`.
    fn part(a: f32, b: f32, constant: f32) -> f32;

    /// The part for a run at `place` and a run that was made before the factor was added. The
    /// earlier run stands for all values of the factor, so the part is a mean over those values.
    fn mean_part(place: f32, kind: Kind) -> f32;

    fn join(term: f32, part: f32) -> f32;

    /// The two `terms` after each gives up its entry of `parts` and takes the other entry. Both
    /// terms include the multiplier `weight`.
    fn exchange(terms: [f32; 2], parts: [f32; 2], weight: f32) -> [f32; 2];
}

/// [`Term::exchange`] for terms that are products of their parts. It needs only one division.
#[inline]
pub(super) fn exchange_factors([a, b]: [f32; 2], [of_a, of_b]: [f32; 2]) -> [f32; 2] {
    let inverse = 1.0 / (of_a * of_b);
    [a * (of_b * of_b * inverse), b * (of_a * of_a * inverse)]
}

/// How far apart two places are. Two categories are 1 apart.
#[inline]
pub(super) fn gap(a: f32, b: f32) -> f32 {
    least((a - b).abs(), 1.0)
}

pub(super) struct Pairs<T> {
    /// For each run of the block, a row of its terms with all runs.
    rows: Vec<Lanes>,
    /// The length of a row, in groups of `LANES` terms.
    width: usize,
    block: Vec<usize>,
    /// For each stage, a row with the weight of the pair that a run of this stage forms with each
    /// run.
    weights: Vec<Lanes>,
    stages: Vec<u8>,
    term: PhantomData<T>,
}

impl<T: Term> Pairs<T> {
    /// `weights` has an entry for each stage. The term of two runs is multiplied by the weight of
    /// the later of their stages.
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

    /// Computes the block's terms from scratch, which also clears the rounding errors that earlier
    /// swaps left in them.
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

    /// The terms of each run of the block.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.rows.chunks_exact(self.width).map(<[Lanes]>::as_flattened)
    }

    /// What the swap would add to the sum of `energy` over all pairs.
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

    /// Calls `visit` with the terms of the two swapped runs, one group of lanes at a time, and with
    /// the values that those terms would have after the swap.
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

    /// The loop behind `exchange`. The arguments of `part` are which of the two swapped runs is
    /// meant (0 or 1), the index of another run, and the place of that other run.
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

    /// Folds `join` over the `energy` of every pair that includes a new run. The terms are computed
    /// from scratch.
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

/// Fills `row` with the weighted terms of `run` with each run.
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
fn total(sums: Lanes) -> f32 {
    // If the compiler can see through to the additions below, it uses narrower vectors in the
    // caller's loop to match them.
    let sums = black_box(sums);
    let eight: [f32; 8] = array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

//! A term for each run of a block with every other run, from which a swap's effect follows in O(*n*).

use std::array;
use std::hint::black_box;
use std::marker::PhantomData;

use super::anneal::Swap;
use super::points::{Axis, Points};
use crate::common::vector::{LANES, least};
use crate::designs::latin::cube::Kind;

type Lanes = [f32; LANES];

/// How two runs make a term, to which each factor adds a part.
pub(super) trait Term {
    /// The term of no factors.
    const START: f32;
    /// A term that has no energy whatever is swapped. A run has it with itself.
    const VOID: f32;

    /// What [`Term::part`] needs to know of a factor.
    fn constant(_: Kind) -> f32 {
        0.0
    }

    fn part(a: f32, b: f32, constant: f32) -> f32;

    /// The part with a run from before the factor was added, which stands for all its values.
    fn mean_part(place: f32, kind: Kind) -> f32;

    fn join(term: f32, part: f32) -> f32;

    /// What two terms become when they exchange a part each. Both were multiplied by `weight`.
    fn exchange(terms: [f32; 2], parts: [f32; 2], weight: f32) -> [f32; 2];
}

/// [`Term::exchange`] for a product, with one division.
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
    /// A row for each run of the block.
    rows: Vec<Lanes>,
    /// The length of a row.
    width: usize,
    block: Vec<usize>,
    /// For each stage, a row of the weights that its runs have with the others.
    weights: Vec<Lanes>,
    stages: Vec<u8>,
    term: PhantomData<T>,
}

impl<T: Term> Pairs<T> {
    /// A term is multiplied by one of `weights`: that of the later stage of its two runs.
    pub(super) fn new(points: &Points, weights: &[f64]) -> Self {
        // It is odd, or the terms of a column would compete for the same few places in the cache.
        let width = points.runs().div_ceil(LANES) | 1;
        let mut rows = vec![[1.0; LANES]; weights.len() * width];
        for (row, own) in rows.chunks_exact_mut(width).zip(0..) {
            for (weight, &other) in row.as_flattened_mut().iter_mut().zip(&points.stages) {
                *weight = weights[usize::from(other.max(own))] as f32;
            }
        }
        let (stages, term) = (points.stages.clone(), PhantomData);
        Self { rows: Vec::new(), width, block: Vec::new(), weights: rows, stages, term }
    }

    /// Works the terms out afresh, which also rids them of the rounding errors of earlier swaps.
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
        let (width, terms) = (self.width * LANES, self.rows.as_flattened_mut());
        for (slot, run) in swap.slots.into_iter().zip(swap.runs) {
            for (other_slot, &other) in self.block.iter().enumerate() {
                terms[other_slot * width + run] = terms[slot * width + other];
            }
        }
    }

    /// Shows `visit` the terms of the two runs, and what they would be after the swap.
    #[inline(always)]
    fn exchange(&mut self, swap: Swap, visit: impl FnMut([&mut Lanes; 2], [Lanes; 2])) {
        let ([a, b], &Axis { kind, before, .. }) = (swap.places(), swap.axis);
        let constant = T::constant(kind);
        // Two loops, so that the usual one has no choice to make.
        if before == 0 {
            self.exchange_parts(
                swap,
                #[inline(always)]
                |own, _, place| T::part([a, b][own], place, constant),
                visit,
            );
        } else {
            let means = [T::mean_part(a, kind), T::mean_part(b, kind)];
            self.exchange_parts(
                swap,
                #[inline(always)]
                |own, run, place| {
                    if run < before { means[own] } else { T::part([a, b][own], place, constant) }
                },
                visit,
            );
        }
    }

    /// `part` takes which of the two runs is meant, and another run's index and place.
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
        // The term of the two with each other does not change, so it is kept out of the loop.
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
                let (run, place) = (chunk * LANES + lane, places[lane]);
                let parts = [part(0, run, place), part(1, run, place)];
                [after[0][lane], after[1][lane]] =
                    T::exchange([of_a[lane], of_b[lane]], parts, weights[lane]);
            }
            visit([of_a, of_b], after);
        }
        (row_a.as_flattened_mut()[run_b], row_b.as_flattened_mut()[run_a]) = (mutual, mutual);
    }

    /// Joins the `energy` of each pair that has a new run in it.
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

#[inline(always)]
fn fill<T: Term>(row: &mut [Lanes], points: &Points, run: usize, weights: &[Lanes]) {
    row.fill([T::START; LANES]);
    for axis in &points.axes {
        let (own, constant) = (axis.places[run], T::constant(axis.kind));
        let (earlier, later) = row.as_flattened_mut().split_at_mut(axis.before);
        for term in earlier {
            *term = T::join(*term, T::mean_part(own, axis.kind));
        }
        for (term, &place) in later.iter_mut().zip(&axis.places[axis.before..]) {
            *term = T::join(*term, T::part(own, place, constant));
        }
    }
    if points.sizes.len() > 1 {
        let terms = row.as_flattened_mut().iter_mut();
        terms.zip(weights.as_flattened()).for_each(|(term, weight)| *term *= weight);
    }
}

#[inline]
fn total(sums: Lanes) -> f32 {
    // If the compiler sees these additions, it narrows the loop before them to match.
    let sums = black_box(sums);
    let eight: [f32; 8] = array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

//! Keeps annealing inside a region: a swap that takes a run outside costs infinitely much.

use super::anneal::{Energy, Swap};
use super::points::Points;
use crate::designs::latin::space::region::rules::Rules;

/// The cost `E` of a design whose new runs are all in a region, and must stay there.
pub(super) struct Confined<'a, E> {
    energy: E,
    rules: &'a Rules,
    /// The values of the new runs, run after run, with the swaps so far.
    values: Vec<f64>,
    /// The index of the first new run.
    first: usize,
}

impl<'a, E> Confined<'a, E> {
    /// `points` must not have been rearranged since they were made from `new_values`.
    pub(super) fn new(energy: E, rules: &'a Rules, points: &Points, new_values: &[f64]) -> Self {
        Self { energy, rules, values: new_values.to_vec(), first: points.new.start }
    }

    /// Makes the swap in the values, and returns the index at which each of its runs starts.
    fn exchange(&mut self, swap: Swap) -> [usize; 2] {
        let [a, b] = swap.runs.map(|run| (run - self.first) * self.rules.domains.len());
        self.values.swap(a + swap.axis.factor, b + swap.axis.factor);
        [a, b]
    }

    fn allows(&mut self, swap: Swap) -> bool {
        if self.rules.bound.binary_search(&swap.axis.factor).is_err() {
            return true;
        }
        let width = self.rules.domains.len();
        let mut starts = self.exchange(swap).into_iter();
        let stay_inside = starts.all(|start| self.rules.admit(&mut self.values[start..][..width]));
        self.exchange(swap);
        stay_inside
    }
}

impl<E: Energy> Energy for Confined<'_, E> {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], cooled: f32) {
        self.energy.load(points, block, cooled);
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        if self.allows(swap) { self.energy.change(swap) } else { f32::INFINITY }
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        self.exchange(swap);
        self.energy.accept(swap);
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        self.energy.score(points)
    }
}

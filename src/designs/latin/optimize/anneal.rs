//! Simulated annealing: swap two values of one factor, and keep the swap unless it costs too much.

use std::ops::Range;

use super::budget::{Heat, Meter, Schedule};
use super::points::{Axis, Points, stretches};
use crate::common::random::Random;
use crate::common::vector;
use crate::designs::latin::cube::Kind;

/// Two runs of the block that exchange their values in one factor.
#[derive(Clone, Copy)]
pub(super) struct Swap<'a> {
    pub axis: &'a Axis,
    pub runs: [usize; 2],
    /// Where those runs are in the block.
    pub slots: [usize; 2],
}

impl Swap<'_> {
    /// The values before the swap.
    #[inline]
    pub(super) fn places(self) -> [f32; 2] {
        self.runs.map(|run| self.axis.places[run])
    }
}

/// What a search lowers.
pub(super) trait Energy {
    /// Gets ready for swaps within `block`. `cooled` goes from 0 to 1 in the course of the search.
    fn load(&mut self, points: &Points, block: &[usize], cooled: f32);

    /// What the swap would add.
    fn change(&mut self, swap: Swap) -> f32;

    /// Takes note of a swap that is about to be made.
    fn accept(&mut self, swap: Swap);

    /// The whole design's merit, worked out afresh. Lower is better.
    fn score(&mut self, points: &Points) -> f64;

    /// Whether there is nothing left to gain.
    fn is_settled(&self) -> bool {
        false
    }
}

/// How fast the temperature follows the share of bad swaps that is to be kept.
const GAIN: f32 = 0.02;

/// The best arrangement that was scored, the first one included, and its score.
pub(super) fn anneal(
    points: Points,
    energy: impl Energy,
    schedule: Schedule,
    heat: Heat,
    random: Random,
    meter: &Meter,
) -> (f64, Points) {
    let chain = Chain { points, energy, schedule, heat, random, temperature: None };
    vector::widest(
        #[inline(always)]
        || chain.run(meter),
    )
}

struct Chain<E> {
    points: Points,
    energy: E,
    schedule: Schedule,
    heat: Heat,
    random: Random,
    /// It has the energy's units, so it starts from the first bad swap.
    temperature: Option<f32>,
}

impl<E: Energy> Chain<E> {
    #[inline(always)]
    fn run(mut self, meter: &Meter) -> (f64, Points) {
        let Schedule { sweeps, blocks, .. } = self.schedule;
        let mut best = (self.energy.score(&self.points), self.points.clone());
        let mut runs: Vec<usize> = self.points.new.clone().collect();
        for sweep in 0..sweeps {
            self.random.shuffle(&mut runs);
            runs.sort_by_key(|&run| self.points.stages[run]);
            for index in 0..blocks {
                let block = &runs[index * runs.len() / blocks..(index + 1) * runs.len() / blocks];
                let cooled = (sweep * blocks + index + 1) as f32 / (sweeps * blocks) as f32;
                self.visit(block, sweep, cooled);
                if self.energy.is_settled() {
                    return (self.energy.score(&self.points), self.points);
                } else if meter.advance(self.schedule).is_break() {
                    return best;
                }
            }
            // While it is hot, it is seldom at its best.
            if sweep >= sweeps / 2 {
                let score = self.energy.score(&self.points);
                if score < best.0 {
                    best = (score, self.points.clone());
                }
            }
        }
        best
    }

    /// Offers each value of the block to another run of its stage, once in each pass.
    #[inline(always)]
    fn visit(&mut self, block: &[usize], sweep: usize, cooled: f32) {
        let Self { points, energy, schedule, heat, random, temperature } = self;
        let [hot, cold] = heat.kept();
        let kept = rough_exp2(hot + cooled * (cold - hot));
        energy.load(points, block, cooled);
        let stages: Vec<u8> = block.iter().map(|&run| points.stages[run]).collect();
        let (mut orders, factors) = (Vec::new(), points.axes.len());
        for slots in stretches(0, &stages).into_iter().filter(|slots| slots.len() > 1) {
            let order = |(index, axis)| (index, rising(axis, block, slots.clone()));
            orders.extend(points.axes.iter().enumerate().map(order));
        }
        for pass in sweep * schedule.passes..(sweep + 1) * schedule.passes {
            for (index, order) in &mut orders {
                let (axis, ranks) = (&mut points.axes[*index], order.len());
                let reach = heat.reach(pass, ranks, factors) + ties(axis.kind, ranks);
                for rank in 0..ranks {
                    let chance = random.bits();
                    let other = neighbour(rank, reach, ranks, chance as u32);
                    let slots = [order[rank], order[other]];
                    let swap = Swap { axis, runs: slots.map(|slot| block[slot]), slots };
                    let [a, b] = swap.places();
                    if a.to_bits() != b.to_bits()
                        && !energy.is_settled()
                        && keeps(energy.change(swap), temperature, kept, (chance >> 32) as u32)
                    {
                        energy.accept(swap);
                        axis.swap(swap.runs);
                        order.swap(rank, other);
                    }
                }
            }
        }
    }
}

/// Metropolis's rule, with a temperature that settles where a share `kept` of bad swaps passes.
#[inline]
fn keeps(change: f32, temperature: &mut Option<f32>, kept: f32, chance: u32) -> bool {
    if !change.is_normal() || change < 0.0 {
        return change <= 0.0;
    }
    let temperature = temperature.get_or_insert(change * kept);
    let is_kept = change <= *temperature * (32.0 - rough_log2(chance as f32));
    *temperature *= 1.0 + GAIN * (kept - f32::from(is_kept));
    is_kept
}

/// Some slots of the block, from the least value to the greatest.
fn rising(axis: &Axis, block: &[usize], slots: Range<usize>) -> Vec<usize> {
    let mut slots: Vec<usize> = slots.collect();
    slots.sort_by(|&a, &b| axis.places[block[a]].total_cmp(&axis.places[block[b]]));
    slots
}

/// How many ranks farther a swap must reach to find the next value, or any other category.
fn ties(kind: Kind, runs: usize) -> usize {
    match kind {
        Kind::Continuous => 0,
        Kind::Discrete(values) => (runs as f64 / values) as usize,
        Kind::Categories(_) => runs,
    }
}

/// Another rank within `reach` of `rank`.
#[inline]
fn neighbour(rank: usize, reach: usize, ranks: usize, chance: u32) -> usize {
    let (first, last) = (rank.saturating_sub(reach), (rank + reach).min(ranks - 1));
    let other = first + ((u64::from(chance) * (last - first) as u64) >> 32) as usize;
    other + usize::from(other >= rank)
}

/// The bits of a float are nearly its logarithm. Unlike `log2`, they are the same on any machine.
#[inline]
fn rough_log2(number: f32) -> f32 {
    number.to_bits().cast_signed() as f32 / (1 << 23) as f32 - 127.0
}

fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}

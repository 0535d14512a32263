//! Simulated annealing: swap two values of one factor, and keep the swap unless it costs too much.
//!
//! The method is from Kirkpatrick, Gelatt and Vecchi (1983), "Optimization by simulated annealing".
//! A move that lowers the energy is always kept. A move that raises the energy is kept with a
//! chance that shrinks as the temperature falls, so the search can leave a local minimum early on
//! and settles later. Morris and Mitchell (1995), "Exploratory designs for computational
//! experiments", applied the method to Latin hypercubes. Their move is the swap within one factor,
//! which leaves the design Latin.
//!
//! The *energy* is the cost of a design, and a *bad* swap is a swap that raises it. Here the
//! cooling schedule does not set the temperature directly. It sets the share of bad swaps to keep,
//! and the temperature is adjusted until about that share is kept.

use std::ops::Range;

use super::budget::{Heat, Meter, Schedule};
use super::points::{Axis, Points, stretches};
use crate::common::random::Random;
use crate::common::vector;
use crate::designs::latin::cube::Kind;

/// One move of the annealing search: two runs exchange their values in one factor.
#[derive(Clone, Copy)]
pub(super) struct Swap<'a> {
    pub axis: &'a Axis,
    pub runs: [usize; 2],
    /// The indices of the two swapped runs within the block, the subset of runs that the search is
    /// now working on.
    pub slots: [usize; 2],
}

impl Swap<'_> {
    /// The coordinates of the two runs in the factor whose values they exchange, before the
    /// exchange.
    #[inline]
    pub(super) fn places(self) -> [f32; 2] {
        self.runs.map(|run| self.axis.places[run])
    }
}

/// The cost of a design, which simulated annealing tries to lower by swapping values between runs.
pub(super) trait Energy {
    /// Prepares to evaluate swaps of values among the runs listed in `block`. `cooled` is the
    /// progress of the annealing, from 0 to 1.
    fn load(&mut self, points: &Points, block: &[usize], cooled: f32);

    /// How much the design's cost would rise if the two runs swapped their values.
    fn change(&mut self, swap: Swap) -> f32;

    /// Updates the cached parts of the design's cost, for a swap of two values that the caller is
    /// about to make.
    fn accept(&mut self, swap: Swap);

    /// The score by which whole designs are compared. Lower is better.
    fn score(&mut self, points: &Points) -> f64;

    /// Whether the design's cost is so low that the annealing can stop early.
    fn is_settled(&self) -> bool {
        false
    }
}

/// How fast the annealing temperature adapts when too many or too few of the swaps that worsen the
/// design are accepted.
const GAIN: f32 = 0.02;

/// Improves the design `points` by simulated annealing, and returns the best design seen, with its
/// score. The starting design is scored too. If the cost `energy` becomes low enough, the search
/// ends at once with the design that it has.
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
    /// The annealing temperature. It has the units of the design's cost, so it is `None` until the
    /// first swap that would raise the cost gives it a scale.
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
            // A hot chain is seldom at its best, so only the later half of the sweeps is scored.
            if sweep >= sweeps / 2 {
                let score = self.energy.score(&self.points);
                if score < best.0 {
                    best = (score, self.points.clone());
                }
            }
        }
        best
    }

    /// Anneals the subset of runs `block` for a set number of passes. In each pass, every value is
    /// proposed for a swap with the value of another run of the same stage (batch of runs).
    #[inline(always)]
    fn visit(&mut self, block: &[usize], sweep: usize, cooled: f32) {
        let Self { points, energy, schedule, heat, random, temperature } = self;
        let [hot, cold] = heat.kept();
        let kept = rough_exp2(hot + cooled * (cold - hot));
        energy.load(points, block, cooled);
        let stages: Vec<u8> = block.iter().map(|&run| points.stages[run]).collect();
        let mut orders = Vec::new();
        let factors = points.axes.len();
        for slots in stretches(0, &stages).into_iter().filter(|slots| slots.len() > 1) {
            let order = |(index, axis)| (index, rising(axis, block, slots.clone()));
            let stage = usize::from(stages[slots.start]);
            let loose =
                points.axes.iter().enumerate().filter(|(_, axis)| stage < axis.loose_stages);
            orders.extend(loose.map(order));
        }
        for pass in sweep * schedule.passes..(sweep + 1) * schedule.passes {
            for (index, order) in &mut orders {
                let axis = &mut points.axes[*index];
                let ranks = order.len();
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

/// Decides whether the annealing keeps a swap that adds `change` to the energy, the design's cost.
/// Also nudges the temperature, so that in the long run a share `kept` of the swaps that raise the
/// energy is kept.
///
/// The rule is from Metropolis, Rosenbluth, Rosenbluth, Teller and Teller (1953), "Equation of
/// state calculations by fast computing machines". A move that adds no energy is always kept, and
/// the chance of any other move falls exponentially with the energy that it adds. Here that chance
/// is about 2 to the power of −`change` / `temperature`.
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

/// Sorts `slots`, which are indices into the list of runs `block`, by those runs' values in the
/// factor `axis`, least first.
fn rising(axis: &Axis, block: &[usize], slots: Range<usize>) -> Vec<usize> {
    let mut slots: Vec<usize> = slots.collect();
    slots.sort_by(|&a, &b| axis.places[block[a]].total_cmp(&axis.places[block[b]]));
    slots
}

/// How many extra ranks the search must look across to find a different value to swap with. For
/// example, if 100 runs share the 5 values of a discrete factor, it is 20. It is 0 for a continuous
/// factor. For categories it is all the runs, so that any other category is within reach.
fn ties(kind: Kind, runs: usize) -> usize {
    match kind {
        Kind::Continuous => 0,
        Kind::Discrete(values) => (runs as f64 / values) as usize,
        Kind::Categories(_) => runs,
    }
}

/// A random rank within `reach` of `rank`, but never `rank` itself.
#[inline]
fn neighbour(rank: usize, reach: usize, ranks: usize, chance: u32) -> usize {
    let first = rank.saturating_sub(reach);
    let last = (rank + reach).min(ranks - 1);
    let other = first + ((u64::from(chance) * (last - first) as u64) >> 32) as usize;
    other + usize::from(other >= rank)
}

/// Approximates the base 2 logarithm by reading the float's bits as an integer. Unlike `log2`, this
/// gives the same result on every machine.
#[inline]
fn rough_log2(number: f32) -> f32 {
    number.to_bits().cast_signed() as f32 / (1 << 23) as f32 - 127.0
}

/// Approximates 2 to the given power, with the same result on every machine. It is the inverse of
/// `rough_log2`.
fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}

//! The cost that annealing lowers by default within a region: how unlike the runs are to a large
//! sample of the region, the *model*.
//!
//! The wrap-around discrepancy compares a design with the whole cube. This cost compares it with
//! the model in the same way, which makes it the maximum mean discrepancy of Gretton, Borgwardt,
//! Rasch, Schölkopf and Smola (2012), "A kernel two-sample test". Runs push each other apart, and
//! the model's points pull them. Each seed has a model of its own, so the errors of a model are no
//! bias.

use super::anneal::{Energy, Swap};
use super::discrepancy::weights;
use super::pairs::{Lanes, Pairs, Term, exchange_factors, total};
use super::points::Points;
use super::weights::with_later;
use super::wraparound::Wraparound;
use crate::common::random::Random;
use crate::common::vector::LANES;
use crate::designs::latin::space::region::pool::Pool;

/// The model has this many points for each run, but a number within `MODEL_POINTS`.
const POINTS_PER_RUN: usize = 32;
const MODEL_POINTS: [usize; 2] = [2048, 16_384];

/// With fewer points than this for each run, the model is too rough to improve the runs.
const LEAST_POINTS_PER_RUN: usize = 8;

/// The widest gap between two places. No factor that a region reshapes is unordered.
const WIDEST_GAP: f32 = 1.0;

/// A large sample of a region.
pub(super) struct Model {
    /// For each factor, the place of each point. The list is empty if no constraint reads the
    /// factor, since such a factor pulls a run equally wherever it is.
    places: Vec<Vec<Lanes>>,
    /// The number of points, which is a multiple of `LANES`.
    pub points: usize,
}

impl Model {
    /// Returns `None` if the design has too many `runs` for a model to be of use.
    pub(super) fn draw(pool: &Pool, runs: usize, random: &mut Random) -> Option<Self> {
        let [fewest, most] = MODEL_POINTS;
        let points = (POINTS_PER_RUN * runs).clamp(fewest, most).next_multiple_of(LANES);
        if points < LEAST_POINTS_PER_RUN * runs {
            return None;
        }
        let drawn = pool.draw(points, random);
        let mut places = vec![Vec::new(); drawn.width];
        for &factor in &pool.rules().bound {
            // Ranks stand in for shares within the region, and make the model Latin too.
            let mut rising: Vec<(f64, usize)> =
                drawn.points().map(|point| point[factor]).zip(0..).collect();
            rising.sort_by(|a, b| a.0.total_cmp(&b.0));
            places[factor] = vec![[0.0; LANES]; points / LANES];
            for (rank, (_, point)) in rising.into_iter().enumerate() {
                places[factor].as_flattened_mut()[point] =
                    (rank as f32 + 0.5) / points as f32 - 0.5;
            }
        }
        Some(Self { places, points })
    }
}

pub(super) struct Likeness<'a> {
    pairs: Pairs<Wraparound>,
    model: &'a Model,
    /// For each stage, the weight of the term that a run of that stage has with a point of the
    /// model.
    pulls: Vec<f32>,
    /// For each run in the block, its weighted terms with all the points of the model.
    rows: Vec<Lanes>,
}

impl<'a> Likeness<'a> {
    pub(super) fn new(points: &Points, model: &'a Model) -> Self {
        let of_stages = weights(points);
        let pull = |(weight, &size): (&f64, &usize)| -weight * size as f64 / model.points as f64;
        let pulls = with_later(of_stages.iter().zip(&points.sizes).map(pull).collect());
        Self {
            pairs: Pairs::new(points, &with_later(of_stages)),
            model,
            pulls: pulls.into_iter().map(|pull| pull as f32).collect(),
            rows: Vec::new(),
        }
    }

    /// Calls `visit` with the terms that the two runs of `swap` have with the model, a vector at a
    /// time, and with what those terms would be after the swap.
    #[inline(always)]
    fn exchange(&mut self, swap: Swap, mut visit: impl FnMut([&mut Lanes; 2], [Lanes; 2])) {
        let width = self.model.points / LANES;
        let rows = swap.slots.map(|slot| slot * width..(slot + 1) * width);
        let [row_a, row_b] = self.rows.get_disjoint_mut(rows).expect("a swap has two runs");
        let [a, b] = swap.places();
        let of_model = &self.model.places[swap.axis.factor];
        for ((of_a, of_b), places) in row_a.iter_mut().zip(row_b).zip(of_model) {
            let mut after = [[0.0; LANES]; 2];
            for lane in 0..LANES {
                let parts = [part(a, places[lane]), part(b, places[lane])];
                [after[0][lane], after[1][lane]] =
                    exchange_factors([of_a[lane], of_b[lane]], parts);
            }
            visit([of_a, of_b], after);
        }
    }
}

#[inline(always)]
fn part(a: f32, b: f32) -> f32 {
    Wraparound::part(a, b, WIDEST_GAP)
}

/// Fills `row` with the terms that `run` has with the points of `model`, each weighted by its
/// `pulls`.
#[inline(always)]
fn fill(row: &mut [Lanes], model: &Model, pulls: &[f32], points: &Points, run: usize) {
    row.fill([pulls[usize::from(points.stages[run])]; LANES]);
    for axis in &points.axes {
        let places = model.places[axis.factor].as_flattened();
        for (term, &place) in row.as_flattened_mut().iter_mut().zip(places) {
            *term *= part(axis.places[run], place);
        }
    }
}

impl Energy for Likeness<'_> {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], _: f32) {
        self.pairs.load(points, block);
        let width = self.model.points / LANES;
        self.rows.resize(block.len() * width, [0.0; LANES]);
        for (row, &run) in self.rows.chunks_exact_mut(width).zip(block) {
            fill(row, self.model, &self.pulls, points, run);
        }
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        let mut sums = [0.0; LANES];
        self.exchange(
            swap,
            #[inline(always)]
            |[a, b], after| {
                for lane in 0..LANES {
                    sums[lane] += (after[0][lane] - a[lane]) + (after[1][lane] - b[lane]);
                }
            },
        );
        total(sums) + self.pairs.change(swap, |term| term)
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        self.pairs.accept(swap);
        self.exchange(
            swap,
            #[inline(always)]
            |[a, b], after| [*a, *b] = after,
        );
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        let mut row = vec![[0.0; LANES]; self.model.points / LANES];
        let mut sums = [0.0; LANES];
        for run in points.new.clone() {
            fill(&mut row, self.model, &self.pulls, points, run);
            for terms in &row {
                sums = std::array::from_fn(|lane| sums[lane] + f64::from(terms[lane]));
            }
        }
        sums.iter().sum::<f64>() + self.pairs.fold(points, 0.0, |term| term, |sum, term| sum + term)
    }
}

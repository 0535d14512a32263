//! Tracks which of the chosen candidate runs are too close to another run. Two runs are too close
//! if their squared distance is below a threshold, `bar`, which rises whenever no pair is below it.

use super::quantiles::Quantiles;
use crate::designs::latin::Design;
use crate::designs::latin::cube::squared_distance;

/// Once no chosen run is too close to another run, the threshold for "too close" is raised to this
/// multiple of the least squared distance.
const RISE: f64 = 1.1;

/// The most runs, finished and to be chosen together, for which the choice among candidate runs
/// tries to keep runs apart. With more, distances are ignored and all the work goes to filling
/// strata.
const MAX_POINTS: usize = 2000;

/// Tracks which runs are too close together while rows are chosen from a pool of candidate runs. A
/// *point* is a row of the pool or a finished run. The finished runs are numbered after the pool's
/// rows.
pub(super) struct Spacing {
    width: usize,
    /// The coordinates of each candidate run and then of each finished run. In a factor with an
    /// order, a coordinate is the value's quantile among the candidates.
    places: Vec<f64>,
    /// `present` lists the indices of the finished runs and then of the chosen candidate runs.
    /// `packed` holds a contiguous copy of their coordinates in the same order.
    present: Vec<usize>,
    packed: Vec<f64>,
    finished: usize,
    bar: f64,
    /// The pairs of runs that are too close together, each with its squared distance, which is
    /// below the threshold `bar`.
    close: Vec<([usize; 2], f64)>,
    /// The work spent on distances so far, counted as one unit for comparing two runs in one
    /// factor.
    pub work: usize,
}

impl Spacing {
    /// Starts to track the distances between runs, for choosing `needed` of `rows` candidate runs.
    /// Returns `None` if the finished and the needed runs together exceed `MAX_POINTS`.
    pub(super) fn new(
        old: &Design,
        factors: &[Quantiles],
        [rows, needed]: [usize; 2],
    ) -> Option<Self> {
        let width = factors.len();
        let values = old.values.iter().chain(old.past.failed);
        let finished = (old.values.len() + old.past.failed.len()) / width;
        (finished + needed <= MAX_POINTS).then_some(())?;
        let mut places = vec![0.0; rows * width];
        for (factor, quantiles) in factors.iter().enumerate() {
            quantiles.places().for_each(|(row, place)| places[row * width + factor] = place);
        }
        let place = |(&value, quantiles): (_, &Quantiles)| quantiles.place(value);
        let packed: Vec<f64> = values.zip(factors.iter().cycle()).map(place).collect();
        places.extend(&packed);
        let present = (rows..rows + finished).collect();
        let close = Vec::new();
        Some(Self { width, places, present, packed, finished, bar: 0.0, close, work: 0 })
    }

    pub(super) fn add(&mut self, row: usize) {
        self.note_neighbours(row, self.present.len());
        self.present.push(row);
        self.packed.extend(&self.places[row * self.width..][..self.width]);
    }

    pub(super) fn remove(&mut self, row: usize) {
        let Some(at) = self.present.iter().position(|&point| point == row) else { return };
        self.present.swap_remove(at);
        let last = self.present.len() * self.width;
        self.packed.copy_within(last.., at * self.width);
        self.packed.truncate(last);
        self.close.retain(|(pair, _)| !pair.contains(&row));
    }

    /// Whether the candidate run `row`, which is not yet chosen, would be too close to a finished
    /// or chosen run.
    pub(super) fn would_crowd(&mut self, row: usize) -> bool {
        self.work += self.packed.len();
        self.distances(row).any(|distance| distance < self.bar)
    }

    pub(super) fn is_crowded(&self, row: usize) -> bool {
        self.close.iter().any(|(pair, _)| pair.contains(&row))
    }

    /// The least squared distance from a chosen candidate run to any other chosen or finished run.
    /// If no pair counts as too close, this also raises the threshold for being too close.
    pub(super) fn least(&mut self) -> f64 {
        let chosen = self.finished..self.present.len();
        if self.close.is_empty() {
            let nearest = |at: usize| self.distances(self.present[at]).take(at);
            let least = chosen.clone().flat_map(nearest).fold(f64::INFINITY, f64::min);
            self.bar = RISE * least + f64::MIN_POSITIVE;
            chosen.for_each(|at| self.note_neighbours(self.present[at], at));
        }
        self.work += self.close.len();
        self.close.iter().map(|&(_, distance)| distance).fold(self.bar, f64::min)
    }

    /// Records which of the first `count` finished or chosen runs are too close to the candidate
    /// run `row`.
    fn note_neighbours(&mut self, row: usize, count: usize) {
        self.work += count * self.width;
        let near = self.distances(row).zip(&self.present[..count]);
        let near = near.filter(|&(distance, _)| distance < self.bar);
        let near: Vec<_> = near.map(|(distance, &other)| ([row, other], distance)).collect();
        self.close.extend(near);
    }

    fn distances(&self, row: usize) -> impl Iterator<Item = f64> {
        let point = &self.places[row * self.width..][..self.width];
        self.packed.chunks_exact(self.width).map(move |other| squared_distance(point, other))
    }
}

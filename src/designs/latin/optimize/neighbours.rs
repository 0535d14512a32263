//! Moves apart the runs of a folded lattice that nearly coincide.
//!
//! Folding lays the parts of a lattice over each other, so two runs can land side by side, and one
//! of them is then wasted. Such a run swaps its value in one factor with another run. Every swap
//! costs some of the lattice's accuracy, so it is as small as will do.

use std::f64::consts::PI;

use super::pairs::gap;
use super::points::Points;
use crate::common::parallel;
use crate::designs::latin::cube::{Kind, spacing};
use crate::designs::latin::floors::floor;

/// With *n* runs of *d* factors, runs are kept `APART` · (*d* − 1) / √*n* apart. In two factors that
/// is a quarter of the distance between the runs of a square grid. With a distance that shrinks as
/// 1 / √*n*, the swaps add less error than Sobol' points have, at any size.
const APART: f64 = 0.25;

/// Runs are also kept so far apart that a random design would have this many closer pairs. With
/// four factors or more, that is usually the greater distance.
const RANDOM_PAIRS: f64 = 3.0;

/// The most pairs of runs that are compared. Only a large design of many factors has more, and its
/// runs are far apart anyway.
const MAX_COMPARED: f64 = 5e7;

/// How far from a run a partner for its swap is looked for.
#[derive(Clone, Copy)]
struct Reach {
    strips: usize,
    /// The largest swap, as a multiple of the least distance.
    distances: f32,
}

/// The wider reach is only for the runs that find no partner within the narrower one.
const REACHES: [Reach; 2] =
    [Reach { strips: 8, distances: 3.0 }, Reach { strips: 64, distances: 12.0 }];

/// Swaps values so that no new run has a close neighbour. A run for which no swap is found stays.
pub(super) fn part(points: &mut Points) {
    let runs = points.runs() as f64;
    // A swap in a factor with few values is never a small one.
    let is_fine = |&axis: &usize| match points.axes[axis].kind {
        Kind::Continuous => true,
        Kind::Discrete(values) => values >= runs.sqrt() / APART,
        Kind::Categories(_) => false,
    };
    let fine: Vec<usize> = (0..points.axes.len()).filter(is_fine).collect();
    // The last factors are expected to matter least, so the swaps are made there.
    let [.., across, along] = fine[..] else { return };
    let least = least_distance(runs, fine.len());
    let count = (1.0 / least).min(runs.sqrt()).max(1.0) as usize;
    // Each run is compared with those in a box of three strips by twice the least distance.
    if runs * runs * (3.0 / count as f64) * (2.0 * least) > MAX_COMPARED {
        return;
    }
    let mut strips = Strips::new(points, [across, along], count, least as f32);
    let crowded = |index: usize| {
        let spots = strips.spots[index].iter().filter(|spot| strips.is_new(spot));
        let crowded = spots.filter(|&&spot| strips.close_neighbour(spot).is_some());
        crowded.map(|spot| spot.run as usize).collect::<Vec<_>>()
    };
    let crowded = parallel::map(count, 16 * strips.points.runs() / count, crowded).concat();
    for reach in REACHES {
        for &run in &crowded {
            // An earlier swap may have moved the run or its neighbour.
            let spot = strips.spot(run);
            if let Some(neighbour) = strips.close_neighbour(spot) {
                strips.move_away(spot, neighbour, reach);
            }
        }
    }
}

fn least_distance(runs: f64, factors: usize) -> f64 {
    let pairs = runs * runs / 2.0;
    let unit_ball = match factors % 2 {
        0 => (2..=factors).step_by(2).fold(1.0, |volume, d| volume * 2.0 * PI / d as f64),
        _ => (3..=factors).step_by(2).fold(2.0, |volume, d| volume * 2.0 * PI / d as f64),
    };
    let of_random = spacing(pairs * unit_ball / RANDOM_PAIRS, factors);
    // With very many factors, the second distance would exceed that between any two runs.
    of_random.max((APART * (factors - 1) as f64 / runs.sqrt()).min(1.0))
}

/// A run, with its places on the two axes by which neighbours are looked up.
#[derive(Clone, Copy)]
struct Spot {
    run: u32,
    across: f32,
    along: f32,
}

/// The runs, cut into strips by one axis, and sorted within each strip by another. A strip is at
/// least as wide as the least distance, so a run's close neighbours are in its own strip or in the
/// two beside it. Swaps are made along the strips, so no run leaves its strip.
struct Strips<'a> {
    points: &'a mut Points,
    /// The axis across the strips, and the one along them.
    axes: [usize; 2],
    /// The runs of each strip.
    spots: Vec<Vec<Spot>>,
    least: f32,
}

impl<'a> Strips<'a> {
    fn new(points: &'a mut Points, axes: [usize; 2], count: usize, least: f32) -> Self {
        let mut all = Self { points, axes, spots: vec![Vec::new(); count], least };
        for run in 0..all.points.runs() {
            let spot = all.spot(run);
            let index = all.strip_of(spot);
            all.spots[index].push(spot);
        }
        for strip in &mut all.spots {
            strip.sort_by(|a, b| a.along.total_cmp(&b.along));
        }
        all
    }

    fn spot(&self, run: usize) -> Spot {
        let [across, along] = self.axes.map(|axis| self.points.axes[axis].places[run]);
        Spot { run: run as u32, across, along }
    }

    fn strip_of(&self, spot: Spot) -> usize {
        floor(f64::from(spot.across) + 0.5, self.spots.len()) as usize
    }

    fn is_new(&self, spot: &Spot) -> bool {
        self.points.new.contains(&(spot.run as usize))
    }

    /// The other runs that are at most `strips` strips from `spot`, and within `reach` along them.
    fn around(&self, spot: Spot, strips: usize, reach: f32) -> impl Iterator<Item = Spot> {
        let own = self.strip_of(spot);
        let near = self.spots.iter().take(own + strips + 1).skip(own.saturating_sub(strips));
        let within_reach = near.flat_map(move |strip| {
            let first = strip.partition_point(|other| other.along < spot.along - reach);
            strip[first..].iter().take_while(move |other| other.along < spot.along + reach)
        });
        within_reach.copied().filter(move |other| other.run != spot.run)
    }

    fn squared_gaps(&self, spots: [Spot; 2]) -> impl Iterator<Item = f32> {
        let [a, b] = spots.map(|spot| spot.run as usize);
        let gaps = self.points.axes.iter().map(move |axis| gap(axis.places[a], axis.places[b]));
        gaps.map(|gap| gap * gap)
    }

    fn close_neighbour(&self, spot: Spot) -> Option<Spot> {
        let least_squared = self.least * self.least;
        let is_close = |other: Spot| {
            let mut sum = 0.0;
            self.squared_gaps([spot, other]).all(|squared| {
                sum += squared;
                sum < least_squared
            })
        };
        self.around(spot, 1, self.least)
            .find(|&other| (other.across - spot.across).abs() < self.least && is_close(other))
    }

    /// Makes the smallest swap after which neither of its two runs has a close neighbour.
    fn move_away(&mut self, spot: Spot, neighbour: Spot, reach: Reach) {
        let squared_along = |[a, b]: [Spot; 2]| (a.along - b.along) * (a.along - b.along);
        let squared_rest = |spots| self.squared_gaps(spots).sum::<f32>() - squared_along(spots);
        let needed = self.least * self.least - squared_rest([spot, neighbour]);
        let stage = |spot: &Spot| self.points.stages[spot.run as usize];
        let would_do = |partner: &Spot| {
            squared_along([*partner, neighbour]) >= needed
                && self.is_new(partner)
                && stage(partner) == stage(&spot)
        };
        // A swap leaves the effect of each factor alone as it was. What it does to the joint effect
        // of factors grows with both the gap that is swapped and the gap in the other factors.
        let harm = |partner| squared_along([spot, partner]) * squared_rest([spot, partner]);
        let near = self.around(spot, reach.strips, reach.distances * self.least);
        let mut partners: Vec<_> =
            near.filter(would_do).map(|partner| (harm(partner), partner)).collect();
        partners.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, partner) in partners {
            let swapped = self.swap([spot, partner]);
            if swapped.iter().all(|&spot| self.close_neighbour(spot).is_none()) {
                return;
            }
            self.swap(swapped);
        }
    }

    /// Swaps the places of two runs along the strips, and returns their new spots.
    fn swap(&mut self, spots: [Spot; 2]) -> [Spot; 2] {
        self.points.axes[self.axes[1]].swap(spots.map(|spot| spot.run as usize));
        spots.map(|old| {
            let new = self.spot(old.run as usize);
            let index = self.strip_of(old);
            let strip = &mut self.spots[index];
            let mut from = strip.partition_point(|other| other.along < old.along);
            // Runs may be level with each other, once their places are rounded to `f32`.
            while strip[from].run != old.run {
                from += 1;
            }
            strip.remove(from);
            strip.insert(strip.partition_point(|other| other.along < new.along), new);
            new
        })
    }
}

//! A starting design for the maximin criterion in few factors, where annealing seldom finds the
//! best packing.
//!
//! These are the periodic designs of van Dam, Husslage, den Hertog and Melissen (2007), "Maximin
//! Latin hypercube designs in two dimensions". Husslage, Rennen, van Dam and den Hertog (2011),
//! "Space-filling Latin hypercube designs for computer experiments", took them to more factors. Run
//! *i* has rank *i* in the first factor. In each other factor, the rank rises by a fixed *period*
//! from one run to the next, and wraps around at the top. This module draws such columns at random,
//! and keeps the combination with the largest least distance.

#![expect(clippy::cast_possible_wrap, reason = "there are at most 1,000 runs")]

use std::iter;

use super::points::Points;
use crate::common::random::Random;
use crate::designs::latin::whole::gcd;

/// Limits the memory of the search for a periodic design: the most entries that all its candidate
/// columns hold together.
const MAX_RANKS: usize = 1 << 20;

/// A periodic starting design may be built with fewer runs than wanted, and then filled up one run
/// at a time. The number of runs added in this way is always below this limit.
const MAX_ADDED: usize = 8;

type Ranks = Vec<i16>;

pub(super) fn suits(points: &Points) -> bool {
    let is_fresh = points.new.start == 0 && points.sizes.len() == 1;
    is_fresh && (4..=1000).contains(&points.runs()) && points.axes.len() <= 5
}

/// Arranges the runs as a periodic design, in which each factor's rank rises by a fixed step from
/// run to run and wraps around. It takes the one with the largest least distance between runs that
/// about `work` operations can find.
pub(super) fn arrange(points: &mut Points, work: f64, random: &mut Random) {
    let runs = points.runs();
    let factors = points.axes.len();
    // With two factors, a few sizes pack so well that adding runs to such a design beats the
    // periodic designs of the next larger sizes.
    let tries = if factors == 2 { 8 * MAX_ADDED } else { 1 };
    let mut found = |index: usize| {
        let fewer = runs - (index % MAX_ADDED).min(runs / 4);
        let mut best = search(fewer, factors, work / tries as f64, random);
        (fewer..runs).for_each(|_| best.add_run());
        best
    };
    let better = |a: Best, b: Best| if b.squared_distance > a.squared_distance { b } else { a };
    let first = found(0);
    let mut best = (1..tries).map(found).fold(first, better);

    // Each seed gets its own order of runs and factors, and its own mirror image.
    let mut members: Vec<usize> = (0..runs).collect();
    random.shuffle(&mut members);
    random.shuffle(&mut best.columns);
    for (axis, ranks) in points.axes.iter_mut().zip(&best.columns) {
        let sign = [1.0, -1.0][random.below(2) as usize];
        axis.arrange(0..runs, |run| sign * f64::from(ranks[members[run]]));
    }
}

fn search(runs: usize, factors: usize, work: f64, random: &mut Random) -> Best {
    let mut best = Best { squared_distance: 0, columns: vec![(0..runs as i16).collect(); factors] };
    let count = ((work / 40.0) as usize).clamp(1, MAX_RANKS).div_ceil(runs).min(runs * runs);
    let mut spent = 0;
    while (spent as f64) < work {
        let pool: Vec<Ranks> = iter::repeat_with(|| column(runs, random)).take(count).collect();
        spent += 20 * runs * count;
        // With two factors there are no other columns to pick, so one round tries the whole pool.
        for _ in 0..if factors == 2 { 1 } else { count } {
            let pick = |_| &pool[random.below(count as u32) as usize];
            let fixed: Vec<&Ranks> = (2..factors).map(pick).collect();
            spent += best.challenge(&fixed, &pool);
            if spent as f64 >= work {
                break;
            }
        }
    }
    best
}

/// A random column for a periodic design: a permutation of the ranks that rises by a fixed step and
/// wraps around. Most draws take one of the few forms that most often do well.
fn column(runs: usize, random: &mut Random) -> Ranks {
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    loop {
        let period = 1 + below(runs / 2);
        if below(4) == 0 && gcd(period, runs + 1) == 1 {
            return (1..=runs).map(|run| (run * period % (runs + 1) - 1) as i16).collect();
        }
        // Whenever the sequence would return to a rank that it has used, it moves on by `shift`.
        let laps = gcd(period, runs);
        let shifts = [1, runs - 1, runs + 1 - period, runs + 1 - period + below(2 * period - 1)];
        let shift = shifts[below(4)];
        let start = [period - 1, period, below(runs)][below(3)];
        if gcd(shift, laps) == 1 {
            let rank = |run: usize| (start + run * period + run * laps / runs * shift) % runs;
            return (0..runs).map(|run| rank(run) as i16).collect();
        }
    }
}

struct Best {
    squared_distance: i32,
    /// The best design found so far, as a column of the runs' ranks for each factor. Until a run is
    /// added, the first column is 0, 1, 2 and so on.
    columns: Vec<Ranks>,
}

impl Best {
    /// Tries each candidate in `pool` as the last column of a design. The design's first column is
    /// 0, 1, 2 and so on, and the `fixed` columns come next. A design becomes the new best if its
    /// two closest runs are farther apart than those of the old best. Returns the work that this
    /// took.
    fn challenge(&mut self, fixed: &[&Ranks], pool: &[Ranks]) -> usize {
        let runs = self.columns[0].len();
        // A design is credited with at most `aim`, about one and a half times the best squared
        // distance. So only the pairs that are closer than `aim` without the last column matter.
        let aim = self.squared_distance * 3 / 2 + runs as i32;
        let mut close = Vec::new();
        let mut work = 0;
        for apart in (1..runs).take_while(|apart| apart * apart < aim as usize) {
            for pair in (apart..runs).map(|run| [run - apart, run]) {
                let gaps = fixed.iter().map(|ranks| squared_gap(ranks, pair));
                let so_far = (apart * apart) as i32 + gaps.sum::<i32>();
                close.extend((so_far < aim).then_some((so_far, pair)));
            }
            work += 8 * runs;
        }
        close.sort_unstable();
        work += 50 * close.len();
        for ranks in pool {
            let least = close.iter().try_fold(aim, |least, &(so_far, pair)| {
                work += 8;
                Some(least.min(so_far + squared_gap(ranks, pair)))
                    .filter(|&least| least > self.squared_distance)
            });
            if let Some(least) = least {
                self.squared_distance = least;
                self.columns.truncate(1);
                self.columns.extend(fixed.iter().copied().chain([ranks]).cloned());
            }
        }
        work
    }

    /// Adds a run to a design of two factors, at the point on the square's edge that is farthest
    /// from its nearest run.
    fn add_run(&mut self) {
        let last = self.columns[0].len() as i16;
        let edges = (0..=last).flat_map(|at| [[0, at], [last, at], [at, 0], [at, last]]);
        // Every rank at or above the new run's rank moves up by one.
        let room = |spot: [i16; 2]| {
            let gap = |rank: i16, at: i16| i32::from(rank + i16::from(rank >= at) - at).pow(2);
            let runs = self.columns[0].iter().zip(&self.columns[1]);
            runs.map(|(&x, &y)| gap(x, spot[0]) + gap(y, spot[1])).min().unwrap_or(0)
        };
        let (room, spot) = edges.map(|spot| (room(spot), spot)).max().unwrap_or_default();
        self.squared_distance = self.squared_distance.min(room);
        for (ranks, at) in self.columns.iter_mut().zip(spot) {
            ranks.iter_mut().filter(|rank| **rank >= at).for_each(|rank| *rank += 1);
            ranks.push(at);
        }
    }
}

fn squared_gap(ranks: &[i16], [a, b]: [usize; 2]) -> i32 {
    i32::from(ranks[a] - ranks[b]).pow(2)
}

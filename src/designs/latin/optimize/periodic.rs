//! A start for the least distance in few factors, where annealing seldom finds the best packing.
//!
//! These are the periodic designs of van Dam, Husslage and others. Run *i* has rank *i* in one
//! factor, and each other factor counts round in steps of a fixed *period*.

#![expect(clippy::cast_possible_wrap, reason = "there are at most 1,000 runs")]

use std::iter;

use super::points::Points;
use crate::common::random::Random;
use crate::designs::latin::whole::gcd;

/// The most ranks that all candidate columns hold together.
const MAX_RANKS: usize = 1 << 20;

/// One more than the most runs that are added to a periodic design.
const MAX_ADDED: usize = 8;

type Ranks = Vec<i16>;

pub(super) fn suits(points: &Points) -> bool {
    let is_fresh = points.new.start == 0 && points.sizes.len() == 1;
    is_fresh && (4..=1000).contains(&points.runs()) && points.axes.len() <= 5
}

/// Arranges the runs, in about so much `work`.
pub(super) fn arrange(points: &mut Points, work: f64, random: &mut Random) {
    let (runs, factors) = (points.runs(), points.axes.len());
    // In a plane, a few sizes pack so well that they beat the next ones even with runs added.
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
        // With two factors, there is nothing to combine a column with.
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

/// A random periodic column. Most are of the few forms that most often serve.
fn column(runs: usize, random: &mut Random) -> Ranks {
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    loop {
        let period = 1 + below(runs / 2);
        if below(4) == 0 && gcd(period, runs + 1) == 1 {
            return (1..=runs).map(|run| (run * period % (runs + 1) - 1) as i16).collect();
        }
        // When it comes back to a rank that it has had, it moves on by `shift`.
        let laps = gcd(period, runs);
        let shifts = [1, runs - 1, runs + 1 - period, runs + 1 - period + below(2 * period - 1)];
        let (shift, start) = (shifts[below(4)], [period - 1, period, below(runs)][below(3)]);
        if gcd(shift, laps) == 1 {
            let rank = |run: usize| (start + run * period + run * laps / runs * shift) % runs;
            return (0..runs).map(|run| rank(run) as i16).collect();
        }
    }
}

struct Best {
    squared_distance: i32,
    /// Until a run is added, the first is the runs in order.
    columns: Vec<Ranks>,
}

impl Best {
    /// Tries the `fixed` columns with each of the pool, and says what work that took.
    fn challenge(&mut self, fixed: &[&Ranks], pool: &[Ranks]) -> usize {
        let runs = self.columns[0].len();
        // Only the pairs that are close so far can stop a column from gaining up to a half.
        let aim = self.squared_distance * 3 / 2 + runs as i32;
        let (mut close, mut work) = (Vec::new(), 0);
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

    /// Adds a run to a design of two factors, at the spot on its edge that has the most room.
    fn add_run(&mut self) {
        let last = self.columns[0].len() as i16;
        let edges = (0..=last).flat_map(|at| [[0, at], [last, at], [at, 0], [at, last]]);
        // The ranks from the new run's on move up by one.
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

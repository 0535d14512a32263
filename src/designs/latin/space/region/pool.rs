//! Draws points from a region, each as likely as the factors' given distributions make it.
//!
//! If the region is a fair part of the space, evenly spread points are filtered. If it is tiny, the
//! points come from a [walk](super::walk).

use super::probe::Probe;
use super::rules::Rules;
use super::sequence::Sequence;
use super::walk::{self, Walk, Walker};
use crate::common::parallel;
use crate::common::random::Random;
use crate::designs::latin::Error;

/// How many points are tested to learn the size of a region, and the usual excess of each
/// constraint.
const FIRST_LOOK: usize = 1 << 14;

/// Points are filtered if at least one in this many is in the region.
const MAX_CANDIDATES: usize = 256;

/// How many points are tested to find the walkers that start the search for a tiny region.
const WIDE_LOOK: usize = 1 << 20;

/// A sweep's work grows with the square of the number of coordinates. The number of walkers is this
/// divided by that square, but within `WALKERS`.
const WALKING_WORK: usize = 1 << 19;
const WALKERS: [usize; 2] = [512, 4096];

/// The points that measure the factors' distributions within a region: this many if they are
/// filtered, and this many from every walker if not.
const SURVEYED_POINTS: usize = 1 << 18;
const SURVEYED_STOPS: usize = 96;

/// The most points that are tested for that.
const MAX_SURVEYED: usize = 1 << 24;

/// Those points of a walker are the more alike, the fewer sweeps lie between them. So there are as
/// many as take about the time of one sweep of `SURVEYED_WIDTH` coordinates, but at most
/// `SWEEPS_APART`.
const SURVEYED_WIDTH: usize = 9;

/// The sweeps between two points of one walker, in a draw for a design.
const SWEEPS_APART: usize = 4;

/// The most points that one job for a thread tests.
const POINTS_PER_JOB: usize = 1 << 14;

#[derive(Debug)]
pub(crate) struct Pool {
    probe: Probe,
    source: Source,
}

#[derive(Debug)]
enum Source {
    /// About one of this many points is in the region.
    Filter {
        candidates: f64,
    },
    Walk(Vec<Walker>),
}

/// Points of a region. Each has a plain share for every factor.
pub(crate) struct Drawn {
    /// The shares, point after point.
    pub shares: Vec<f64>,
    pub width: usize,
}

impl Pool {
    /// Looks for the region. No seed has a say, so that every study of a region has the same
    /// strata.
    pub(super) fn new(rules: Rules) -> Result<Self, Error> {
        let mut random = Random::new(0);
        let mut probe = Probe::new(rules);
        let sequence = Sequence::new(probe.width(), &mut random);
        let run_at = |index| {
            let mut run = probe.blank_run();
            probe.violation(&sequence.point(index).collect::<Vec<_>>(), &mut run);
            run
        };
        let mut runs: Vec<f64> = (0..FIRST_LOOK).flat_map(run_at).collect();
        probe.rules.weigh_by(&mut runs);

        let inside = inside(&probe, &sequence, 0, FIRST_LOOK).len();
        if inside * MAX_CANDIDATES >= FIRST_LOOK {
            let candidates = FIRST_LOOK as f64 / inside as f64;
            return Ok(Self { probe, source: Source::Filter { candidates } });
        }
        match walk::descend(&probe, nearest(&probe, &sequence), &mut random) {
            Ok(walkers) => Ok(Self { probe, source: Source::Walk(walkers) }),
            Err(point) => {
                let mut run = probe.blank_run();
                probe.violation(&point, &mut run);
                Err(Error::EmptyRegion { constraints: probe.rules.to_blame(&run) })
            }
        }
    }

    /// A pool with no constraints.
    #[cfg(feature = "tables")]
    pub(crate) fn of_whole_space(domains: &[crate::designs::latin::Domain]) -> Result<Self, Error> {
        Self::new(Rules::new(domains, Vec::new())?)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.probe.rules
    }

    /// For each factor in `Rules::bound`, its plain shares in very many points of the region, in
    /// rising order.
    pub(super) fn survey(&self) -> Vec<Vec<f64>> {
        let random = &mut Random::new(1);
        let width = self.probe.width();
        let sequence = Sequence::new(width, random);
        let shares: Vec<f64> = match &self.source {
            // A whole lattice is more even than a part of one, so none of its points is left out.
            Source::Filter { candidates } => {
                let tested =
                    ((SURVEYED_POINTS as f64 * candidates) as usize / 2).next_power_of_two();
                let indices = inside(&self.probe, &sequence, 0, tested.min(MAX_SURVEYED));
                indices.into_iter().flat_map(|index| sequence.point(index)).collect()
            }
            Source::Walk(walkers) => {
                let sweeps = (SURVEYED_WIDTH.pow(2) / width.pow(2).max(1)).clamp(1, SWEEPS_APART);
                self.walked(walkers, SURVEYED_STOPS * walkers.len(), sweeps, random)
            }
        };
        parallel::map(width, shares.len(), |coordinate| {
            let mut column: Vec<f64> =
                shares.chunks(width).map(|point| point[coordinate]).collect();
            column.sort_unstable_by_key(|share| share.to_bits());
            column
        })
    }

    /// Draws `count` points of the region. If they are filtered, any number of the first are evenly
    /// spread too.
    pub(crate) fn draw(&self, count: usize, random: &mut Random) -> Drawn {
        let bound = &self.rules().bound;
        let width = self.rules().domains.len();
        let free = (0..width).filter(|factor| !bound.contains(factor));
        let factors: Vec<usize> = bound.iter().copied().chain(free).collect();
        let sequence = Sequence::new(width, random);

        let (indices, walked) = match &self.source {
            &Source::Filter { candidates } => {
                (self.filtered(&sequence, count, candidates), Vec::new())
            }
            Source::Walk(walkers) => {
                ((0..count).collect(), self.walked(walkers, count, SWEEPS_APART, random))
            }
        };
        let mut walked = walked.chunks(bound.len().max(1));
        let mut shares = vec![0.0; count * width];
        for (point, index) in shares.chunks_mut(width).zip(indices) {
            let of_walk = walked.next().unwrap_or_default();
            let coordinates =
                of_walk.iter().copied().chain(sequence.point(index).skip(of_walk.len()));
            factors.iter().zip(coordinates).for_each(|(&factor, share)| point[factor] = share);
        }
        Drawn { shares, width }
    }

    /// Draws `count` runs of the region, and returns their values, run after run.
    #[cfg(feature = "tables")]
    pub(crate) fn draw_runs(&self, count: usize, random: &mut Random) -> Vec<f64> {
        let Drawn { shares: mut values, width } = self.draw(count, random);
        for (factor, domain) in self.rules().domains.iter().enumerate() {
            let mut column: Vec<f64> = values.chunks(width).map(|point| point[factor]).collect();
            domain.scale().to_values(&mut column);
            values.chunks_mut(width).zip(column).for_each(|(run, value)| run[factor] = value);
        }
        for run in values.chunks_mut(width) {
            self.rules().solve(run);
        }
        values
    }

    /// Gives the factors in `Rules::bound` the values that they have at a point that was drawn.
    pub(crate) fn write(&self, point: &[f64], run: &mut [f64]) {
        for (coordinate, &factor) in self.rules().bound.iter().enumerate() {
            self.probe.set(run, coordinate, point[factor]);
        }
    }

    /// The indices of the first `count` points of `sequence` that are in the region.
    fn filtered(&self, sequence: &Sequence, count: usize, candidates: f64) -> Vec<usize> {
        let mut indices = Vec::new();
        let mut start = 0;
        while indices.len() < count {
            let end = start + ((count - indices.len() + 16) as f64 * candidates) as usize;
            indices.extend(inside(&self.probe, sequence, start, end));
            start = end;
        }
        indices.truncate(count);
        indices
    }

    /// The coordinates of `count` points, which `walkers` reach `sweeps` apart.
    fn walked(
        &self,
        walkers: &[Walker],
        count: usize,
        sweeps: usize,
        random: &mut Random,
    ) -> Vec<f64> {
        let walk = Walk { probe: &self.probe, level: 0.0, crowd: walkers };
        let mut walkers = walkers.to_vec();
        random.shuffle(&mut walkers);
        walkers.truncate(count);
        let mut shares = Vec::new();
        for _ in 0..count.div_ceil(walkers.len().max(1)) {
            walkers = walk.all(&walkers, sweeps, random);
            shares.extend(walkers.iter().flat_map(|walker| &walker.point));
        }
        shares
    }
}

impl Drawn {
    pub(crate) fn points(&self) -> std::slice::Chunks<'_, f64> {
        self.shares.chunks(self.width)
    }
}

/// Calls `judge` with the index and the run of each point of `sequence` from `start` to
/// `end`, and collects what it returns, in order.
fn tested<T: Send>(
    probe: &Probe,
    sequence: &Sequence,
    [start, end]: [usize; 2],
    judge: impl Fn(usize, &mut [f64]) -> Option<T> + Sync,
) -> Vec<T> {
    let job = |first: usize| -> Vec<T> {
        let mut run = probe.blank_run();
        let test = |index| {
            for (coordinate, share) in sequence.point(index).take(probe.width()).enumerate() {
                probe.set(&mut run, coordinate, share);
            }
            judge(index, &mut run)
        };
        (first..end.min(first + POINTS_PER_JOB)).filter_map(test).collect()
    };
    let jobs = (start..end).step_by(POINTS_PER_JOB);
    parallel::each(jobs, 8 * POINTS_PER_JOB, job).into_iter().flatten().collect()
}

/// The indices from `start` to `end` of the points of `sequence` that are in the region.
fn inside(probe: &Probe, sequence: &Sequence, start: usize, end: usize) -> Vec<usize> {
    tested(probe, sequence, [start, end], |index, run| probe.rules.admit(run).then_some(index))
}

/// The points with the least violations among many, as walkers. Of equal ones the earliest are
/// taken.
fn nearest(probe: &Probe, sequence: &Sequence) -> Vec<Walker> {
    let [fewest, most] = WALKERS;
    let count = (WALKING_WORK / probe.width().pow(2).max(1)).clamp(fewest, most);
    let mut all = tested(probe, sequence, [0, WIDE_LOOK], |index, run| {
        Some((probe.rules.violation(run), index))
    });
    all.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    all.truncate(count);
    all.sort_unstable_by_key(|&(_, index)| index);
    let walker = |(violation, index)| Walker { point: sequence.point(index).collect(), violation };
    all.into_iter().map(walker).collect()
}

//! Counts the runs at each point of a panel of two discrete factors, where one run's mark would
//! hide the others. The runs at one point are a *pile*.

use std::collections::BTreeMap;

use super::axis::side_for;
use super::marks::{Mark, SERIES, pile_radius};
use super::runs::Shown;

/// The least space between two of the circles that show how many runs coincide at a point of a
/// plot. It leaves room for the rings around runs that share a stratum.
const CLEARANCE: f64 = 7.0;

/// How many runs coincide at one point of a scatter plot, for each series (group of runs drawn in
/// one colour).
pub(super) type Pile = [usize; SERIES];

pub(super) struct Piles {
    /// The counts of runs at each point of a scatter plot. The key holds the bits of the point's
    /// two coordinates, which are floats from 0 to 1.
    by_point: BTreeMap<[u64; 2], Pile>,
    /// The largest number of runs that coincide at one point of the scatter plot.
    pub most: usize,
    /// The least width and height of a scatter plot in which the circles that show counts of
    /// coinciding runs do not touch.
    pub room: [f64; 2],
}

impl Piles {
    /// Counts the runs at each point of the scatter plot of two factors. It is `None` unless both
    /// factors are discrete and some runs coincide. Runs are counted even if a crowded plot would
    /// skip their symbols.
    pub(super) fn of(runs: &Shown, columns: [usize; 2]) -> Option<Self> {
        let discrete = |at: usize| runs.columns.get(at).filter(|column| column.is_discrete);
        let across = discrete(columns[0])?;
        let up = discrete(columns[1])?;
        let mut by_point = BTreeMap::<_, Pile>::new();
        for ((&x, &y), &mark) in across.shares.iter().zip(&up.shares).zip(&runs.marks) {
            if let Mark::Series(series) = mark
                && x.is_finite()
                && y.is_finite()
            {
                by_point.entry([x, y].map(f64::to_bits)).or_default()[series] += 1;
            }
        }
        let most =
            by_point.values().map(|pile| pile.iter().sum()).max().filter(|&most| most > 1)?;
        let room = [0, 1].map(|axis| {
            let shares = by_point.keys().map(|point| f64::from_bits(point[axis]));
            side_for(least_gap(shares.collect()), 2.0 * pile_radius(most) + CLEARANCE)
        });
        Some(Self { by_point, most, room })
    }

    pub(super) fn fit(&self, [width, height]: [f64; 2]) -> bool {
        self.room[0] <= width && self.room[1] <= height
    }

    /// Each occupied point of the scatter plot, as two coordinates from 0 to 1, with its counts of
    /// runs. A point may hold just one run.
    pub(super) fn each(&self) -> impl Iterator<Item = ([f64; 2], &Pile)> {
        self.by_point.iter().map(|(point, pile)| (point.map(f64::from_bits), pile))
    }

    pub(super) fn runs_at(&self, shares: [f64; 2]) -> usize {
        self.by_point.get(&shares.map(f64::to_bits)).map_or(0, |pile| pile.iter().sum())
    }
}

/// How much room the most cramped of these positions has, on an axis from 0 to 1. It is the least
/// distance between two different positions. An end of the axis counts as a neighbour too, at twice
/// its real distance, since only half a circle must fit there.
fn least_gap(mut shares: Vec<f64>) -> f64 {
    shares.sort_by(f64::total_cmp);
    shares.dedup();
    let at_ends = 2.0 * shares[0].min(1.0 - shares[shares.len() - 1]);
    shares.windows(2).map(|pair| pair[1] - pair[0]).fold(at_ends, f64::min)
}

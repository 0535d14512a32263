//! Cuts one factor's range into strata that each hold an equal share of the *pool*, the table of
//! candidate runs to choose from.

use std::ops::Range;

use crate::designs::latin::Design;
use crate::designs::latin::cube::Kind;
use crate::designs::latin::seating::{Seating, Span};

/// An interval of one factor's values, by which candidate runs are grouped. It is usually one
/// stratum, but if a value is so frequent that it fills several strata, those strata together form
/// one bin.
pub(super) struct Bin {
    /// The candidate runs that fall in this interval of a factor, as a range of positions in the
    /// list of candidates sorted by that factor.
    pub ranks: Range<usize>,
    pub strata: usize,
}

/// The strata of one factor, each of which holds an equal share of the candidate runs. Their
/// borders are the default quantiles of NumPy and R, which are definition 7 in Hyndman and Fan
/// (1996), "Sample quantiles in statistical packages". Among *n* sorted values, the quantile *p*
/// lies at the rank *p* · (*n* − 1), counted from 0, and is interpolated linearly between two
/// values.
pub(super) struct Quantiles {
    /// The candidate runs' values of this factor in rising order, each with the index of its row.
    sorted: Vec<(f64, u32)>,
    strata: usize,
    is_ordered: bool,
    pub bins: Vec<Bin>,
    bin_of_stratum: Vec<u32>,
}

impl Quantiles {
    /// Cuts `factor` into `strata` intervals that hold equal shares of the candidate runs in
    /// `pool`, which must have at least one row.
    pub(super) fn of(pool: &Design, factor: usize, strata: usize) -> Self {
        let mut sorted: Vec<(f64, u32)> =
            pool.column(factor).map(|value| value + 0.0).zip(0..).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let middle = |stratum: usize| {
            let share = (stratum as f64 + 0.5) / strata as f64;
            sorted[(share * (sorted.len() - 1) as f64).round() as usize].0
        };
        let mut bins = Vec::new();
        let mut bin_of_stratum = Vec::new();
        for same in (0..strata).map(middle).collect::<Vec<_>>().chunk_by(|a, b| a >= b) {
            bin_of_stratum.resize(bin_of_stratum.len() + same.len(), bins.len() as u32);
            bins.push(Bin { ranks: 0..0, strata: same.len() });
        }
        let is_ordered = Kind::of(pool.scale(factor)).is_ordered();
        let mut quantiles = Self { sorted, strata, is_ordered, bins: Vec::new(), bin_of_stratum };
        for (ranks, middle) in quantiles.ties().filter(|_| strata > 0) {
            let bin_ranks = &mut bins[quantiles.bin_at(middle)].ranks;
            *bin_ranks = ranks.start - bin_ranks.len()..ranks.end;
        }
        quantiles.bins = bins;
        quantiles
    }

    pub(super) fn row(&self, rank: usize) -> usize {
        self.sorted[rank].1 as usize
    }

    /// The index of each candidate run, with its coordinate in this factor for measuring distances.
    /// The coordinate is the run's rank divided by the number of candidates, or for a category the
    /// value itself.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, f64)> {
        self.ties().flat_map(move |(ranks, middle)| {
            let place = self.place_at(self.sorted[ranks.start].0, middle);
            ranks.map(move |rank| (self.row(rank), place))
        })
    }

    /// The coordinate of a value for measuring distances: its rank among the candidate runs as a
    /// share of their number, or for a category the value itself. No candidate needs to have the
    /// value.
    pub(super) fn place(&self, value: f64) -> f64 {
        let [first, last] = self.ranks(value);
        self.place_at(value, first.midpoint(last))
    }

    pub(super) fn bin(&self, value: f64) -> usize {
        let [first, last] = self.ranks(value);
        self.bin_at(first.midpoint(last))
    }

    /// How many strata of this factor `values` can fill, if each value fills at most one stratum. A
    /// value that is frequent among the candidate runs spans several strata, and may fill any one
    /// of them.
    pub(super) fn filled(&self, values: impl Iterator<Item = f64>) -> usize {
        let span = |value| {
            let [first, last] = self.ranks(value);
            // A repeated value reaches almost half way to the neighbouring rank on each side, as
            // the interval of a discrete value does.
            let reach = if first < last { 0.499 } else { 0.0 };
            let [first, floor, last] = [first - reach, first.midpoint(last), last + reach]
                .map(|rank| self.stratum(rank) as u32);
            Span { first, floor, last }
        };
        Seating::new(&values.map(span).collect::<Vec<_>>(), self.strata).filled()
    }

    /// For each distinct value of this factor among the candidate runs, the range of its ranks and
    /// the middle of that range.
    fn ties(&self) -> impl Iterator<Item = (Range<usize>, f64)> {
        let mut end = 0;
        self.sorted.chunk_by(|a, b| a.0 >= b.0).map(move |same| {
            end += same.len();
            (end - same.len()..end, end as f64 - (same.len() + 1) as f64 / 2.0)
        })
    }

    /// The first and the last rank of a value among the candidate runs' sorted values. A value that
    /// no candidate has gets a fractional rank between its neighbours, or the nearest rank if it is
    /// outside the candidates' range.
    fn ranks(&self, value: f64) -> [f64; 2] {
        let first = self.sorted.partition_point(|entry| entry.0 < value);
        let end = self.sorted.partition_point(|entry| entry.0 <= value);
        match (first.checked_sub(1), self.sorted.get(first)) {
            _ if first < end => [first, end - 1].map(|rank| rank as f64),
            (None, _) => [0.0; 2],
            (Some(last), None) => [last as f64; 2],
            (Some(below), Some(above)) => {
                let low = self.sorted[below].0;
                [below as f64 + (value - low) / (above.0 - low); 2]
            }
        }
    }

    fn stratum(&self, rank: f64) -> usize {
        let stratum = rank * self.strata as f64 / (self.sorted.len() - 1).max(1) as f64;
        (stratum as usize).min(self.strata - 1)
    }

    fn bin_at(&self, rank: f64) -> usize {
        self.bin_of_stratum[self.stratum(rank)] as usize
    }

    fn place_at(&self, value: f64, rank: f64) -> f64 {
        if self.is_ordered { rank / self.sorted.len() as f64 } else { value }
    }
}

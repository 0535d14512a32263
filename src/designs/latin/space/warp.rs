//! How a region reshapes one factor's distribution.
//!
//! Within a region a factor no longer has the distribution that it was given. Under *a* + *b* ≤ 1,
//! for example, small values of *a* are likelier than large ones. A *warp* maps a value's
//! cumulative probability in the given distribution, its *plain share*, to its cumulative
//! probability within the region. Working on shares lets one kind of curve serve every kind of
//! factor.

/// The most straight pieces in a warp that is fitted to a sample.
const MAX_PIECES: usize = 64;

/// A fitted warp is rounded to this fraction of its width and height, so that it is short in print
/// and the same on every machine.
const RESOLUTION: f64 = 1e-6;

/// A rising curve of straight pieces, from plain shares to shares within a region.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warp {
    /// The ends of the pieces, each as a plain share and its share within the region.
    knots: Vec<[f64; 2]>,
}

impl Warp {
    /// Returns `None` unless the plain shares rise within 0..=1, and the shares within the region
    /// go from 0 to 1 and never fall.
    pub(crate) fn new(knots: Vec<[f64; 2]>) -> Option<Self> {
        let (&[low, bottom], &[high, top]) = (knots.first()?, knots.last()?);
        let spans_all = low >= 0.0 && high <= 1.0 && (bottom, top) == (0.0, 1.0);
        let rises = knots.is_sorted_by(|a, b| a[0] < b[0] && a[1] <= b[1]);
        (spans_all && rises).then_some(Self { knots })
    }

    /// The warp that passes through the fraction of `sorted` below each of `cuts`. Both lists hold
    /// plain shares in rising order, and the cuts go from 0 to 1.
    pub(super) fn through(cuts: impl Iterator<Item = f64>, sorted: &[f64]) -> Option<Self> {
        let fraction_below =
            |cut: f64| sorted.partition_point(|&share| share < cut) as f64 / sorted.len() as f64;
        let mut knots: Vec<_> = cuts.map(|cut| [cut, rounded(fraction_below(cut), 1.0)]).collect();
        knots.dedup_by(|later, earlier| later[0] <= earlier[0]);
        Self::new(knots)
    }

    /// Fits a warp to the cumulative distribution of `sorted`, which holds plain shares in rising
    /// order.
    ///
    /// The piece that fits worst is split again and again, at the point where it is farthest from
    /// the sample, as in Douglas and Peucker (1973), "Algorithms for the reduction of the number of
    /// points required to represent a digitized line or its caricature". That puts knots at the
    /// edges of any gap in the region.
    pub(super) fn fitted(sorted: &[f64]) -> Option<Self> {
        let last = sorted.len().checked_sub(1)?;
        let mut pieces = vec![Piece::new(sorted, [0, last])];
        while pieces.len() < MAX_PIECES {
            let misfit = |at: &usize| pieces[*at].misfit;
            let worst = (0..pieces.len()).max_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
            let Piece { ends: [start, end], farthest, misfit } = pieces[worst];
            if misfit <= 0.0 {
                break;
            }
            let halves = [[start, farthest], [farthest, end]].map(|ends| Piece::new(sorted, ends));
            pieces.splice(worst..=worst, halves);
        }

        let knot = |at: usize| {
            let nearer_wall = sorted[at].min(1.0 - sorted[at]);
            // Near a wall, a small change of share can be a large change of value.
            let scale = (sorted[last] - sorted[0]).min(1000.0 * nearer_wall);
            [rounded(sorted[at], scale), rounded(at as f64 / last as f64, 1.0)]
        };
        let mut knots: Vec<_> = pieces.iter().map(|piece| knot(piece.ends[0])).collect();
        knots.dedup_by(|later, earlier| later[0] <= earlier[0]);
        let top = knot(last);
        knots.retain(|knot| knot[0] < top[0]);
        knots.push(top);
        Self::new(knots)
    }

    #[cfg(feature = "tables")]
    pub(crate) fn knots(&self) -> &[[f64; 2]] {
        &self.knots
    }

    /// The share within the region that belongs to a plain share.
    pub(crate) fn share_within(&self, plain_share: f64) -> f64 {
        self.follow(plain_share, [0, 1])
    }

    /// The plain share that belongs to a share within the region.
    pub(crate) fn plain_share(&self, share_within: f64) -> f64 {
        self.follow(share_within, [1, 0])
    }

    /// Finds the point of the curve whose coordinate `from` is `share`, and returns its coordinate
    /// `to`.
    fn follow(&self, share: f64, [from, to]: [usize; 2]) -> f64 {
        let next = self.knots.partition_point(|knot| knot[from] <= share);
        let start = self.knots[next.saturating_sub(1)];
        match self.knots.get(next) {
            Some(end) if next > 0 => {
                let depth = (share - start[from]) / (end[from] - start[from]);
                start[to] + depth * (end[to] - start[to])
            }
            _ => start[to],
        }
    }
}

/// A straight line between two points of a sorted sample's cumulative distribution.
#[derive(Clone, Copy)]
struct Piece {
    /// The indices of those two points.
    ends: [usize; 2],
    /// The index of the point between them that is farthest from the line.
    farthest: usize,
    /// How badly the line fits. It grows with the line's width, since an error over a wide range
    /// shifts more of an estimate.
    misfit: f64,
}

impl Piece {
    fn new(sorted: &[f64], ends @ [start, end]: [usize; 2]) -> Self {
        let width = sorted[end] - sorted[start];
        let slope = (end - start) as f64 / width.max(f64::MIN_POSITIVE.sqrt());
        let miss = |at: usize| ((sorted[at] - sorted[start]) * slope - (at - start) as f64).abs();
        let misses = (start + 1..end).map(|at| (miss(at), at));
        let (miss, farthest) = misses.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, start));
        Self { ends, farthest, misfit: miss * width.sqrt() }
    }
}

/// Rounds `share` to the fewest decimals that resolve `RESOLUTION` of `scale`.
fn rounded(share: f64, scale: f64) -> f64 {
    let mut powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(16);
    let power = powers.find(|power| power * scale * RESOLUTION > 0.5);
    power.map_or(share, |power| (share * power).round() / power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quantiles(quantile: impl Fn(f64) -> f64) -> Vec<f64> {
        (0..100_000).map(|at| quantile((f64::from(at) + 0.5) / 1e5)).collect()
    }

    #[test]
    fn a_fitted_warp_follows_a_known_distribution_both_ways() {
        let warp = Warp::fitted(&quantiles(|share| 1.0 - (1.0 - share).sqrt())).unwrap();
        for plain in (1..99).map(|at| f64::from(at) / 100.0) {
            let within = warp.share_within(plain);
            assert!((within - (1.0 - (1.0 - plain).powi(2))).abs() < 3e-4, "{plain}");
            assert!((warp.plain_share(within) - plain).abs() < 1e-12, "{plain}");
        }
    }

    #[test]
    fn a_gap_gets_next_to_no_probability() {
        let gapped = quantiles(|share| 0.5 * share + if share < 0.37 { 0.0 } else { 0.5 });
        let warp = Warp::fitted(&gapped).unwrap();
        assert!(warp.share_within(0.684) - warp.share_within(0.186) < 2e-5);
    }
}

//! The least movement that makes a design Latin: the sorting method, on each factor.

use super::space::scale::Scale;
use super::{Design, Error, MAX_RUNS};
use crate::parallel;

/// Where [`Design::repair`] puts a value within its stratum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// As near as can be to where it was. A factor that is Latin already does not change.
    #[default]
    Nearest,
    /// At the centre.
    Centered,
}

/// A design after [`Design::repair`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// All the values, run after run.
    pub values: Vec<f64>,
    /// What moved in each factor.
    pub factors: Vec<Movement>,
}

/// What a repair did to one factor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How many values changed.
    pub moved: usize,
    /// The sum of their distances, in the factor's units.
    pub total: f64,
    /// The longest of them.
    pub farthest: f64,
}

impl Design<'_> {
    /// Moves the runs the least Manhattan distance that makes them Latin, in O(*d* · *n* log *n*).
    ///
    /// The value of rank *i* goes into stratum *i*, a hair inside its border, so that a factor that
    /// changes is Latin by a plain `floor((x − low) / (high − low) · n)`.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Placement};
    ///
    /// let repair = Design::new(&[Factor::UNIT], &[0.3, 0.1])?.repair(Placement::Nearest)?;
    /// assert!((repair.values[0] - 0.5).abs() < 1e-6 && repair.values[1] == 0.1);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::check`].
    pub fn repair(&self, placement: Placement) -> Result<Repair, Error> {
        let (runs, width) = (self.runs(), self.factors.len());
        self.check_strata(runs)?;
        let ranks = parallel::map(width, runs, |factor| {
            let stays = placement == Placement::Nearest && self.fits(factor, runs);
            (!stays).then(|| self.ranks(factor))
        });
        let mut values = vec![0.0; self.values.len()];
        let (front, back) = values.split_at_mut(runs / 2 * width);
        let (in_front, in_back) = parallel::join(
            self.values.len(),
            || self.move_runs(0, front, &ranks, placement),
            || self.move_runs(runs / 2, back, &ranks, placement),
        );
        let factors = in_front.into_iter().zip(in_back).map(|(a, b)| a.and(b)).collect();
        Ok(Repair { values, factors })
    }

    /// The rank of each run's value in one factor. Ties go by the runs' order.
    fn ranks(&self, factor: usize) -> Vec<u32> {
        // One integer sorts fastest: the leading bits of the share, and below them the run.
        const RUN_BITS: u32 = MAX_RUNS.ilog2() + 1;
        let run_of = |key: u64| (key & ((1 << RUN_BITS) - 1)) as usize;
        let (scale, whole) = (self.scale(factor), (1_u64 << (63 - RUN_BITS)) as f64);
        let key =
            |(value, run)| ((scale.share_within(value) * whole) as i64 as u64) << RUN_BITS | run;
        let mut keys: Vec<u64> = self.column(factor).zip(0..).map(key).collect();
        keys.sort_unstable();
        let value = |&key: &u64| self.values[run_of(key) * self.factors.len() + factor];
        for close in
            keys.chunk_by_mut(|a, b| a >> RUN_BITS == b >> RUN_BITS).filter(|close| close.len() > 1)
        {
            close.sort_by(|a, b| value(a).total_cmp(&value(b)));
        }
        let mut ranks = vec![0; keys.len()];
        keys.into_iter().zip(0..).for_each(|(key, rank)| ranks[run_of(key)] = rank);
        ranks
    }

    /// Fills `out` with the runs from `first` on. A factor with no `ranks` stays as it is.
    fn move_runs(
        &self,
        first: usize,
        out: &mut [f64],
        ranks: &[Option<Vec<u32>>],
        placement: Placement,
    ) -> Vec<Movement> {
        let (runs, width) = (self.runs(), self.factors.len());
        let mut movements = vec![Movement::default(); width];
        out.copy_from_slice(&self.values[first * width..][..out.len()]);
        for (values, run) in out.chunks_exact_mut(width).zip(first..) {
            for (index, value) in values.iter_mut().enumerate() {
                let Some(ranks) = &ranks[index] else { continue };
                if let Some(target) = placement.target(self.scale(index), *value, ranks[run], runs)
                {
                    let total = (target - *value).abs();
                    movements[index] =
                        movements[index].and(Movement { moved: 1, total, farthest: total });
                    *value = target;
                }
            }
        }
        movements
    }
}

impl Placement {
    /// Where `value` goes in `stratum`, unless it is there already.
    #[inline]
    fn target(self, scale: &Scale, value: f64, stratum: u32, strata: usize) -> Option<f64> {
        let depth = scale.share(value) * strata as f64 - f64::from(stratum);
        let wanted = match self {
            Self::Nearest if (0.0..1.0).contains(&depth) => return None,
            Self::Nearest => f64::from(depth > 0.0),
            Self::Centered if (depth - 0.5).abs() <= scale.noise * strata as f64 => return None,
            Self::Centered => 0.5,
        };
        Some(scale.place(stratum as usize, strata, wanted))
    }
}

impl Movement {
    fn and(self, other: Self) -> Self {
        Self {
            moved: self.moved + other.moved,
            total: self.total + other.total,
            farthest: self.farthest.max(other.farthest),
        }
    }
}

//! Makes a design Latin with the least movement. As in the puzzle's sorting method, each factor's
//! values are sorted, and the value of rank *i* goes to stratum *i*.

use super::space::curve::Curve;
use super::space::levels::Levels;
use super::space::line::Line;
use super::space::room::Room;
use super::space::scale::Scale;
use super::{Design, Error, MAX_RUNS};
use crate::common::parallel;

/// Where [`Design::repair`] puts a value within its stratum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Puts each value as near to its old value as its new stratum allows. A factor that is Latin
    /// already does not change.
    #[default]
    Nearest,
    /// Puts each value at the centre of its stratum.
    Centered,
}

/// The result of [`Design::repair`], which moves values to make a design Latin: the new values, and
/// how far they moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// All the values of the repaired design: those of run 0, then those of run 1, and so on.
    pub values: Vec<f64>,
    /// For each factor, how many values the repair moved, and how far.
    pub factors: Vec<Movement>,
}

/// How many of one factor's values were moved to make a design Latin, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How many of the factor's values were changed to make the design Latin.
    pub moved: usize,
    /// The sum of the distances that the values moved, in the factor's units.
    pub total: f64,
    /// The longest distance that one value moved.
    pub farthest: f64,
}

/// The change to one factor's values that makes it Latin.
enum Fix<'a> {
    None,
    /// Moves the factor's *i*th smallest value into stratum *i*. This is the fast path for a
    /// continuous linear or log range: only the ranks are stored, and the new values are computed
    /// as the result is written.
    Ranks(&'a Line, Vec<u32>),
    Values(Vec<f64>),
}

impl<'a> Design<'a> {
    /// Moves the runs the least Manhattan distance that makes them Latin, in O(*d* · *n* log *n*).
    ///
    /// The value of rank *i* goes into stratum *i*. A value that moves lands slightly inside the
    /// border of its stratum, so that any factor that changes is Latin by a plain
    /// `floor((x − low) / (high − low) · n)`. There is no distance between categories, so as few
    /// runs as possible change their category.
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
    /// As for [`Design::check`], and if a factor was [added](super::History::was) after some runs.
    /// A design within a [region](super::Space::within) cannot be repaired.
    pub fn repair(&self, placement: Placement) -> Result<Repair, Error> {
        if self.region.is_some() {
            return Err(Error::NotInRegion { what: "a repair" });
        }
        let runs = self.runs();
        let width = self.factors.len();
        self.check_strata(runs)?;
        if self.added_factors().next().is_some() {
            return Err(Error::BadHistory {
                need: "a repair takes no factor that was added later",
            });
        }
        let fixes = parallel::map(width, runs, |factor| self.fix(factor, placement));
        let fixes = fixes.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut values = vec![0.0; self.values.len()];
        let (front, back) = values.split_at_mut(runs / 2 * width);
        let (in_front, in_back) = parallel::join(
            self.values.len(),
            || self.move_runs(0, front, &fixes, placement),
            || self.move_runs(runs / 2, back, &fixes, placement),
        );
        let factors = in_front.into_iter().zip(in_back).map(|(a, b)| a.and(b)).collect();
        Ok(Repair { values, factors })
    }

    fn fix(&self, factor: usize, placement: Placement) -> Result<Fix<'a>, Error> {
        let strata = self.runs();
        let scale = self.scale(factor);
        // A factor that is judged by its counts has no centres to move to. If it is Latin, it stays
        // as it is under either placement.
        let counts = self.counts(factor, strata);
        if (placement == Placement::Nearest || counts.is_some()) && self.fits(factor, strata) {
            return Ok(Fix::None);
        }
        Ok(match (scale, counts) {
            (Scale::Line(line), _) => {
                Fix::Ranks(line, self.ranks(factor, |value| line.share_within(value)))
            }
            (Scale::Curve(curve), _) => {
                let moved = self.moved_on_curve(factor, curve, placement);
                Fix::Values(moved.ok_or(Error::TooNarrow { factor, strata })?)
            }
            (Scale::Levels(levels), Some(counts)) if levels.labels().is_some() => {
                let mut held: Vec<u64> =
                    self.column(factor).map(|value| levels.level(value)).collect();
                counts.relabel(&mut held);
                Fix::Values(held.into_iter().map(|level| levels.value(level)).collect())
            }
            (Scale::Levels(levels), _) => {
                Fix::Values(self.moved_on_levels(factor, levels, placement))
            }
        })
    }

    fn moved_on_curve(
        &self,
        factor: usize,
        curve: &Curve,
        placement: Placement,
    ) -> Option<Vec<f64>> {
        let strata = self.runs();
        let noise = self.scale(factor).noise();
        let ranked = self.shares(factor).into_iter().zip(self.ranks(factor, |_| 0.0));
        let spot = |(run, (share, rank))| {
            let room = Room::stratum(rank as usize, strata);
            Some((run, (room, placement.depth(share, rank, strata, noise)?)))
        };
        let (runs, (rooms, depths)): (Vec<usize>, (Vec<_>, _)) =
            ranked.enumerate().filter_map(spot).unzip();
        let mut values: Vec<f64> = self.column(factor).collect();
        for (run, value) in runs.into_iter().zip(curve.place(|at| rooms[at], depths)?) {
            values[run] = value;
        }
        Some(values)
    }

    fn moved_on_levels(&self, factor: usize, levels: &Levels, placement: Placement) -> Vec<f64> {
        let moved = |(value, rank): (f64, u32)| {
            let old_level = levels.level(value);
            let within = levels.within(rank as usize, self.runs());
            let wanted = match placement {
                Placement::Nearest => old_level,
                Placement::Centered => {
                    levels.level_at((f64::from(rank) + 0.5) / self.runs() as f64)
                }
            };
            let level = wanted.clamp(*within.start(), *within.end());
            if level == old_level { value } else { levels.value(level) }
        };
        self.column(factor).zip(self.ranks(factor, |_| 0.0)).map(moved).collect()
    }

    /// The rank of each run's value in one factor. Equal values are ranked in the order of their
    /// runs.
    ///
    /// `rough` estimates a value's position in the factor's range, from 0 to 1, and must never fall
    /// as the value rises. A better estimate makes the sort faster, and does not change the ranks.
    fn ranks(&self, factor: usize, rough: impl Fn(f64) -> f64) -> Vec<u32> {
        // Plain integers sort fastest, so each key packs the leading bits of the share above the
        // index of the run.
        const RUN_BITS: u32 = MAX_RUNS.ilog2() + 1;
        let run_of = |key: u64| (key & ((1 << RUN_BITS) - 1)) as usize;
        let whole = (1_u64 << (63 - RUN_BITS)) as f64;
        let key = |(value, run)| ((rough(value) * whole) as i64 as u64) << RUN_BITS | run;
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

    /// Fills `out` with the repaired runs from run `first` on. Returns, for each factor, how many
    /// values moved and how far.
    fn move_runs(
        &self,
        first: usize,
        out: &mut [f64],
        fixes: &[Fix],
        placement: Placement,
    ) -> Vec<Movement> {
        let runs = self.runs();
        let width = self.factors.len();
        let mut movements = vec![Movement::default(); width];
        out.copy_from_slice(&self.values[first * width..][..out.len()]);
        for (values, run) in out.chunks_exact_mut(width).zip(first..) {
            for (index, value) in values.iter_mut().enumerate() {
                let target = match &fixes[index] {
                    Fix::None => None,
                    Fix::Ranks(line, ranks) => placement
                        .depth(line.share(*value), ranks[run], runs, line.noise)
                        .map(|depth| line.place(Room::stratum(ranks[run] as usize, runs), depth)),
                    Fix::Values(moved) => {
                        Some(moved[run]).filter(|moved| moved.to_bits() != value.to_bits())
                    }
                };
                if let Some(target) = target {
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
    /// How far through `stratum`, from 0 to 1, a repair puts a value whose position in the factor's
    /// whole range is `share`. Returns `None` if the value need not move.
    #[inline]
    fn depth(self, share: f64, stratum: u32, strata: usize, noise: f64) -> Option<f64> {
        let depth = share * strata as f64 - f64::from(stratum);
        match self {
            Self::Nearest if (0.0..1.0).contains(&depth) => None,
            Self::Nearest => Some(f64::from(depth > 0.0)),
            Self::Centered if (depth - 0.5).abs() <= noise * strata as f64 => None,
            Self::Centered => Some(0.5),
        }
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

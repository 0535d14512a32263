//! The least movement that makes a design Latin: the sorting method, on each factor.

use super::{Design, Error};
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
        self.check_strata(self.runs())?;
        let columns = parallel::map(self.factors.len(), self.runs(), |factor| {
            self.repair_factor(factor, placement)
        });
        let mut values = Vec::with_capacity(self.values.len());
        for run in 0..self.runs() {
            values.extend(columns.iter().map(|(column, _)| column[run]));
        }
        Ok(Repair { values, factors: columns.into_iter().map(|(_, movement)| movement).collect() })
    }

    #[expect(clippy::float_cmp, reason = "strata are whole numbers")]
    fn repair_factor(&self, index: usize, placement: Placement) -> (Vec<f64>, Movement) {
        let (factor, runs) = (&self.factors[index], self.runs());
        let mut column: Vec<f64> = self.column(index).collect();
        let mut movement = Movement::default();
        if placement == Placement::Nearest && self.fits(index, runs) {
            return (column, movement);
        }
        let mut ranked: Vec<(f64, usize)> = column.iter().copied().zip(0..).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (rank, (value, run)) in ranked.into_iter().enumerate() {
            let floor = factor.floor(value, runs);
            let target = match placement {
                Placement::Nearest if floor == rank as f64 => continue,
                Placement::Nearest => factor.place(rank, runs, f64::from(floor > rank as f64)),
                Placement::Centered
                    if (factor.share(value) - (rank as f64 + 0.5) / runs as f64).abs()
                        <= factor.noise() =>
                {
                    continue;
                }
                Placement::Centered => factor.place(rank, runs, 0.5),
            };
            column[run] = target;
            let distance = (target - value).abs();
            movement = Movement {
                moved: movement.moved + 1,
                total: movement.total + distance,
                farthest: movement.farthest.max(distance),
            };
        }
        (column, movement)
    }
}

//! Finds the shadow that a region casts on two factors: the pairs of their values that some run can
//! have.
//!
//! The square of the two factors' plain shares is cut into cells. Points of the region mark some,
//! and the shadow then grows from cell to cell, by looking for a point in each neighbour of a
//! marked cell. That also finds the parts that are too unlikely for a point to have been drawn
//! there.

use super::pool::{Drawn, Pool};
use crate::common::random::Random;

/// The cells along each side of the square.
pub(crate) const CELLS: usize = 96;

/// The most changes to a point that are tried to bring it into a cell, for each factor that may
/// change.
const TRIES: usize = 40;

/// For each cell of the square of `factors`, row after row, whether the region's shadow covers it.
/// `drawn` are points of the region.
pub(crate) fn shadow(pool: &Pool, drawn: &Drawn, factors: [usize; 2]) -> Vec<bool> {
    let rules = pool.rules();
    // The shadow does not change along a factor that no constraint reads, so one cell will do.
    let cells = factors.map(|factor| if rules.reads(factor) { CELLS } else { 1 });
    let mut search = Search {
        pool,
        factors,
        cells,
        others: rules.bound.iter().copied().filter(|factor| !factors.contains(factor)).collect(),
        run: rules.domains.iter().map(|domain| domain.bounds()[0]).collect(),
        random: Random::new(0),
    };
    let mut is_covered = vec![false; cells[0] * cells[1]];
    let mut growing: Vec<([usize; 2], Vec<f64>)> = Vec::new();
    for point in drawn.points() {
        let cell = search.cell_of(point);
        if !std::mem::replace(&mut is_covered[cell[1] * cells[0] + cell[0]], true) {
            growing.push((cell, point.to_vec()));
        }
    }

    while let Some(([x, y], point)) = growing.pop() {
        let neighbours = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
        for cell in neighbours.into_iter().filter(|&[x, y]| x < cells[0] && y < cells[1]) {
            let is_covered = &mut is_covered[cell[1] * cells[0] + cell[0]];
            if !*is_covered && let Some(point) = search.point_in(cell, point.clone()) {
                *is_covered = true;
                growing.push((cell, point));
            }
        }
    }
    let covers = |at: usize| is_covered[at / CELLS % cells[1] * cells[0] + at % cells[0]];
    (0..CELLS * CELLS).map(covers).collect()
}

struct Search<'a> {
    pool: &'a Pool,
    factors: [usize; 2],
    cells: [usize; 2],
    /// The factors that a search may change to keep a point inside.
    others: Vec<usize>,
    run: Vec<f64>,
    random: Random,
}

impl Search<'_> {
    fn cell_of(&mut self, point: &[f64]) -> [usize; 2] {
        let rules = self.pool.rules();
        self.pool.write(point, &mut self.run);
        rules.solve(&mut self.run);
        [0, 1].map(|axis| {
            let factor = self.factors[axis];
            let of_follower = || rules.domains[factor].scale().share(self.run[factor]);
            let share = if rules.follows(factor) { of_follower() } else { point[factor] };
            ((share * self.cells[axis] as f64) as usize).min(self.cells[axis] - 1)
        })
    }

    /// Looks near `point` for a point of the region in `cell`.
    fn point_in(&mut self, cell: [usize; 2], mut point: Vec<f64>) -> Option<Vec<f64>> {
        for axis in [0, 1] {
            point[self.factors[axis]] = (cell[axis] as f64 + 0.5) / self.cells[axis] as f64;
        }
        let mut miss = self.miss(&point);
        for step in 0..TRIES * self.others.len() {
            if miss <= 0.0 {
                break;
            }
            let factor = self.others[step % self.others.len()];
            let reach = 0.2 / f64::from(1_u32 << self.random.below(6));
            let moved = (point[factor] + reach * (self.random.share() - 0.5)).clamp(0.0, 1.0);
            let share = std::mem::replace(&mut point[factor], moved);
            match self.miss(&point) {
                after if after <= miss => miss = after,
                _ => point[factor] = share,
            }
        }
        (miss <= 0.0).then_some(point)
    }

    /// How far `point` is from the region. If a factor of the square follows from others, this
    /// includes how far its value is from the cell that `point` asks for.
    fn miss(&mut self, point: &[f64]) -> f64 {
        let rules = self.pool.rules();
        self.pool.write(point, &mut self.run);
        let violation = rules.violation(&mut self.run);
        let of_follower = |factor: usize| {
            let scale = rules.domains[factor].scale();
            let value = self.run[factor];
            let width =
                scale.levels().map_or(0.0, |levels| levels.probability(levels.level(value)));
            ((scale.share(value) - point[factor]).abs() - width.max(1.0 / CELLS as f64) / 2.0)
                .max(0.0)
        };
        violation
            + self
                .factors
                .into_iter()
                .filter(|&factor| rules.follows(factor))
                .map(of_follower)
                .sum::<f64>()
    }
}

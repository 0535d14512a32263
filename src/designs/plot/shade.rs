//! Shades the part of each scatter plot that no run can reach, because of the design's constraints.

use super::axis::place;
use super::marks::SHADE_COLOR;
use crate::common::parallel;
use crate::common::random::Random;
use crate::common::svg::{Element, element, short};
use crate::designs::latin::space::region::Region;
use crate::designs::latin::space::region::shadow::{CELLS, shadow};

/// How many points of the region each shadow grows from.
const SEEDS: usize = 8192;

/// The part of a scatter plot's square that the region's shadow does not cover.
pub(super) struct Shade {
    /// For each cell of the square, row after row from the bottom, whether the shadow covers it.
    is_covered: Vec<bool>,
}

impl Shade {
    /// The shade for each of `pairs` of factors. The list is empty if the region holds no run.
    pub(super) fn of_pairs(region: &Region, pairs: &[[usize; 2]]) -> Vec<Self> {
        let Ok(pool) = region.pool() else { return Vec::new() };
        let drawn = pool.draw(SEEDS, &mut Random::new(0));
        let shade = |&pair: &[usize; 2]| Self { is_covered: shadow(pool, &drawn, pair) };
        parallel::each(pairs.iter(), 100 * CELLS * CELLS, shade)
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.is_covered.contains(&false)
    }

    /// Draws the shade in a scatter plot of this size, as a strip for each stretch of a row.
    pub(super) fn draw(&self, [width, height]: [f64; 2]) -> Element {
        // The outer cells reach past the axes' padding to the frame.
        let border = |cell: usize, side: f64| match cell {
            0 => 0.0,
            CELLS => side,
            _ => place(cell as f64 / CELLS as f64, side),
        };
        let mut strips = Vec::new();
        for (row, cells) in self.is_covered.chunks(CELLS).enumerate() {
            let [bottom, top] = [row, row + 1].map(|row| short(height - border(row, height)));
            let mut start = 0;
            for stretch in cells.chunk_by(|a, b| a == b) {
                let [left, right] =
                    [start, start + stretch.len()].map(|cell| short(border(cell, width)));
                strips.extend(
                    (!stretch[0]).then(|| format!("M{left} {bottom}H{right}V{top}H{left}z")),
                );
                start += stretch.len();
            }
        }
        element("path").set("d", strips.concat()).set("fill", SHADE_COLOR)
    }
}

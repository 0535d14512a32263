//! A design as a grid: each pair of factors below the diagonal, each factor's histogram on it, and
//! the measures above it.

#![expect(clippy::cast_precision_loss, reason = "counts here are at most `MAX_RUNS`")]

mod axis;
mod histogram;
mod marks;
mod panel;
mod runs;
mod summary;

use super::svg::{Element, INK, label, page};
use crate::latin::{Design, Space};
use crate::wording::counted;
use axis::Axis;
pub use runs::Change;
use runs::Shown;

/// How many factors are drawn if none are chosen.
pub const USUAL_FACTORS: usize = 6;
/// The most factors that can be chosen.
pub const MOST_FACTORS: usize = 10;

const LEFT: f64 = 84.0;
const BOTTOM: f64 = 54.0;
const RIGHT: f64 = 24.0;
const GAP: f64 = 16.0;

/// What a plot shows.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    /// The factors' names and axes.
    pub space: &'a Space,
    /// The runs before the change.
    pub design: Design<'a>,
    /// What was done to them.
    pub change: Change<'a>,
    /// The stage of each run that has one, the old runs first.
    pub stages: &'a [Option<u32>],
    /// At most [`MOST_FACTORS`] indices, or none for the first [`USUAL_FACTORS`].
    pub factors: &'a [usize],
}

impl Plot<'_> {
    /// The text of an SVG file.
    #[must_use]
    pub fn svg(&self) -> String {
        let design = Design { factors: self.space.domains(), ..self.design };
        let usual = (0..self.design.factors.len().min(USUAL_FACTORS)).collect::<Vec<_>>();
        let factors = if self.factors.is_empty() { &usual } else { self.factors };
        let runs = Shown::of(design, self.change, self.stages, factors);
        // A lone factor is drawn against the order of the runs, beside its histogram.
        let cells = factors.len().max(2);
        let side = (900.0 / cells as f64 - 30.0).clamp(120.0, 260.0).round();
        let extent = cells as f64 * (side + GAP) - GAP;
        let (legend, legend_height) = marks::legend(&runs.legend(), [LEFT, 52.0], extent);
        let top = 52.0 + legend_height;
        let corner = |col: usize, row: usize| {
            [LEFT + col as f64 * (side + GAP), top + row as f64 * (side + GAP)]
        };

        let axis = |&at: &usize| Axis::of(design.scale(at), &self.space.names()[at], side);
        let mut axes: Vec<Axis> = factors.iter().map(axis).collect();
        axes.resize_with(cells, Axis::of_order);
        let mut parts: Vec<Element> = Vec::new();
        for col in 0..factors.len() {
            let bars = histogram::draw(&runs, col, design.scale(factors[col]), side);
            parts.push(bars.moved_to(corner(col, col)));
            for row in col + 1..cells {
                let panel = panel::draw(&runs, [col, row], [&axes[col], &axes[row]], side);
                parts.push(panel.moved_to(corner(col, row)));
            }
            parts.push(axes[col].below(side).moved_to(corner(col, cells - 1)));
        }
        parts.extend((1..cells).map(|row| axes[row].beside(side).moved_to(corner(0, row))));
        let measures = summary::draw(&runs.result(), self.space.names(), factors);
        parts.push(measures.moved_to([LEFT + extent, top]));

        let heading = self.heading(&runs, factors.len());
        let caption = label([LEFT, 24.0], 15.0, INK, &heading).set("text-anchor", "start");
        let svg = page(LEFT + extent + RIGHT, top + extent + BOTTOM, &heading);
        format!("{}\n", svg.child(caption.set("font-weight", 600)).child(legend).children(parts))
    }

    fn heading(&self, runs: &Shown, shown: usize) -> String {
        let all = self.design.factors.len();
        let mut limits = Vec::new();
        limits.extend((shown < all).then(|| counted(shown, "factor").to_string()));
        limits.extend((runs.stride > 1).then(|| format!("one run in {}", runs.stride)));
        let showing = if limits.is_empty() { "" } else { ", showing " };
        let (count, all) = (counted(runs.result().runs(), "run"), counted(all, "factor"));
        format!("{count} of {all}{showing}{}", limits.join(" and "))
    }
}

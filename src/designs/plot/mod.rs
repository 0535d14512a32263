//! Draws a design as a grid, with a scatter plot for each pair of factors below the diagonal, each
//! factor's histogram on the diagonal, and the design's measures above the diagonal.

#![expect(clippy::cast_precision_loss, reason = "counts here are at most `MAX_RUNS`")]

mod answers;
mod axis;
mod grid;
mod histogram;
mod lettering;
mod marks;
mod panel;
mod piles;
mod runs;
mod shade;
mod study;
mod summary;

use crate::common::svg::{Element, INK, label, page};
use crate::common::wording::counted;
use crate::designs::latin::{Design, Space};
use axis::Axis;
use grid::Grid;
use marks::Mark;
pub use runs::Change;
use runs::Shown;
use shade::Shade;

/// How many factors a plot of a design shows if the user chooses none.
pub const USUAL_FACTORS: usize = 6;
/// The most factors that the user can choose to show in one plot.
pub const MOST_FACTORS: usize = 10;

/// The margins to the left of and below the names of the axes, and to the right of the grid.
const LEFT: f64 = 12.0;
const BOTTOM: f64 = 20.0;
const RIGHT: f64 = 24.0;

/// The input for drawing a design as a scatter plot matrix: its runs, what was done to them, and
/// which factors to show.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    /// The names of the design's factors, and the ranges or values that their axes cover.
    pub space: &'a Space,
    /// The design's runs as they were before the plotted operation, such as an extension or a
    /// repair.
    pub design: Design<'a>,
    /// The operation whose outcome is plotted: a check, an extension, a selection or a repair of
    /// the design.
    pub change: Change<'a>,
    /// The number of the stage (batch of runs) that each run belongs to, if it has one. The
    /// existing runs come before the new ones.
    pub stages: &'a [Option<u32>],
    /// The values of the runs that are left out of the design because they break a constraint.
    pub outside: &'a [f64],
    /// The indices of the factors to draw, at most [`MOST_FACTORS`] of them. If the list is empty,
    /// the first [`USUAL_FACTORS`] factors are drawn.
    pub factors: &'a [usize],
}

impl Plot<'_> {
    /// Draws the plot, and returns it as the text of an SVG file.
    #[must_use]
    pub fn svg(&self) -> String {
        // The axes are those of the factors as given, so that a region has its own shape.
        let region = self.space.region.as_deref();
        let design = Design { factors: self.space.domains(), region, ..self.design };
        let usual = (0..self.design.factors.len().min(USUAL_FACTORS)).collect::<Vec<_>>();
        let factors = if self.factors.is_empty() { &usual } else { self.factors };
        let runs = Shown::of(design, self.change, self.stages, self.outside, factors);
        let named = |&at: &usize| (design.scale(at), self.space.names()[at].as_str());
        let grid = Grid::of(&runs, &factors.iter().map(named).collect::<Vec<_>>());
        let axes = &grid.axes;
        let extent = grid.extent();
        let beside = axes[1..].iter().map(Axis::depth_beside).fold(0.0, f64::max);
        let below = axes.iter().map(Axis::depth_below).fold(0.0, f64::max);
        let left = LEFT + beside;

        let pair = |[col, row]: [usize; 2]| Some([factors[col], *factors.get(row)?]);
        let pairs: Vec<_> = grid.pairs.iter().filter_map(|each| pair(each.at)).collect();
        let shades = region.map(|region| Shade::of_pairs(region, &pairs)).unwrap_or_default();
        let mut keys = runs.legend();
        keys.extend((!shades.iter().all(Shade::is_empty)).then_some((Mark::Shade, "ruled out")));
        keys.extend(grid.shows_counts().then_some((Mark::Pile, "runs on one point")));
        let (legend, legend_height) = marks::legend(&keys, [left, 52.0], extent);
        let top = 52.0 + legend_height;
        let corner = |[col, row]: [usize; 2]| [left + grid.offset(col), top + grid.offset(row)];

        let mut parts: Vec<Element> = Vec::new();
        for (col, (&factor, axis)) in factors.iter().zip(axes).enumerate() {
            let bars = histogram::draw(&runs, col, design.scale(factor), axis.side);
            parts.push(bars.moved_to(corner([col, col])));
            parts.push(axis.below(below).moved_to([left + grid.offset(col), top + extent]));
        }
        for (index, pair) in grid.pairs.iter().enumerate() {
            let shade = shades.get(index).filter(|shade| !shade.is_empty());
            let panel = panel::draw(&runs, pair, pair.at.map(|index| &axes[index]), shade);
            parts.push(panel.moved_to(corner(pair.at)));
        }
        parts
            .extend((1..axes.len()).map(|row| axes[row].beside(beside).moved_to(corner([0, row]))));
        let measures = summary::draw(&runs.result(), self.space.names(), factors);
        parts.push(measures.moved_to([left + extent, top]));

        let heading = self.heading(&runs, factors.len());
        let caption = label([left, 24.0], 15.0, INK, &heading).set("text-anchor", "start");
        let svg = page(left + extent + RIGHT, top + extent + below + BOTTOM, &heading);
        format!("{}\n", svg.child(caption.set("font-weight", 600)).child(legend).children(parts))
    }

    fn heading(&self, runs: &Shown, shown: usize) -> String {
        let all = self.design.factors.len();
        let mut limits = Vec::new();
        limits.extend((shown < all).then(|| counted(shown, "factor").to_string()));
        limits.extend((runs.stride > 1).then(|| format!("one run in {}", runs.stride)));
        let showing = if limits.is_empty() { "" } else { ", showing " };
        let count = counted(runs.result().runs(), "run");
        let all = counted(all, "factor");
        format!("{count} of {all}{showing}{}", limits.join(" and "))
    }
}

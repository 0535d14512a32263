//! The symbols that a plot draws for runs, which differ in shape as well as in colour, and their
//! legend.

use std::f64::consts::TAU;

use super::lettering;
use crate::common::svg::{Element, INK, MUTED, RED, circle, element, label, rect, short};

/// A near black, and five colours from Okabe and Ito (2008), "Color Universal Design (CUD): how to
/// make figures and presentations that are friendly to colorblind people". Their palette varies in
/// brightness as well as in hue, so its colours stay distinct under every common kind of colour
/// blindness.
const COLORS: [&str; 6] = ["#20262e", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"];
pub(super) const SERIES: usize = COLORS.len();

/// The corners of the polygon that is the plot symbol of each series of runs after the first. The
/// first series is drawn with circles. Every shape has about the area of that circle.
const SHAPES: [&[[f64; 2]]; SERIES - 1] = [
    &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
    &[[0.0, -1.45], [1.3, 0.85], [-1.3, 0.85]],
    &[[-0.87, -0.87], [0.87, -0.87], [0.87, 0.87], [-0.87, 0.87]],
    &[[0.0, 1.45], [1.3, -0.85], [-1.3, -0.85]],
    &[
        [0.0, -1.7],
        [0.45, -0.45],
        [1.7, 0.0],
        [0.45, 0.45],
        [0.0, 1.7],
        [-0.45, 0.45],
        [-1.7, 0.0],
        [-0.45, -0.45],
    ],
];

pub(super) const GAP_COLOR: &str = "#fbeec1";
pub(super) const SHADE_COLOR: &str = "#dfe3e8";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Series(usize),
    Dropped,
    Failed,
    /// A run that breaks a constraint.
    Outside,
    /// The legend's colour swatch for the area that the constraints rule out.
    Shade,
    /// A small hollow circle that shows where a run was before a repair moved it.
    Origin,
    /// A red ring around the symbol of a run that shares a stratum with another run.
    Clash,
    /// The legend's colour swatch for the shaded bands that show strata with no run.
    Gap,
    /// The legend's symbol for several runs that coincide at one point: their number inside a ring.
    Pile,
}

pub(super) fn color(series: usize) -> &'static str {
    COLORS[series]
}

impl Mark {
    pub(super) fn draw(self, [x, y]: [f64; 2], radius: f64) -> Element {
        let path = |corners: &[[f64; 2]]| {
            let at = |[right, down]: &[f64; 2]| {
                format!("{} {}", short(x + right * radius), short(y + down * radius))
            };
            format!("M{}z", corners.iter().map(at).collect::<Vec<_>>().join(" "))
        };
        let strokes = |ends: [[f64; 2]; 2]| {
            element("path").set("d", ends.map(|[x, y]| path(&[[-x, -y], [x, y]])).concat())
        };
        let stroked = |shape: Element, color, width: f64| {
            shape.set("stroke", color).set("stroke-width", short(width))
        };
        match self {
            Self::Series(0) => circle([x, y], radius, color(0)),
            Self::Series(at) => {
                element("path").set("d", path(SHAPES[at - 1])).set("fill", color(at))
            }
            Self::Dropped => stroked(strokes([[1.3, 0.0], [0.0, 1.3]]), MUTED, 0.6 + 0.3 * radius),
            Self::Failed => stroked(strokes([[1.2, 1.2], [1.2, -1.2]]), RED, 0.8 + 0.3 * radius),
            Self::Outside => stroked(strokes([[1.3, 0.0], [0.0, 1.3]]), RED, 0.8 + 0.3 * radius),
            Self::Shade => rect([x - 7.0, y - 7.0], [14.0, 14.0], SHADE_COLOR),
            Self::Origin => stroked(circle([x, y], 0.7 * radius, "#fff"), MUTED, 1.0),
            Self::Clash => {
                stroked(circle([x, y], 1.5 * radius + 1.5, "none"), RED, 0.8 + 0.3 * radius)
            }
            Self::Gap => rect([x - 7.0, y - 7.0], [14.0, 14.0], GAP_COLOR),
            Self::Pile => pile([x, y], pile_radius(2), &[2]),
        }
    }

    /// Draws this symbol behind the circle that shows how many runs coincide at `spot`. The circle
    /// has the given `radius`, and the symbol is enlarged so that it sticks out around the circle.
    pub(super) fn draw_behind_pile(self, spot: [f64; 2], radius: f64) -> Element {
        self.draw(spot, if self == Self::Clash { (radius + 1.0) / 1.5 } else { radius + 1.5 })
    }
}

/// The radius of the circle that stands for coinciding runs in a plot, with room inside for the
/// digits of their number, `runs`.
pub(super) fn pile_radius(runs: usize) -> f64 {
    7.0 + 3.0 * f64::from(runs.ilog10())
}

/// Draws the runs that coincide at one point of a plot as their number inside a ring. Each series
/// colours a part of the ring in proportion to its runs.
pub(super) fn pile(spot: [f64; 2], radius: f64, of_series: &[usize]) -> Element {
    let runs: usize = of_series.iter().sum();
    let length = |part: usize| short(TAU * radius * part as f64 / runs as f64);
    let arc = |series: usize| {
        let before = length(of_series[..series].iter().sum());
        let dash = length(of_series[series]);
        let dashes = format!("0 {before} {dash} {}", length(runs));
        circle(spot, radius, "none").set("stroke", color(series)).set("stroke-dasharray", dashes)
    };
    element("g")
        .set("stroke-width", 2)
        .child(circle(spot, radius, "#fff"))
        .children((0..of_series.len()).filter(|&series| of_series[series] > 0).map(arc))
        .child(label(spot, 10.0, INK, runs).set("text-anchor", "middle"))
}

/// Draws the legend's keys in lines at most `width` wide. Returns the legend and its height.
pub(super) fn legend(keys: &[(Mark, &str)], [left, top]: [f64; 2], width: f64) -> (Element, f64) {
    const LINE: f64 = 22.0;
    let mut legend = element("g").set("text-anchor", "start");
    let (mut x, mut y) = (0.0, 0.0);
    for &(mark, name) in keys {
        let key_width = 38.0 + lettering::width(name, 12.0);
        if x + key_width > width {
            (x, y) = (0.0, y + LINE);
        }
        let [at, name_at] = [7.0, 20.0].map(|offset| [left + x + offset, top + y]);
        legend = legend.children([mark.draw(at, 4.2), label(name_at, 12.0, INK, name)]);
        x += key_width;
    }
    (legend, y + LINE)
}

//! A design as scatter plots of pairs of factors, on their strata.

use super::svg::{
    BLUE, Element, INK, MUTED, ORANGE, RED, circle, element, label, line, picture, rect, short,
};
use crate::latin::space::scale::Scale;
use crate::latin::{Clash, Design, Extension, Repair, Seated};
use crate::text::quote::shortened;
use crate::wording::{counted, significant};

const MAX_FACTORS: usize = 6;
const MAX_POINTS: usize = 1500;
/// Past this many strata their borders and gaps would only make grey.
const MAX_DRAWN_STRATA: usize = 100;

const LEFT: f64 = 74.0;
const TOP: f64 = 78.0;
const BOTTOM: f64 = 52.0;
const GAP: f64 = 22.0;

/// What was done to the design that is plotted.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// It was checked in this many strata.
    Checked(usize, &'a [Seated]),
    /// It was extended.
    Extended(&'a Extension),
    /// It was repaired.
    Repaired(&'a Repair),
}

/// The kinds of point differ in shape as well as in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Old,
    New,
    Moved,
    Clashing,
    Dropped,
}

/// A run in one panel, or a key to the legend.
struct Point {
    kind: Kind,
    at: [f64; 2],
    /// Where a moved point was.
    from: [f64; 2],
}

/// The text of an SVG file. `names` has one for each factor.
#[must_use]
pub fn plot(design: &Design, names: &[String], change: Change) -> String {
    let shown = design.factors.len().min(MAX_FACTORS);
    let strata = match change {
        Change::Checked(strata, _) => strata,
        Change::Extended(extension) => extension.old_runs.strata,
        Change::Repaired(_) => design.runs(),
    };
    let panels = shown.max(2) - 1;
    let side = [400.0, 270.0, 220.0, 190.0, 170.0][panels - 1];
    let plot =
        Plot { design, names, change, strata, side, stride: strata.div_ceil(MAX_POINTS).max(1) };

    let extent = real(panels) * (side + GAP);
    let title =
        format!("{} in {}", counted(design.factors.len(), "factor"), counted(strata, "stratum"));
    let mut limits = Vec::new();
    limits.extend((shown < design.factors.len()).then(|| format!("the first {shown} factors")));
    limits.extend((plot.stride > 1).then(|| format!("one run in {}", plot.stride)));
    let showing = if limits.is_empty() { "" } else { ", showing " };
    let heading = format!("{title}{showing}{}", limits.join(" and "));
    let caption = label([LEFT, 24.0], 14.0, INK, &heading).set("text-anchor", "start");
    let mut svg = picture(LEFT + extent + 10.0, TOP + extent - GAP + BOTTOM, &heading)
        .child(caption.set("font-weight", 600));
    let mut kinds = Vec::new();
    for row in 0..panels {
        for col in 0..=row {
            let corner = [LEFT + real(col) * (side + GAP), TOP + real(row) * (side + GAP)];
            // A lone factor is plotted against itself.
            let factors = [col, (row + 1).min(shown - 1)];
            let points = plot.points(factors);
            kinds.extend(points.iter().map(|point| point.kind));
            svg = svg
                .child(plot.panel(corner, factors, &points))
                .children((row + 1 == panels).then(|| plot.x_axis(corner, factors[0])))
                .children((col == 0).then(|| plot.y_axis(corner, factors[1])));
        }
    }
    format!("{}\n", svg.children(plot.legend(&kinds)))
}

#[expect(clippy::cast_precision_loss, reason = "counts here are at most `MAX_RUNS`")]
fn real(count: usize) -> f64 {
    count as f64
}

struct Plot<'a> {
    design: &'a Design<'a>,
    names: &'a [String],
    change: Change<'a>,
    strata: usize,
    /// The side of a panel.
    side: f64,
    /// One run in this many is drawn.
    stride: usize,
}

impl Plot<'_> {
    /// The points of one panel, as shares of its two factors' ranges.
    fn points(&self, factors: [usize; 2]) -> Vec<Point> {
        let width = self.design.factors.len();
        let shares = |values: &[f64], run: usize| {
            factors.map(|at| self.design.scale(at).share(values[run * width + at]))
        };
        let mut clashes = vec![false; self.design.runs()];
        let all = factors.into_iter().flat_map(|factor| self.clashes(factor));
        all.flat_map(|clash| &clash.runs).for_each(|&run| clashes[run] = true);
        let old = (0..self.design.runs()).step_by(self.stride).map(|run| {
            let from = shares(self.design.values, run);
            let (kind, at) = match self.change {
                Change::Extended(extension) if extension.dropped.binary_search(&run).is_ok() => {
                    (Kind::Dropped, from)
                }
                Change::Repaired(repair)
                    if shares(&repair.values, run).map(f64::to_bits) != from.map(f64::to_bits) =>
                {
                    (Kind::Moved, shares(&repair.values, run))
                }
                _ => (if clashes[run] { Kind::Clashing } else { Kind::Old }, from),
            };
            Point { kind, at, from }
        });
        let new_values = match self.change {
            Change::Extended(extension) => &extension.new_values[..],
            _ => &[],
        };
        let new =
            (0..new_values.len() / width).step_by(self.stride).map(|run| shares(new_values, run));
        old.chain(new.map(|at| Point { kind: Kind::New, at, from: at })).collect()
    }

    /// The clashes that are still there after the change.
    fn clashes(&self, factor: usize) -> &[Clash] {
        match self.change {
            Change::Checked(_, seated) => &seated[factor].clashes,
            Change::Extended(grown) if !grown.is_latin() => &grown.old_runs.factors[factor].clashes,
            _ => &[],
        }
    }

    fn empty_strata(&self, factor: usize) -> Vec<usize> {
        match self.change {
            Change::Checked(..=MAX_DRAWN_STRATA, seated) => {
                seated[factor].gaps.iter().cloned().flatten().collect()
            }
            _ => Vec::new(),
        }
    }

    fn panel(&self, [left, top]: [f64; 2], factors: [usize; 2], points: &[Point]) -> Element {
        let (side, step) = (self.side, self.side / real(self.strata));
        let band = |corner, size| rect(corner, size, BLUE).set("opacity", 0.1);
        let [columns, rows] = factors.map(|factor| self.empty_strata(factor).into_iter());
        let empty_columns = columns.map(|at| band([real(at) * step, 0.0], [step, side]));
        let empty_rows = rows.map(|at| band([0.0, side - real(at + 1) * step], [side, step]));
        let borders = (1..self.strata)
            .take_while(|_| self.strata <= MAX_DRAWN_STRATA)
            .map(|border| short(real(border) * step));
        let grid: Vec<String> = borders.map(|at| format!("M{at} 0V{side}M0 {at}H{side}")).collect();
        let on_screen = |[x, y]: [f64; 2]| [x * side, (1.0 - y) * side];
        let radius = (0.4 * step).clamp(1.6, 4.5);
        let placed = |point: &Point| Point {
            at: on_screen(point.at),
            from: on_screen(point.from),
            ..*point
        };
        let grid = element("path").set("d", grid.concat()).set("stroke", "#d9d5ca");
        element("g")
            .set("transform", format_args!("translate({left} {top})"))
            .child(rect([0.0, 0.0], [side, side], "#fff").set("stroke", MUTED))
            .children(empty_columns.chain(empty_rows))
            .child(grid.set("stroke-width", 0.6))
            .children(points.iter().map(|point| marker(&placed(point), radius)))
    }

    fn axis_name(&self, factor: usize) -> String {
        let cut = shortened(&self.names[factor], 18);
        if self.design.scale(factor).is_log() { format!("{cut} (log)") } else { cut }
    }

    fn x_axis(&self, [left, top]: [f64; 2], factor: usize) -> Element {
        let (y, [low, high]) = (top + self.side + 13.0, ends(self.design.scale(factor)));
        element("g")
            .child(label([left, y], 11.0, MUTED, low).set("text-anchor", "start"))
            .child(label([left + self.side, y], 11.0, MUTED, high).set("text-anchor", "end"))
            .child(label([left + self.side / 2.0, y + 17.0], 13.0, INK, self.axis_name(factor)))
    }

    fn y_axis(&self, [left, top]: [f64; 2], factor: usize) -> Element {
        let [low, high] = ends(self.design.scale(factor));
        let turn = format!("translate({} {}) rotate(-90)", left - 30.0, top + self.side / 2.0);
        let end = |y, text| label([left - 6.0, y], 11.0, MUTED, text).set("text-anchor", "end");
        element("g")
            .children([end(top + self.side - 5.0, low), end(top + 5.0, high)])
            .child(label([0.0, 0.0], 13.0, INK, self.axis_name(factor)).set("transform", turn))
    }

    fn legend(&self, present: &[Kind]) -> Vec<Element> {
        let old = if matches!(self.change, Change::Checked(..)) { "run" } else { "old run" };
        let keys = [
            (Kind::Old, old),
            (Kind::New, "new run"),
            (Kind::Moved, "moved"),
            (Kind::Clashing, "clashing"),
            (Kind::Dropped, "given up"),
        ];
        let spot = |index: usize| [LEFT + 6.0 + 100.0 * real(index), 52.0];
        let caption = |[x, y]: [f64; 2], text| {
            label([x + 12.0, y], 12.0, INK, text).set("text-anchor", "start")
        };
        let mut elements = Vec::new();
        for (kind, text) in keys.into_iter().filter(|(kind, _)| present.contains(kind)) {
            let at = spot(elements.len() / 2);
            elements.extend([marker(&Point { kind, at, from: at }, 4.5), caption(at, text)]);
        }
        if (0..self.design.factors.len()).any(|factor| !self.empty_strata(factor).is_empty()) {
            let [x, y] = spot(elements.len() / 2);
            elements.extend([
                rect([x - 6.0, y - 6.0], [12.0, 12.0], BLUE).set("opacity", 0.2),
                caption([x, y], "empty stratum"),
            ]);
        }
        elements
    }
}

fn ends(scale: Scale) -> [String; 2] {
    scale.bounds().map(|bound| match bound {
        f64::NEG_INFINITY => "-∞".to_owned(),
        f64::INFINITY => "∞".to_owned(),
        _ => shortened(&scale.text(significant(bound, 5)), 10),
    })
}

fn marker(&Point { kind, at: [x, y], from }: &Point, radius: f64) -> Element {
    let path = |d: String| element("path").set("d", d);
    let [x, y, r, wide] = [x, y, radius, 1.35 * radius].map(short);
    match kind {
        Kind::Old => circle([x, y], r, INK),
        Kind::New => path(format!("M{x} {y}m0-{wide}l{wide} {wide}-{wide} {wide}-{wide}-{wide}z"))
            .set("fill", BLUE),
        Kind::Clashing => {
            circle([x, y], r, "#fff").set("stroke", RED).set("stroke-width", short(0.5 * r))
        }
        Kind::Dropped => path(format!("M{x} {y}m-{r}-{r}l{0} {0}m0-{0}l-{0} {0}", 2.0 * r))
            .set("stroke", RED)
            .set("stroke-width", short(0.4 * r)),
        Kind::Moved => element("g")
            .set("stroke", MUTED)
            .set("stroke-width", 0.8)
            .child(line(from, [x, y]))
            .child(circle(from, 0.5 * r, "#fff"))
            .child(rect([x - 0.9 * r, y - 0.9 * r], [1.8 * r, 1.8 * r], ORANGE)),
    }
}

//! Draws a study's answers: each estimate at each stage, and each result against the factors.

use super::axis::{Axis, place};
use super::lettering::fitted;
use super::marks::color;
use super::panel::frame;
use super::{LEFT, MOST_FACTORS, RIGHT};
use crate::common::svg::{BLUE, Element, INK, MUTED, circle, element, label, line, page};
use crate::designs::latin::Domain;
use crate::designs::study::notes::strata::extent;
use crate::designs::study::runs::Runs;
use crate::designs::study::{Answers, Columns, Estimated, ResultAnswer, Study};

/// The side of each panel, the gap between two, and how many stand in a row.
const SIDE: f64 = 170.0;
const GAP: f64 = 18.0;
const PER_ROW: usize = 4;

/// The heights of a heading above a row of panels, and of the caption above one panel.
const HEADING: f64 = 34.0;
const CAPTION: f64 = 18.0;

/// The most runs that one panel shows.
const MAX_POINTS: usize = 1500;

#[doc(hidden)]
impl<C: Columns> Study<C> {
    /// Plots `answers` as the text of an SVG file. Each result is drawn against `factors` or, if
    /// none are given, against those that matter most.
    pub fn plot_answers(&self, answers: &Answers, factors: &[usize]) -> String {
        let mut sheet = Canvas { parts: Vec::new(), width: 0.0, bottom: 8.0 };
        self.with_runs(|runs| {
            for result in &answers.results {
                sheet.add_section(
                    &result.headline(),
                    by_stage(&result.stages, "mean"),
                    against_factors(&runs, result, factors),
                );
            }
        });
        for chance in &answers.chances {
            sheet.add_section(&chance.headline(), by_stage(&chance.stages, "chance"), None);
        }
        let svg = page(sheet.width + RIGHT, sheet.bottom, "The estimates of a study");
        format!("{}\n", svg.children(sheet.parts))
    }
}

/// Panels that share their vertical axis.
struct Panels {
    up: Axis,
    /// The caption, the horizontal axis and the contents of each.
    panels: Vec<(String, Axis, Element)>,
}

/// A picture that grows downwards.
struct Canvas {
    parts: Vec<Element>,
    width: f64,
    bottom: f64,
}

impl Canvas {
    /// Adds a heading, and under it the estimate by stage, with any further panels to its right.
    fn add_section(&mut self, heading: &str, stages: Panels, factors: Option<Panels>) {
        const SIZE: f64 = 14.0;
        let heading = fitted(heading, SIZE, 1000.0);
        let text = label([LEFT, self.bottom + HEADING / 2.0], SIZE, INK, &heading);
        self.parts.push(text.set("text-anchor", "start").set("font-weight", 600));
        self.width = self.width.max(LEFT + 1.1 * super::lettering::width(&heading, SIZE));

        let top = self.bottom + HEADING;
        let right = self.add_panels(stages, [LEFT, top]);
        if let Some(factors) = factors {
            self.add_panels(factors, [right + 2.0 * GAP, top]);
        }
    }

    /// Lays out panels in rows from `corner`, and returns where the rows end on the right.
    fn add_panels(&mut self, Panels { up, panels }: Panels, corner: [f64; 2]) -> f64 {
        let beside = up.depth_beside();
        let below = panels.iter().map(|(_, across, _)| across.depth_below()).fold(0.0, f64::max);
        let mut right = 0.0_f64;
        for (index, (caption, across, contents)) in panels.into_iter().enumerate() {
            let x = corner[0] + beside + (index % PER_ROW) as f64 * (SIDE + GAP);
            let y = corner[1] + CAPTION + (index / PER_ROW) as f64 * (CAPTION + SIDE + below + GAP);
            let panel = element("g")
                .child(label([0.0, -9.0], 11.0, MUTED, caption).set("text-anchor", "start"))
                .child(frame([&across, &up]))
                .child(contents)
                .child(across.below(below).moved_to([0.0, SIDE]))
                .children((index % PER_ROW == 0).then(|| up.beside(beside)));
            self.parts.push(panel.moved_to([x, y]));
            right = right.max(x + SIDE);
            self.bottom = self.bottom.max(y + SIDE + below + GAP);
        }
        self.width = self.width.max(right);
        right
    }
}

/// A range that holds `values`, with a little room at each end.
fn range_of(values: impl Iterator<Item = f64>) -> Domain {
    let [low, high] = extent(values);
    let room = if high > low { (high - low) / 50.0 } else { (low.abs() / 10.0).max(0.1) };
    Domain::linear(low - room, high + room).unwrap_or(Domain::UNIT)
}

fn spot([x, y]: [f64; 2]) -> [f64; 2] {
    [place(x, SIDE), SIDE - place(y, SIDE)]
}

/// The estimate and its interval at each stage, against the number of runs.
fn by_stage(stages: &[Estimated], what: &str) -> Panels {
    let heights =
        range_of(stages.iter().flat_map(|each| [Some(each.mean), each.low, each.high]).flatten());
    let most = stages.iter().map(|each| each.runs).max().unwrap_or(1);
    let runs = Domain::linear(0.0, 1.08 * most as f64).unwrap_or(Domain::UNIT);
    let mut marks = Vec::new();
    for each in stages {
        let at = |height: f64| {
            spot([runs.scale().share(each.runs as f64), heights.scale().share(height)])
        };
        let bar = each.low.zip(each.high).map(|(low, high)| line(at(low), at(high)));
        marks.extend(bar.map(|bar| bar.set("stroke", BLUE).set("stroke-width", 2)));
        marks.push(circle(at(each.mean), 3.5, BLUE));
    }
    let caption = if stages.iter().any(|each| each.low.is_some()) {
        "with its 95% interval"
    } else {
        "with no interval"
    };
    let panel =
        (caption.to_owned(), Axis::of(runs.scale(), "runs", SIDE), element("g").children(marks));
    Panels { up: Axis::of(heights.scale(), what, SIDE), panels: vec![panel] }
}

/// A scatter plot of `result` against each of the `chosen` factors, or against those that matter
/// most.
fn against_factors(runs: &Runs, result: &ResultAnswer, chosen: &[usize]) -> Option<Panels> {
    let design = runs.design.plain();
    let share = |factor: usize| result.total_shares.as_ref().map(|shares| shares[factor]);
    let mut factors = chosen.to_vec();
    if factors.is_empty() {
        factors.extend(
            (0..design.factors.len()).filter(|&factor| !design.scale(factor).is_constant()),
        );
        factors.sort_by(|&a, &b| share(b).unwrap_or(0.0).total_cmp(&share(a).unwrap_or(0.0)));
        factors.truncate(MOST_FACTORS);
    }

    let heights = range_of(result.points.iter().map(|&(_, value)| value));
    let points = result.points.iter().step_by(result.points.len().div_ceil(MAX_POINTS).max(1));
    let radius = (22.0 / (points.len() as f64).sqrt()).clamp(1.2, 3.5);
    let panel = |&factor: &usize| {
        let shares = design.shares(factor);
        let shown = points.clone().filter(|&&(run, _)| design.is_allowed(run, factor));
        let marks = shown.map(|&(run, value)| {
            circle(spot([shares[run], heights.scale().share(value)]), radius, color(0))
        });
        let alone = result
            .shares
            .as_ref()
            .map(|shares| format!("{:.0}% of the variance", 100.0 * shares[factor]));
        let across = Axis::of(design.scale(factor), &runs.space.names()[factor], SIDE);
        (alone.unwrap_or_default(), across, element("g").set("fill-opacity", 0.75).children(marks))
    };
    let panels: Vec<_> = factors.iter().map(panel).collect();
    (!panels.is_empty())
        .then(|| Panels { up: Axis::of(heights.scale(), &result.name, SIDE), panels })
}

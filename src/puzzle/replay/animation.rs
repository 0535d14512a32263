//! Draws a plan's moves as an animated SVG picture, which plays in a loop with no script.

use std::fmt::Display;
use std::iter;

use super::recording::{Mark, ROOK_OUTLINE, Replay};
use crate::common::svg::{
    BLUE, Element, INK, MUTED, ORANGE, PAPER, RED, circle, element, label, line, picture, rect,
    short,
};
use crate::common::wording::counted;
use crate::{Axis, Cell, Size, Verdict};

const MARGIN: f64 = 40.0;
const MIN_WIDTH: f64 = 400.0;
const CAPTION_HEIGHT: f64 = 32.0;

const SECONDS_BEFORE: f64 = 1.2;
const SECONDS_AFTER: f64 = 3.0;
const MAX_SECONDS_MOVING: f64 = 40.0;

pub(crate) fn draw(replay: &Replay, title: &str) -> String {
    let size = replay.board.size();
    let square = (600.0 / f64::from(size.rows.max(size.cols))).min(44.0).floor();
    let [height, width] = [size.rows, size.cols].map(|lines| f64::from(lines) * square);
    let card_width = MIN_WIDTH.max(width + 2.0 * MARGIN);
    let corner = [(card_width - width) / 2.0, MARGIN];
    let scene = Scene { replay, clock: Clock::new(replay), square, corner };

    let verdict = replay.verdict.display(replay.base);
    let card_height = height + 2.0 * MARGIN + CAPTION_HEIGHT;
    let svg = picture(card_width, card_height, format!("{title}: {verdict}"))
        .child(rect(scene.corner, [width, height], "#efe9da"))
        .child(scene.dark_squares())
        .children(Axis::BOTH.into_iter().flat_map(|axis| scene.margins(axis)))
        .children((0..replay.board.rooks().len()).map(|rook| scene.rook(rook)))
        .children(replay.illegal_mark().map(|mark| scene.mark(mark)))
        .children(scene.captions([card_width / 2.0, height + 2.0 * MARGIN + 8.0]));
    format!("{svg}\n")
}

/// The timing of the looping animation: its length in seconds, and when each straight move of a
/// rook starts and ends, as fractions of that length.
struct Clock {
    seconds: f64,
    slides: Vec<[f64; 2]>,
}

impl Clock {
    fn new(replay: &Replay) -> Self {
        let lengths = replay.slides.iter().map(|slide| {
            slide.from.row.abs_diff(slide.to.row) + slide.from.col.abs_diff(slide.to.col)
        });
        let unhurried = lengths.map(|length| 0.3 + 0.3 * f64::from(length).sqrt());
        let total: f64 = unhurried.clone().sum();
        let haste = (total / MAX_SECONDS_MOVING).max(1.0);
        let seconds = SECONDS_BEFORE + total / haste + SECONDS_AFTER;
        let slides = unhurried.scan(SECONDS_BEFORE / seconds, |now, duration| {
            let start = *now;
            let share = duration / haste / seconds;
            *now += share;
            Some([start, start + 0.8 * share])
        });
        Self { seconds, slides: slides.collect() }
    }

    fn finish(&self) -> f64 {
        self.slides.last().map_or(0.0, |&[_, end]| end)
    }

    fn animate(
        &self,
        tag: &'static str,
        attribute: &str,
        frames: &[(f64, impl Display)],
    ) -> Element {
        let times: Vec<String> = frames.iter().map(|(time, _)| format!("{time:.5}")).collect();
        let values: Vec<String> = frames.iter().map(|(_, value)| value.to_string()).collect();
        element(tag)
            .set("attributeName", attribute)
            .set("values", values.join(";"))
            .set("keyTimes", times.join(";"))
            .set("dur", format_args!("{:.2}s", self.seconds))
            .set("repeatCount", "indefinite")
    }

    /// Animates SVG elements so that each is visible from its start time until the next element's.
    /// A viewer that does not animate shows only the element that starts at time 0.
    fn in_turn(&self, turns: Vec<(f64, Element)>) -> Vec<Element> {
        let ends: Vec<f64> = turns.iter().skip(1).map(|&(start, _)| start).chain([1.0]).collect();
        let during = |((start, shown), end): ((f64, Element), f64)| {
            let frames = [(0.0, "hidden"), (start, "visible"), (end, "hidden")];
            let frames = &frames[usize::from(start <= 0.0)..frames.len() - usize::from(end >= 1.0)];
            let animation = (frames.len() > 1)
                .then(|| self.animate("animate", "visibility", frames).set("calcMode", "discrete"));
            shown.set("visibility", frames[0].1).children(animation)
        };
        turns.into_iter().zip(ends).map(during).collect()
    }
}

struct Scene<'a> {
    replay: &'a Replay<'a>,
    clock: Clock,
    /// The width and height of one square of the board, in SVG units.
    square: f64,
    /// The x and y of the board's top left corner within the SVG picture.
    corner: [f64; 2],
}

impl Scene<'_> {
    fn centre(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        [self.corner[0] + (col + 0.5) * self.square, self.corner[1] + (row + 0.5) * self.square]
    }

    /// Draws the dark squares as stripes over every other row and every other column. Where two
    /// stripes cross, the even-odd fill rule leaves the square light.
    fn dark_squares(&self) -> Element {
        let Size { rows, cols } = self.replay.board.size();
        let [x, y] = self.corner;
        let across = (1..rows).step_by(2).map(|row| format!("M0 {row}h{cols}v1H0z"));
        let down = (1..cols).step_by(2).map(|col| format!("M{col} 0v{rows}h1V0z"));
        element("path")
            .set("d", across.chain(down).collect::<String>())
            .set("transform", format!("translate({x} {y}) scale({})", self.square))
            .set("fill", if self.square < 20.0 { "#d3d5c8" } else { "#a9b8ae" })
            .set("fill-rule", "evenodd")
    }

    /// Draws the labels beside each row (or column) of the board: its number at one end, and at the
    /// other its count of rooks, which changes as they move.
    fn margins(&self, axis: Axis) -> Vec<Element> {
        let size = self.replay.board.size();
        let radius = (0.45 * self.square).min(11.0);
        let gap = (radius + 6.0) / self.square;
        let mut elements = Vec::new();
        for line in 0..size.lines(axis) {
            let across = if axis == Axis::Row { size.cols } else { size.rows };
            let [before, after] = [-0.5 - gap, f64::from(across) - 0.5 + gap].map(|at| {
                self.centre(if axis == Axis::Row { [line.into(), at] } else { [at, line.into()] })
            });
            elements.push(label(before, 1.1 * radius, MUTED, self.replay.base.line(line)));

            let on_line = |cell: Cell| usize::from(cell.line(axis) == line);
            let mut count: usize = self.replay.board.rooks().iter().copied().map(on_line).sum();
            let mut turns = vec![(0.0, badge(after, radius, count))];
            for (slide, &[start, end]) in iter::zip(&self.replay.slides, &self.clock.slides) {
                let leaves = on_line(slide.from);
                let enters = on_line(slide.to);
                if leaves != enters {
                    count = count + enters - leaves;
                    turns.push((if enters > 0 { end } else { start }, badge(after, radius, count)));
                }
            }
            elements.extend(self.clock.in_turn(turns));
        }
        elements
    }

    fn rook(&self, rook: usize) -> Element {
        let offset = |cell: Cell| {
            let [x, y] = self.centre([cell.row, cell.col].map(|line| f64::from(line) - 0.5));
            format!("{} {}", short(x), short(y))
        };
        let mut at = self.replay.board.rooks()[rook];
        let piece = element("g").set("transform", format_args!("translate({})", offset(at)));
        let mut frames = vec![(0.0, offset(at))];
        for (slide, &[start, end]) in iter::zip(&self.replay.slides, &self.clock.slides) {
            if slide.rook == rook {
                frames.extend([(start, offset(slide.from)), (end, offset(slide.to))]);
                at = slide.to;
            }
        }
        frames.push((1.0, offset(at)));
        let outline = element("path")
            .set("d", ROOK_OUTLINE)
            .set("transform", format_args!("scale({})", self.square / 100.0))
            .set("fill", INK)
            .set("stroke", PAPER)
            .set("stroke-width", 2)
            .set("stroke-linejoin", "round");
        let centre = [0.5 * self.square, 0.55 * self.square];
        let number = label(centre, 0.24 * self.square, PAPER, self.replay.base.rook(rook));
        let way =
            self.clock.animate("animateTransform", "transform", &frames).set("type", "translate");
        let piece = piece.child(outline).children((self.square >= 36.0).then_some(number));
        piece.children((frames.len() > 2).then_some(way))
    }

    fn mark(&self, Mark { from, at }: Mark) -> Element {
        let [x, y] = self.centre(at);
        let arm = (0.25 * self.square).max(5.0);
        let mark = element("g")
            .set("stroke", RED)
            .set("stroke-width", 3)
            .set("stroke-linecap", "round")
            .child(circle(self.centre(from), 0.55 * self.square, "none"))
            .child(line(self.centre(from), [x, y]).set("stroke-dasharray", "1 6"))
            .child(circle([x, y], 1.2 * arm, PAPER))
            .children([0.5, -0.5].map(|tilt| {
                line([x - 0.5 * arm, y - tilt * arm], [x + 0.5 * arm, y + tilt * arm])
            }));
        element("g").children(self.clock.in_turn(vec![(self.clock.finish(), mark)]))
    }

    fn captions(&self, [x, y]: [f64; 2]) -> Vec<Element> {
        let Replay { board, slides, verdict, is_ours, .. } = self.replay;
        let minimum = board.min_moves();
        let made = slides
            .iter()
            .scan(0, |made, slide| Some(std::mem::replace(made, *made + slide.moves())));
        let starts = iter::once(0.0).chain(self.clock.slides.iter().map(|&[_, end]| end));
        let words = |made| format!("{}, of a minimum of {minimum}", counted(made, "move"));
        let progress = made.map(|made| label([x, y], 15.0, INK, words(made)));
        let mut turns: Vec<_> = starts.zip(progress).collect();

        let ending = if let Verdict::Minimal { moves } = *verdict {
            let text = format!("Peaceful in {}, the fewest possible", counted(moves, "move"));
            label([x, y], 15.0, INK, text).set("font-weight", 600)
        } else if *is_ours {
            label([x, y], 15.0, INK, format_args!("{} from peaceful", counted(minimum, "move")))
        } else {
            let [kind, reason] = self.replay.ending();
            element("g")
                .child(label([x, y - 8.0], 11.0, RED, kind).set("font-weight", 600))
                .child(label([x, y + 9.0], 11.0, INK, reason))
        };
        turns.push((self.clock.finish(), ending));
        self.clock.in_turn(turns)
    }
}

/// Draws the number of rooks in a row or column. It is on a filled disc if there are several and in
/// a ring if there are none, so colour is not the only sign.
fn badge(centre: [f64; 2], radius: f64, count: usize) -> Element {
    let (disc, ink) = match count {
        0 => (Some(circle(centre, radius - 0.5, "none").set("stroke", BLUE)), BLUE),
        1 => (None, MUTED),
        _ => (Some(circle(centre, radius, ORANGE)), INK),
    };
    element("g")
        .children(disc)
        .child(label(centre, 1.2 * radius, ink, count).set("font-weight", 600))
}

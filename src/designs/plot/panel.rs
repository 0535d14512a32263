//! One panel of the scatter plot matrix: a scatter plot of the runs in two factors.

use super::axis::{Axis, place};
use super::grid::Pair;
use super::marks::{self, GAP_COLOR, Mark};
use super::piles::{Pile, Piles};
use super::runs::{Column, Shown};
use super::shade::Shade;
use crate::common::svg::{Element, MUTED, element, label, line, rect, short};

pub(super) fn draw(runs: &Shown, pair: &Pair, axes: [&Axis; 2], shade: Option<&Shade>) -> Element {
    let size = axes.map(|axis| axis.side);
    let points = runs.marks.len().div_ceil(runs.stride);
    let panel = Panel {
        runs,
        columns: pair.at.map(|at| runs.columns.get(at)),
        piles: pair.piles.as_ref().filter(|piles| piles.fit(size)),
        size,
        points,
        radius: (0.16 * size[0].min(size[1]) / (points as f64).sqrt()).clamp(1.3, 4.5),
    };
    let too_close_to_count = pair.piles.as_ref().filter(|_| panel.piles.is_none());
    let caption = |piles: &Piles| {
        let text = format!("up to {} runs coincide", piles.most);
        label([size[0], -6.0], 9.0, MUTED, text).set("text-anchor", "end")
    };
    element("g")
        .children(gaps(panel.columns, size))
        .children(shade.map(|shade| shade.draw(size)))
        .child(frame(axes))
        .children(panel.moves())
        .children(panel.lone_marks())
        .children(panel.marks())
        .children(panel.rings())
        .children(panel.counts())
        .children(too_close_to_count.map(caption))
}

struct Panel<'a> {
    runs: &'a Shown<'a>,
    /// The factors on the scatter plot's horizontal and vertical axes. `None` stands for the runs'
    /// order in the table.
    columns: [Option<&'a Column>; 2],
    /// The counts of runs that coincide at each point, if the scatter plot has room to show them.
    /// The counts are drawn in place of those runs' symbols.
    piles: Option<&'a Piles>,
    size: [f64; 2],
    /// How many runs the scatter plot draws, after it skips some to avoid crowding.
    points: usize,
    radius: f64,
}

impl Panel<'_> {
    fn shares(&self, run: usize, when: fn(&Column) -> &[f64]) -> [f64; 2] {
        self.columns.map(|column| match column {
            Some(column) => *when(column).get(run).unwrap_or(&column.shares[run]),
            None => (run as f64 + 0.5) / self.runs.marks.len() as f64,
        })
    }

    fn now(&self, run: usize) -> [f64; 2] {
        self.shares(run, |column| &column.shares)
    }

    fn spot(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.size;
        [place(x, width), height - place(y, height)]
    }

    fn is_shown(&self, run: usize) -> bool {
        self.now(run).iter().all(|share| share.is_finite())
    }

    fn thinned(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.runs.marks.len()).step_by(self.runs.stride).filter(|&run| self.is_shown(run))
    }

    fn mark(&self, mark: Mark, run: usize) -> Element {
        let shares = self.now(run);
        match self.piles.filter(|piles| piles.runs_at(shares) > 1) {
            Some(piles) => mark.draw_behind_pile(self.spot(shares), marks::pile_radius(piles.most)),
            None => mark.draw(self.spot(shares), self.radius),
        }
    }

    fn moves(&self) -> impl Iterator<Item = Element> {
        let ends = |run| [self.shares(run, |column| &column.before), self.now(run)];
        let moves = self.thinned().map(move |run| ends(run).map(|shares| self.spot(shares)));
        let moves = moves.filter(|[from, to]| from.map(f64::to_bits) != to.map(f64::to_bits));
        moves.flat_map(|[from, to]| {
            [line(from, to).set("stroke", MUTED), Mark::Origin.draw(from, self.radius)]
        })
    }

    /// Draws the symbols of the runs that the scatter plot's counts of coinciding runs do not
    /// cover. Failed runs come last, so they are drawn on top.
    fn marks(&self) -> impl Iterator<Item = Element> {
        let marks = &self.runs.marks;
        let others = self.thinned().rev().filter(|&run| match marks[run] {
            Mark::Series(_) => self.piles.is_none(),
            mark => mark != Mark::Failed,
        });
        let failed = (0..marks.len()).filter(|&run| marks[run] == Mark::Failed).take(self.points);
        let failed = failed.filter(|&run| self.is_shown(run));
        others.chain(failed).map(|run| self.mark(marks[run], run))
    }

    /// Draws a ring around each run that shares a stratum with another. A crowded plot skips some
    /// runs' symbols, but a skipped run can still get its ring. Rings are skipped only if the rings
    /// themselves are too many.
    fn rings(&self) -> impl Iterator<Item = Element> {
        let clashes = |&run: &usize| {
            self.columns.iter().flatten().any(|column| column.clashes.get(run) == Some(&true))
                && self.is_shown(run)
        };
        let clashing: Vec<usize> = (0..self.runs.marks.len()).filter(clashes).collect();
        let stride = clashing.len().div_ceil(self.points.max(1)).max(1);
        clashing.into_iter().step_by(stride).map(|run| self.mark(Mark::Clash, run))
    }

    /// In a scatter plot that shows coinciding runs as counts, draws the ordinary symbol at each
    /// point that has just one run.
    fn lone_marks(&self) -> impl Iterator<Item = Element> {
        let lone = self.each_pile().filter(|(_, pile)| pile.iter().sum::<usize>() == 1);
        lone.filter_map(|(spot, pile)| {
            let series = pile.iter().position(|&runs| runs > 0)?;
            Some(Mark::Series(series).draw(spot, self.radius))
        })
    }

    fn counts(&self) -> impl Iterator<Item = Element> {
        let radius = marks::pile_radius(self.piles.map_or(1, |piles| piles.most));
        let several = self.each_pile().filter(|(_, pile)| pile.iter().sum::<usize>() > 1);
        several.map(move |(spot, pile)| marks::pile(spot, radius, pile))
    }

    fn each_pile(&self) -> impl Iterator<Item = ([f64; 2], &Pile)> {
        let piles = self.piles.into_iter().flat_map(Piles::each);
        piles.map(|(shares, pile)| (self.spot(shares), pile))
    }
}

fn gaps(columns: [Option<&Column>; 2], size: [f64; 2]) -> impl Iterator<Item = Element> {
    let [across, up] = [0, 1].map(|axis| {
        let gaps = columns[axis].into_iter().flat_map(|column| &column.gaps);
        gaps.map(move |gap| [gap.start, gap.end].map(|share| place(share, size[axis])))
    });
    let [width, height] = size;
    let band = |corner, size| rect(corner, size, GAP_COLOR);
    let across = across.map(move |[start, end]| band([start, 0.0], [end - start, height]));
    across.chain(up.map(move |[start, end]| band([0.0, height - end], [width, end - start])))
}

/// Draws the frame of a scatter plot, with the tick marks of both axes.
pub(super) fn frame([across, up]: [&Axis; 2]) -> Element {
    let (width, height) = (across.side, up.side);
    let across = across.places().map(|x| format!("M{} {height}v4", short(x)));
    let up = up.places().map(|y| format!("M0 {}h-4", short(height - y)));
    let outline = format!("M0 0H{width}V{height}H0z{}", across.chain(up).collect::<String>());
    element("path").set("d", outline).set("fill", "none").set("stroke", MUTED)
}

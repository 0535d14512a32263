//! The runs in two factors.

use super::axis::{Axis, place};
use super::marks::{GAP_COLOR, Mark};
use super::runs::{Column, Shown};
use crate::render::svg::{Element, MUTED, element, line, rect, short};

/// `columns` may name one that `runs` lacks, which stands for the order of the runs.
pub(super) fn draw(runs: &Shown, columns: [usize; 2], axes: [&Axis; 2], side: f64) -> Element {
    let (columns, count) = (columns.map(|at| runs.columns.get(at)), runs.marks.len());
    let spot = |run: usize, shares: fn(&Column) -> &[f64]| {
        let [x, y] = columns.map(|column| match column {
            Some(column) => *shares(column).get(run).unwrap_or(&column.shares[run]),
            None => (run as f64 + 0.5) / count as f64,
        });
        [place(x, side), side - place(y, side)]
    };
    let now = |run| spot(run, |column| &column.shares);
    let drawn = (0..count).step_by(runs.stride);
    let is_shown = |&run: &usize| now(run).iter().all(|at| at.is_finite());
    let radius = (0.16 * side / (drawn.len() as f64).sqrt()).clamp(1.3, 4.5);

    let moves =
        drawn.clone().filter(is_shown).map(|run| [spot(run, |column| &column.before), now(run)]);
    let moves = moves.filter(|[from, to]| from.map(f64::to_bits) != to.map(f64::to_bits));
    let moves = moves.flat_map(|[from, to]| {
        [line(from, to).set("stroke", MUTED), Mark::Origin.draw(from, radius)]
    });
    let clashes =
        |&run: &usize| columns.iter().flatten().any(|at| at.clashes.get(run) == Some(&true));
    let clashing: Vec<usize> = (0..count).filter(clashes).filter(is_shown).collect();
    let has_failed = |&run: &usize| runs.marks[run] == Mark::Failed;
    let failed = (0..count).filter(has_failed).take(drawn.len());
    let marked = drawn.clone().rev().filter(|run| !has_failed(run)).chain(failed).filter(is_shown);
    // A few clashes among many runs must not be thinned away.
    let rings = clashing.iter().step_by(clashing.len().div_ceil(drawn.len().max(1)).max(1));
    element("g")
        .children(gaps(columns, side))
        .child(frame(axes, side))
        .children(moves)
        .children(marked.map(|run| runs.marks[run].draw(now(run), radius)))
        .children(rings.map(|&run| Mark::Clash.draw(now(run), radius)))
}

fn gaps(columns: [Option<&Column>; 2], side: f64) -> impl Iterator<Item = Element> {
    let [across, up] = columns.map(|column| {
        let gaps = column.into_iter().flat_map(|column| &column.gaps);
        gaps.map(move |gap| [gap.start, gap.end].map(|share| place(share, side)))
    });
    let band = |corner, size| rect(corner, size, GAP_COLOR);
    let across = across.map(move |[start, end]| band([start, 0.0], [end - start, side]));
    across.chain(up.map(move |[start, end]| band([0.0, side - end], [side, end - start])))
}

/// A box with the ticks of both axes.
fn frame([across, up]: [&Axis; 2], side: f64) -> Element {
    let across = across.places(side).map(|x| format!("M{} {side}v4", short(x)));
    let up = up.places(side).map(|y| format!("M0 {}h-4", short(side - y)));
    let outline = format!("M0 0H{side}V{side}H0z{}", across.chain(up).collect::<String>());
    element("path").set("d", outline).set("fill", "none").set("stroke", MUTED)
}

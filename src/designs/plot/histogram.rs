//! Draws a factor's histogram, which shows how many runs each part of a factor's range holds. In a
//! Latin design the bars are level.

use super::axis::place;
use super::marks::{Mark, SERIES, color};
use super::runs::{Column, Shown, position};
use crate::common::svg::{Element, MUTED, element, label, line, rect};
use crate::common::wording::counted;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::space::warp::Warp;

/// A discrete factor with no more values than this gets a histogram bar for each value, as
/// categories do.
const MAX_VALUE_BARS: u64 = 24;

pub(super) fn draw(runs: &Shown, column: usize, scale: Scale, side: f64) -> Element {
    let Column { shares, uncounted, warp, .. } = &runs.columns[column];
    let sizes: Vec<usize> = runs.sizes.iter().map(|size| size.saturating_sub(*uncounted)).collect();
    let borders = borders(scale, warp.as_ref(), &sizes);
    let mut bars = vec![[0_usize; SERIES]; borders.len() - 1];
    for (&share, mark) in shares.iter().zip(&runs.marks).skip(*uncounted) {
        if let Mark::Series(series) = *mark {
            let inner = &borders[1..borders.len() - 1];
            bars[inner.partition_point(|&border| border <= share)][series] += 1;
        }
    }
    let most = bars.iter().map(|bar| bar.iter().sum()).max().unwrap_or(0_usize);
    let height = 0.55 * side;
    let mut boxes = Vec::new();
    for (bar, ends) in bars.iter().zip(borders.windows(2)) {
        let [left, right] = [ends[0], ends[1]].map(|at| place(at, side));
        let mut top = side;
        let margin = (0.08 * (right - left)).min(4.0);
        for (series, &count) in bar.iter().enumerate().filter(|(_, count)| **count > 0) {
            let size = [right - left - 2.0 * margin, height * count as f64 / most as f64];
            top -= size[1];
            boxes.push(rect([left + margin, top], size, color(series)));
        }
    }
    let level = side - height;
    let caption = label([0.0, level - 9.0], 11.0, MUTED, counted(most, "run"));
    element("g")
        .child(element("g").set("opacity", 0.7).children(boxes))
        .child(
            line([0.0, level], [side, level]).set("stroke", MUTED).set("stroke-dasharray", "2 3"),
        )
        .child(line([0.0, side], [side, side]).set("stroke", MUTED))
        .child(caption.set("text-anchor", "start"))
}

/// The borders of the bars of a factor's histogram, as positions from 0 to 1 along the axis.
/// Categories, and discrete factors with few values, get a bar for each value. Any other factor
/// gets about ten equally likely bars.
///
/// `sizes` has the design's number of runs after each stage. The number of equal bars should divide
/// those numbers, so that no bar splits a stratum. The last stage matters most, then the one before
/// it, and so on. For example, sizes of 12 and 24 get 12 bars.
fn borders(scale: Scale, warp: Option<&Warp>, sizes: &[usize]) -> Vec<f64> {
    if let Some(levels) = scale.levels()
        && (levels.count() <= MAX_VALUE_BARS || levels.labels().is_some())
    {
        return (0..=levels.count()).map(|level| levels.cut(level)).collect();
    }
    let merit = |&bars: &usize| {
        let whole = sizes.iter().rev().take_while(|&size| size % bars == 0).count();
        (whole, 20 - bars.abs_diff(10))
    };
    let most = sizes.last().map_or(1, |&size| size.clamp(1, 19));
    let bars = (most.min(5)..=most).max_by_key(merit).unwrap_or(1);
    (0..=bars).map(|border| position(warp, border as f64 / bars as f64)).collect()
}

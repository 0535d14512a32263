//! Draws the two tables in a design's plot: its quality measures, and the correlations of the
//! plotted factors.

use super::lettering::fitted;
use crate::common::svg::{Element, INK, MUTED, element, label, line};
use crate::common::wording::{number, significant};
use crate::designs::latin::{Design, Quality};

const LINE: f64 = 17.0;
const SIZE: f64 = 11.0;

/// Column widths for the tables in a plot: that of the first column, which holds names, that of
/// each column of measures, and that of each column of correlations.
const NAMES: f64 = 104.0;
const MEASURE: f64 = 72.0;
const CORRELATION: f64 = 48.0;

/// The table of correlations in a plot shows a correlation in bold if its absolute value is at
/// least this.
const NOTABLE: f64 = 0.3;

/// Draws the table of a design's quality measures above the table of its factors' correlations,
/// with the top right corner at the origin.
pub(super) fn draw(design: &Design, names: &[String], factors: &[usize]) -> Element {
    // These measures compare a design with the whole space, which a region does not fill.
    let measures = if design.region.is_none() { measures(design) } else { Vec::new() };
    let correlations = correlations(design, names, factors);
    let below = LINE * (measures.len() + 1) as f64;
    element("g")
        .set("text-anchor", "end")
        .child(table(&measures, MEASURE))
        .child(table(&correlations, CORRELATION).moved_to([0.0, below]))
}

/// The text of a table's cell, and whether the text is set in bold.
type Cell = (String, bool);

fn plain<const N: usize>(texts: [&str; N]) -> Vec<Cell> {
    texts.map(|text| (text.to_owned(), false)).into()
}

fn measures(design: &Design) -> Vec<Vec<Cell>> {
    // MaxPro is left out. Unless a design was made for it, one close pair of values decides it,
    // and a picture has no room to say so.
    let of = |quality: Quality| [quality.wraparound, quality.discrepancy, quality.least_distance];
    let figure = |value: Option<f64>| {
        value.map(|value| number(significant(value, 3)).to_string()).unwrap_or_default()
    };
    let both = of(design.quality()).into_iter().zip(of(design.random_quality()));
    let named = ["wrap-around", "discrepancy", "least distance"].into_iter().zip(both);
    let rows = named.filter(|(_, (measured, _))| measured.is_some());
    let rows =
        rows.map(|(name, (measured, random))| plain([name, &figure(measured), &figure(random)]));
    [plain(["spread", "design", "random"])].into_iter().chain(rows).collect()
}

/// The rows of the lower triangle of the correlation matrix, for the shown factors whose values
/// have an order.
fn correlations(design: &Design, names: &[String], factors: &[usize]) -> Vec<Vec<Cell>> {
    let all = design.correlations();
    let of = |a: usize, b: usize| all.iter().find(|(pair, _)| *pair == [a.min(b), a.max(b)]);
    let ordered: Vec<usize> =
        factors.iter().copied().filter(|&a| factors.iter().any(|&b| of(a, b).is_some())).collect();
    let name = |&factor: &usize, room| (fitted(&names[factor], SIZE, room), false);
    let mut header = plain(["rank correlation"]);
    header.extend(
        ordered.iter().take(ordered.len().saturating_sub(1)).map(|at| name(at, CORRELATION - 2.0)),
    );
    let row = |at: usize| {
        let values = ordered[..at].iter().filter_map(|&other| of(ordered[at], other));
        let cell = |&(_, value): &(_, f64)| {
            let text = format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0);
            (text.replace('-', "−"), value.abs() >= NOTABLE)
        };
        [name(&ordered[at], NAMES)].into_iter().chain(values.map(cell)).collect()
    };
    [header].into_iter().chain((1..ordered.len()).map(row)).collect()
}

/// Draws a table whose columns of figures are `column` wide. A table that has only a header is
/// drawn as an empty group.
fn table(rows: &[Vec<Cell>], column: f64) -> Element {
    let mut table = element("g");
    let [header, _, ..] = rows else { return table };
    let left = -NAMES - column * (header.len() - 1) as f64;
    for (row, cells) in rows.iter().enumerate() {
        for (at, (text, is_notable)) in cells.iter().enumerate() {
            let x = if at == 0 { left } else { left + NAMES + column * at as f64 };
            let color = if row == 0 { MUTED } else { INK };
            let mut text = label([x, 6.0 + LINE * row as f64], SIZE, color, text);
            if at == 0 {
                text = text.set("text-anchor", "start");
            }
            table = table.child(if *is_notable { text.set("font-weight", 700) } else { text });
        }
    }
    table.child(line([left, 14.5], [0.0, 14.5]).set("stroke", MUTED).set("stroke-width", 0.5))
}

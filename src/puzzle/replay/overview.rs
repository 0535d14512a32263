//! Draws a board that is too large for its cells to be shown. Each rook is a dot, and each row or
//! column that is empty or holds several rooks has a bar in the margin.

use crate::common::svg::{BLUE, Element, INK, MUTED, ORANGE, circle, label, picture, rect};
use crate::common::wording::counted;
use crate::{Axis, Board};

const MARGIN: f64 = 40.0;
const LONGEST_SIDE: f64 = 480.0;
const MIN_WIDTH: f64 = 400.0;

pub(crate) fn draw(board: &Board) -> String {
    let size = board.size();
    let square = LONGEST_SIDE / f64::from(size.rows.max(size.cols));
    let [height, width] = [size.rows, size.cols].map(|lines| f64::from(lines) * square);
    let middle = |line: u32| MARGIN + (f64::from(line) + 0.5) * square;
    let dots = board
        .rooks()
        .iter()
        .map(|rook| circle([middle(rook.col), middle(rook.row)], (0.45 * square).max(1.2), INK));
    let rooks = counted(board.rooks().len(), "rook");
    let moves = counted(board.min_moves(), "move");
    let caption = format!("{rooks} on {size}, {moves} from peaceful");
    let card_width = MIN_WIDTH.max(width + 2.0 * MARGIN);
    let svg = picture(card_width, height + 2.0 * MARGIN + 32.0, &caption)
        .child(rect([MARGIN; 2], [width, height], "#efe9da"))
        .children(margins(board, Axis::Row, square, width))
        .children(margins(board, Axis::Column, square, height))
        .children(dots)
        .child(label([card_width / 2.0, height + 2.0 * MARGIN + 8.0], 15.0, INK, &caption));
    format!("{svg}\n")
}

/// Draws the bars in the margin that show how full the rows (or columns) are, and the numbers of
/// the first and last row. An empty row has a short bar next to the board. The bar of a row with
/// several rooks starts farther out, and is longer the more rooks the row holds.
fn margins(board: &Board, axis: Axis, square: f64, length: f64) -> Vec<Element> {
    let xy =
        |across: f64, along: f64| if axis == Axis::Row { [along, across] } else { [across, along] };
    let start = |line: u32| MARGIN + f64::from(line) * square;
    let lines = board.size().lines(axis);
    let mut counts = vec![0_u32; lines as usize];
    for rook in board.rooks() {
        counts[rook.line(axis) as usize] += 1;
    }
    let tallest = f64::from(counts.iter().copied().fold(4, u32::max));
    let bars = (0..).zip(counts).filter(|&(_, count)| count != 1).map(|(line, count)| {
        let (gap, reach, fill) = if count == 0 {
            (3.0, 4.0, BLUE)
        } else {
            (9.0, 24.0 * f64::from(count) / tallest, ORANGE)
        };
        rect(xy(start(line), MARGIN + length + gap), xy(square, reach.max(2.0)), fill)
    });
    let numbers = [0, lines - 1]
        .map(|line| label(xy(start(line) + square / 2.0, MARGIN - 16.0), 11.0, MUTED, line));
    bars.chain(numbers).collect()
}

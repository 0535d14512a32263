//! Explains to a beginner why a board needs as many moves as it does. The text fits 80 columns.

mod figures;
mod paint;

use crate::common::wording::counted;
use crate::puzzle::counting;
use crate::{Axis, Base, Board, Size};
use figures::Figures;
use paint::{Paint, Style, beside, indented, wrapped};

/// The most rows or columns that a board may have for the tables that explain its solution to fit a
/// terminal of 80 columns. A larger board gets a summary.
const MAX_DRAWN_SIDE: u32 = 15;

const GOAL: &str = "A move takes one rook to a free cell beside, above or below it.";

const SEPARATE: &str = "A move up or down changes no rook's column, and a move left or right \
    changes no row. So solve each on its own.";

const SORT: &str = "Give each rook a target row. The topmost rook gets the first row, the next one \
    the second, and so on. Ties may go either way. Then add up how many rows each rook is from its \
    target, and do the same for the columns. Method 2 shows that no choice of targets is better.";

const SORT_WITH_SPARE_LINES: &str = "Some rows or columns will stay empty, and the cheapest choice \
    of them is used here. Give each rook a target row. The topmost rook gets the first row in use, \
    the next one the second, and so on. Then add up how many rows each rook is from its \
    target, and do the same for the columns.";

const COUNT: &str = "Take the border between two neighbouring rows. Its surplus is the number of \
    rooks above it now, minus the number that must end above it. A surplus of +2 means that two \
    rooks must cross it downwards, and -2 that two must cross it upwards. Columns work the same \
    way, with + to the right.";

const SHORTEST: &str = "No plan is shorter, since all those crossings must happen, and a move \
    crosses only one border.";

const SHORTEST_WITH_SPARE_LINES: &str = "No plan that ends on these lines is shorter, since all \
    those crossings must happen, and a move crosses only one border.";

const APART: &str = "if the vertical moves go first. Rooks in one column keep their order, so \
    none has to pass another, and the one in front leaves first. Then each rook is alone in its \
    row, and slides to its column.";

const COST: &str = "For n rooks, sorting takes O(n log n) time and counting O(n). Counting is \
    possible because there are only n rows and n columns, so each can have a counter. In an \
    interview, give sorting first, and counting when you are asked to do better.";

/// Writes a beginner's explanation of the fewest moves that `board` needs. Numbering starts at
/// `base`, and ANSI colours are used if `color` is set. The text ends with `next`, which tells the
/// reader how to get the moves and an animation of them.
#[must_use]
pub fn explain(board: &Board, base: Base, color: bool, next: &str) -> String {
    let paint = Paint { color };
    let size = board.size();
    let figures = Figures::new(board, base, paint);
    let say = |lead: &str, text: &str| wrapped(&format!("{} {text}", paint.on(Style::Bold, lead)));
    let [rows, cols] = Axis::BOTH.map(|axis| figures.moves(axis));
    let rooks = counted(board.rooks().len(), "rook");
    let total = counted(rows + cols, "move");

    let (sort, shortest, each) = if board.has_spare_lines() {
        (SORT_WITH_SPARE_LINES, SHORTEST_WITH_SPARE_LINES, "no two rooks in a row or a column")
    } else {
        (SORT, SHORTEST, "one rook in each row and each column")
    };
    let [boards, sorted, counts] = if size.rows.max(size.cols) <= MAX_DRAWN_SIDE {
        [
            figures.boards(),
            beside(Axis::BOTH.map(|axis| figures.sorting(axis))),
            beside(Axis::BOTH.map(|axis| figures.counting(axis))),
        ]
    } else {
        summaries(board, &figures)
    };
    let parts = [
        say(
            &format!("The goal is {each}, in the fewest moves."),
            &format!("{GOAL} Here: {rooks} on {size}."),
        ),
        boards,
        say("Rows and columns are two separate problems.", SEPARATE),
        say("Method 1: sort.", sort),
        sorted,
        say("Method 2: count.", COUNT),
        counts,
        say(&format!("Total: {rows} for rows + {cols} for columns = {total}."), shortest),
        say("No two rooks collide", APART),
    ];
    // The paragraph on costs is left out if the board has spare lines, because choosing which lines
    // to use then costs more than either method.
    let cost = (!board.has_spare_lines()).then(|| say("What each method costs.", COST));
    let parts = parts.into_iter().chain(cost).chain([wrapped(next)]);
    parts.map(|part| part + "\n").collect::<Vec<_>>().join("\n")
}

/// Returns three short texts for a board that is too large to draw. The first replaces the drawings
/// of the board. The second and third replace the tables that work out the fewest moves by sorting
/// and by counting.
fn summaries(board: &Board, figures: &Figures) -> [String; 3] {
    let each_axis =
        |line: &dyn Fn(Axis) -> String| Axis::BOTH.map(|axis| indented(&line(axis))).join("\n");
    let counted_moves = |axis| {
        let lines = board.size().lines(axis);
        if board.rooks().len() == lines as usize {
            counting::cost(board.rooks().iter().map(|cell| cell.line(axis)), lines)
        } else {
            figures.moves(axis)
        }
    };
    let limit = format!("Boards up to {} are drawn in full.", Size::square(MAX_DRAWN_SIDE));
    [
        [each_axis(&|axis| figures.crowding(axis)), indented(&limit)].join("\n"),
        each_axis(&|axis| figures.longest_way(axis)),
        each_axis(&|axis| {
            format!(
                "The borders between {axis}s need {}.",
                counted(counted_moves(axis), "crossing")
            )
        }),
    ]
}

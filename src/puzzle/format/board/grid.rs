//! Reads a board that is drawn in characters.

use super::Options;
use super::labels::Labels;
use super::rooks::Rooks;
use super::square::{SEPARATORS, Square, cells, drawn_lines, is_comment, is_gap, squares};
use crate::common::sheet::row_too_long;
use crate::common::text::error::{Place, ReadError, Result};
use crate::common::text::limits::MAX_ROW_BYTES;
use crate::common::text::lines::{comment_text, first_line, line_end_len, trim};
use crate::common::text::quote::quoted;
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::{Cell, Size};

pub(super) fn is_grid(sample: &str) -> bool {
    // A lone lower-case letter such as `r` is more likely a cut-off `rooks = …` than a grid.
    if matches!(trim(sample).as_bytes(), [b'a'..=b'z']) {
        return false;
    }
    let mut lines = drawn_lines(sample);
    // A table may start with a rule such as `#-----`, which looks like a row of a grid. So the
    // first line without a comment mark decides, if there is such a line.
    let unmarked = lines.clone().filter(|line| comment_text(line).is_none());
    let Some(first) = unmarked.clone().chain(lines.clone()).next() else { return false };
    let is_numeric =
        |line: &str| line.split(is_gap).all(|word| word.is_empty() || word.parse::<f64>().is_ok());
    if !is_numeric(first) {
        let is_drawn = |line| {
            !is_numeric(line)
                && squares(line).is_some_and(|squares| !squares.contains(&Square::Rook('1')))
        };
        return is_drawn(first) || unmarked.clone().nth(1).is_some_and(is_drawn);
    }
    // Two columns of numbers are pairs, and one number above them is the judge form's count.
    let words = |line: &str| line.split(is_gap).filter(|word| !word.is_empty()).count();
    let is_binary =
        |line| squares(line).is_some_and(|squares| squares.iter().all(|square| square.is_digit()));
    match words(first) {
        1 => lines.clone().count() > 1 && lines.all(|line| words(line) == 1 && is_binary(line)),
        2 => false,
        _ => unmarked.into_iter().all(is_binary),
    }
}

/// Returns the cell separator, such as a comma, if `lines` are a board drawn in a spreadsheet,
/// where only the rooks are marked and the other cells are left blank.
fn spreadsheet_separator<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let separator = lines.clone().next()?.chars().find(|c| SEPARATORS[..3].contains(c))?;
    let is_rook = |square: &Square| matches!(square, Square::Rook(_));
    lines.all(|line| squares(line).is_some_and(|all| all.iter().all(is_rook))).then_some(separator)
}

pub(super) fn read(source: &mut Source, options: Options) -> Result<Rooks> {
    let sample = source.sample()?;
    let mut labels = Labels::of(sample);
    let separator = match &labels {
        Some(labels) => {
            spreadsheet_separator(drawn_lines(sample).filter_map(|line| labels.squares_in(line)))
        }
        None => spreadsheet_separator(drawn_lines(sample)),
    };
    let mut grid = Grid { first: options.base.unwrap_or_default().first(), ..Grid::default() };
    let mut blank_lines = 0;
    loop {
        let start = source.place();
        let text = source.ahead(MAX_ROW_BYTES + 2)?;
        let line = first_line(text);
        let bytes = line.len() + line_end_len(&text[line.len()..]);
        if bytes == 0 {
            if let (Some(labels), Some((size, top))) = (labels, grid.rooks.size) {
                labels.check_width(size.cols, top)?;
            }
            return Ok(grid.rooks);
        } else if line.len() > MAX_ROW_BYTES {
            return Err(row_too_long(MAX_ROW_BYTES, start));
        }
        let before = grid.rooks.cells.len();
        let is_empty = |by| trim(line).is_empty() && !line.contains(by);
        if separator.map_or(line.chars().all(is_gap), is_empty) {
            blank_lines += 1;
        } else if !is_comment(line) {
            let drawn = match &mut labels {
                Some(labels) => labels.pass(line, start)?,
                None => Some(line),
            };
            let spacing = std::mem::take(&mut blank_lines);
            if let Some(drawn) = drawn {
                grid.check_spacing(spacing, start)?;
                grid.add_row(drawn, separator, start.after(&line[..line.len() - drawn.len()]))?;
            }
        }
        source.advance(bytes);
        if grid.rooks.cells.len() > before {
            grid.rooks.account(source)?;
        }
    }
}

#[derive(Default)]
struct Grid {
    /// The rooks read so far from the drawn board, with the board's size, which grows with each row
    /// that is read.
    rooks: Rooks,
    /// The number, 0 or 1, to give the first row and column of the drawn board. Other formats store
    /// rooks as the text numbers them, and a later step renumbers them from 0. Drawn rooks go
    /// through that step too, so they must be numbered from the same base.
    first: u32,
    /// The symbols that the drawn board uses for its first empty cell and its first rook. Every
    /// later cell must use the same symbols.
    symbols: [Option<Square>; 2],
    /// The number of blank lines between the first two rows of the drawn board.
    spacing: Option<usize>,
}

impl Grid {
    /// Refuses a row of a drawn board that has more or fewer blank lines above it than the second
    /// row had. The difference may be a lost row or the start of another board.
    fn check_spacing(&mut self, blank_lines: usize, start: Place) -> Result<()> {
        if self.rooks.size.is_some() && *self.spacing.get_or_insert(blank_lines) != blank_lines {
            return Err(start.error("an empty line breaks this grid, and a file holds only one"));
        }
        Ok(())
    }

    fn add_row(&mut self, line: &str, separator: Option<char>, start: Place) -> Result<()> {
        let cells = cells(line, separator);
        let width = u32::try_from(cells.len()).unwrap_or(u32::MAX);
        let (size, top) = *self.rooks.size.get_or_insert((Size::new(0, width), start));
        let mut place = start;
        let mut passed = 0;
        for (&(offset, text), col) in cells.iter().zip(self.first..) {
            place = place.after(&line[passed..offset]);
            passed = offset;
            let square = Square::of(text).ok_or_else(|| not_a_square(text, place))?;
            let is_rook = matches!(square, Square::Rook(_));
            if *self.symbols[usize::from(is_rook)].get_or_insert(square) != square {
                let kind = if is_rook { "a rook" } else { "an empty cell" };
                let cause = format!("{} is not how this grid draws {kind}", quoted(text));
                return Err(place.error(cause));
            }
            if is_rook {
                self.rooks.cells.push(Cell::new(size.rows + self.first, col));
                self.rooks.places.push(place);
            }
        }
        if width != size.cols {
            let how = if width < size.cols { "shorter" } else { "longer" };
            let found = counted(width, "cell");
            let cause =
                format!("this line is {how} than the grid's first: {found}, not {}", size.cols);
            let end = cells.get(size.cols as usize).map_or(line.len(), |&(offset, _)| offset);
            return Err(start.after(&line[..end]).error(cause));
        }
        let rows = size.rows.checked_add(1).filter(|&rows| rows < u32::MAX);
        let rows = rows.ok_or_else(|| start.error("this grid has too many rows"))?;
        self.rooks.size = Some((Size { rows, ..size }, top));
        Ok(())
    }
}

fn not_a_square(text: &str, place: Place) -> ReadError {
    let text = quoted(text);
    place.error(format!("{text} is neither a rook, such as `R`, nor an empty cell, such as `.`"))
}

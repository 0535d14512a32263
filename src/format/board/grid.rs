//! A board drawn in characters.

use super::Options;
use super::rooks::Rooks;
use crate::sheet::{SAMPLE_ROWS, Separator, row_too_long};
use crate::text::error::{Place, ReadError, Result};
use crate::text::limits::MAX_ROW_BYTES;
use crate::text::lines::{comment_text, first_line, is_blank, line_end_len, lines, trim};
use crate::text::number::whole;
use crate::text::quote::quoted;
use crate::text::source::Source;
use crate::wording::counted;
use crate::{Cell, Size};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// What a cell shows, with the symbol that stands for all spellings of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Square {
    Rook(char),
    Empty(char),
}

impl Square {
    fn of(text: &str) -> Option<Self> {
        let mut chars = text.chars().filter(|&c| !is_variation_selector(c));
        match (chars.next(), chars.next()) {
            (None, _) => Some(Self::Empty(' ')),
            (Some('R' | 'r' | '♜' | '♖'), None) => Some(Self::Rook('R')),
            (Some('x'), None) => Some(Self::Rook('X')),
            (Some(symbol @ ('X' | '#' | '*')), None) => Some(Self::Rook(symbol)),
            (Some(symbol @ ('.' | '·' | '_' | '-' | '□')), None) => Some(Self::Empty(symbol)),
            (Some('1'), None) => Some(Self::Rook('1')),
            (Some('0'), None) => Some(Self::Empty('0')),
            _ => match whole(text) {
                Ok(0) => Some(Self::Empty('0')),
                Ok(1) => Some(Self::Rook('1')),
                _ => None,
            },
        }
    }

    fn is_digit(self) -> bool {
        matches!(self, Self::Rook('1') | Self::Empty('0'))
    }
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

fn is_gap(c: char) -> bool {
    is_blank(c) || SEPARATORS.contains(&c) || matches!(c, '"' | '\'' | '[' | ']')
}

/// The cells of a line with their offsets. A spreadsheet's are split `by` its separator.
fn cells(line: &str, by: Option<char>) -> Vec<(usize, &str)> {
    if let Some(separator) = by {
        let row = Separator::Char(separator).row(line, 0);
        return (0..row.len()).map(|at| (row.range(at).start, row.cell(at))).collect();
    }
    let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let cells = match words[..] {
        [word] => word.matches(|c| !is_variation_selector(c)).collect(),
        _ => words,
    };
    cells.into_iter().map(|cell| (offset(cell), cell)).collect()
}

fn squares(line: &str) -> Option<Vec<Square>> {
    cells(line, None).into_iter().map(|(_, cell)| Square::of(cell)).collect()
}

/// Whether `line` is a comment, and not a row that starts with a rook drawn as `#`.
fn is_comment(line: &str) -> bool {
    comment_text(line).is_some()
        && squares(line)
            .is_none_or(|squares| squares.len() < 2 || squares.contains(&Square::Rook('1')))
}

fn drawn_lines(sample: &str) -> impl Iterator<Item = &str> + Clone {
    let all = lines(sample).map(|(_, line)| line);
    all.filter(|line| !line.chars().all(is_gap) && !is_comment(line)).take(SAMPLE_ROWS)
}

pub(super) fn is_grid(sample: &str) -> bool {
    // A lone `r` is more likely the start of `rooks = …`, cut off.
    if matches!(trim(sample).as_bytes(), [b'a'..=b'z']) {
        return false;
    }
    let mut lines = drawn_lines(sample);
    // A rule such as `#-----` may head a table, so a line with no comment mark decides if any does.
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

/// The separator of a spreadsheet's grid, in which only the rooks are drawn.
fn spreadsheet_separator(sample: &str) -> Option<char> {
    let mut lines = drawn_lines(sample);
    let separator = lines.clone().next()?.chars().find(|c| SEPARATORS[..3].contains(c))?;
    let is_rook = |square: &Square| matches!(square, Square::Rook(_));
    lines.all(|line| squares(line).is_some_and(|all| all.iter().all(is_rook))).then_some(separator)
}

pub(super) fn read(source: &mut Source, options: Options) -> Result<Rooks> {
    let separator = spreadsheet_separator(source.sample()?);
    let mut grid = Grid { first: options.base.unwrap_or_default().first(), ..Grid::default() };
    let mut blank_lines = 0;
    loop {
        let start = source.place();
        let text = source.ahead(MAX_ROW_BYTES + 2)?;
        let line = first_line(text);
        let bytes = line.len() + line_end_len(&text[line.len()..]);
        if bytes == 0 {
            return Ok(grid.rooks);
        } else if line.len() > MAX_ROW_BYTES {
            return Err(row_too_long(start));
        }
        let before = grid.rooks.cells.len();
        let is_empty = |by| trim(line).is_empty() && !line.contains(by);
        if separator.map_or(line.chars().all(is_gap), is_empty) {
            blank_lines += 1;
        } else if !is_comment(line) {
            grid.check_spacing(std::mem::take(&mut blank_lines), start)?;
            grid.add_row(line, separator, start)?;
        }
        source.advance(bytes);
        if grid.rooks.cells.len() > before {
            grid.rooks.account(source)?;
        }
    }
}

#[derive(Default)]
struct Grid {
    /// Its size grows by each row.
    rooks: Rooks,
    /// The base that the cells are given in, as all forms give theirs.
    first: u32,
    /// The first rook and the first empty cell. All others must be drawn alike.
    symbols: [Option<Square>; 2],
    /// The blank lines between the first two rows.
    spacing: Option<usize>,
}

impl Grid {
    /// Refuses an odd blank line, which may be a lost row or the start of another board.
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
        let (mut place, mut passed) = (start, 0);
        for (&(offset, text), col) in cells.iter().zip(self.first..) {
            (place, passed) = (place.after(&line[passed..offset]), offset);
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
            let (how, found) =
                (if width < size.cols { "shorter" } else { "longer" }, counted(width, "cell"));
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

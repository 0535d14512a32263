//! Reads solutions that have one move on each line: slides such as `rook 2: (1, 1) -> (2, 1)`, or
//! one-cell steps such as `3 U`, as in programming contests.

use super::game::{Game, Stated};
use crate::common::text::error::{Advice, Place, Result};
use crate::common::text::lines::{comment_text, is_blank, is_space, strip_word};
use crate::common::text::number::{Flaw, whole};
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::puzzle::verify::Attempt;
use crate::{Base, Cell, Direction, Move, Step};

/// What a solution file states in a heading such as `# 3 moves, base 0`: its number of moves, and
/// whether it counts from 0 or from 1.
#[derive(Default)]
pub(super) struct Heading {
    pub base: Option<Base>,
    pub moves: Option<u64>,
}

/// Skips the comments above the first move of a solution file, and reads a heading such as
/// `# 3 moves, base 0` if it is among them.
pub(super) fn heading(source: &mut Source) -> Result<Heading> {
    let mut heading = Heading::default();
    loop {
        let place = source.place();
        let Some(comment) = comment_text(source.glimpse()?) else { break };
        let comment = comment.to_lowercase();
        let words = comment.split(|c| is_blank(c) || ",:=".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        for pair in words.windows(2) {
            match *pair {
                [count, "move" | "moves"] => heading.moves = heading.moves.or(count.parse().ok()),
                ["base", "0"] => heading.base = heading.base.or(Some(Base::Zero)),
                ["base", "1"] => heading.base = heading.base.or(Some(Base::One)),
                ["base", other] if other.parse::<i64>().is_ok() => {
                    return Err(place.error(format!("the base must be 0 or 1, not {other}")));
                }
                _ => {}
            }
        }
        source.skip_rest_of_line()?;
        source.skip_while(is_blank)?;
    }
    source.skip_trivia()?;
    Ok(heading)
}

/// Reads and plays a solution's moves, written as lines such as `rook 2: (1, 1) -> (2, 1)`.
pub(super) fn read_slides(source: &mut Source, base: Base, game: &mut Game) -> Result<()> {
    while source.peek()?.is_some() {
        let place = source.place();
        if strip_word(source.ahead(8)?, "rook").is_none() {
            return Err(source.unexpected("`rook`"));
        }
        source.advance("rook".len());
        source.skip_while(is_space)?;
        let rook = rook(source, base)?;
        source.expect(':')?;
        let from = cell(source, base)?;
        source.skip_while(is_space)?;
        if !(source.eat_str("->")? || source.eat('→')?) {
            return Err(source.unexpected("`->`"));
        }
        let attempt = slide(rook, from, cell(source, base)?, place)?;
        source.expect_line_end()?;
        game.play(source, attempt, place);
        source.skip_trivia()?;
    }
    Ok(())
}

/// Reads and plays a solution in the programming-contest format: the number of steps, then that
/// many lines such as `3 U`, which moves rook 3 up one cell.
pub(super) fn read_steps(source: &mut Source, game: &mut Game) -> Result<Stated> {
    let start = source.place();
    let announced = source.number("the number of steps", whole)?.unsigned_abs();
    let advice = Advice::plain("the first line must hold only the number of moves");
    source.expect_line_end().map_err(|error| error.advise([advice]))?;
    let said = counted(announced, "step");
    for found in 0..announced {
        source.skip_trivia()?;
        let place = source.place();
        if source.peek()?.is_none() {
            return Err(start.error(format_args!("{said} announced, {found} found")));
        }
        let rook = rook(source, Base::One)?;
        source.skip_while(is_space)?;
        let direction = match source.token()? {
            "U" | "u" => Direction::Up,
            "D" | "d" => Direction::Down,
            "L" | "l" => Direction::Left,
            "R" | "r" => Direction::Right,
            _ => return Err(source.unexpected("U, D, L or R")),
        };
        source.advance(1);
        source.expect_line_end()?;
        game.play(source, Move::from(Step { rook, direction }).into(), place);
    }
    source.skip_trivia()?;
    if source.peek()?.is_some() {
        return Err(source.place().error(format_args!("{said} announced, but more follow")));
    }
    Ok(Stated { base: Base::One, moves: None })
}

/// Reads a rook's number, which counts from `base`, and returns its index from 0.
pub(super) fn rook(source: &mut Source, base: Base) -> Result<usize> {
    let place = source.place();
    let number = source.number("a rook's number", whole)?;
    let first = base.first();
    usize::try_from(number.saturating_sub(first.into())).map_err(|_| {
        place.error(format_args!("there is no rook {number}: this plan counts from {first}"))
    })
}

/// Reads a row or a column, and returns it counted from 0. It may lie off the board, because
/// reporting that is the verifier's job.
pub(super) fn line(source: &mut Source, base: Base) -> Result<i64> {
    const FAR: i64 = 1 << 40;
    source.skip_while(is_space)?;
    let near =
        |number: i64| if (-FAR..FAR).contains(&number) { Ok(number) } else { Err(Flaw::TooLarge) };
    Ok(source.number("a number", |text| whole(text).and_then(near))? - i64::from(base.first()))
}

fn cell(source: &mut Source, base: Base) -> Result<[i64; 2]> {
    source.expect('(')?;
    let row = line(source, base)?;
    source.expect(',')?;
    let col = line(source, base)?;
    source.expect(')')?;
    Ok([row, col])
}

pub(super) fn slide(rook: usize, from: [i64; 2], to: [i64; 2], place: Place) -> Result<Attempt> {
    match from.map(u32::try_from) {
        [Ok(row), Ok(col)] => Ok(Attempt::slide(rook, Cell::new(row, col), to)),
        _ => Err(place.error("this slide starts off the board: is the plan's base right?")),
    }
}

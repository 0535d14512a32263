//! Reads a solution that is written as a JSON object, and plays its moves.

use super::game::{Game, Stated};
use super::lines;
use crate::common::text::error::{Place, ReadError, Result};
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::puzzle::format::board::read_list_value;
use crate::puzzle::format::{coordinate, json};
use crate::{Base, Board, Cell};

pub(super) fn read(source: &mut Source, board: &Board, game: &mut Game) -> Result<Stated> {
    let mut moves = None;
    let mut has_slides = false;
    let start = json::object(source, &["size", "rooks", "moves", "slides"], |source, key| {
        let place = source.place();
        match key {
            "size" => match coordinate::size(source)? {
                size if size == board.size() => Ok(()),
                size => Err(another_board(place, &format!("it is {size}, not {}", board.size()))),
            },
            "rooks" => match difference(read_list_value(source)?.cells(), board.rooks()) {
                Some(difference) => Err(another_board(place, &difference)),
                None => Ok(()),
            },
            "moves" => {
                moves = source.token()?.parse().ok();
                json::skip_value(source)
            }
            _ => {
                has_slides = true;
                json::array(source, |source| slide(source, game))
            }
        }
    })?;
    if !has_slides {
        return Err(start.error("this object has no `slides` key"));
    }
    source.skip_trivia()?;
    if source.peek()?.is_some() {
        return Err(source.unexpected("the end of the plan"));
    }
    Ok(Stated { base: Base::Zero, moves })
}

fn slide(source: &mut Source, game: &mut Game) -> Result<()> {
    let mut rook = None;
    let mut from = None;
    let mut to = None;
    let cell = |source: &mut Source| json::pair(source, |source| lines::line(source, Base::Zero));
    let place = json::object(source, &["rook", "from", "to"], |source, key| {
        match key {
            "rook" => rook = Some(lines::rook(source, Base::Zero)?),
            "from" => from = Some(cell(source)?),
            _ => to = Some(cell(source)?),
        }
        Ok(())
    })?;
    let (Some(rook), Some(from), Some(to)) = (rook, from, to) else {
        return Err(place.error("a slide needs the keys `rook`, `from` and `to`"));
    };
    game.play(source, lines::slide(rook, from, to, place)?, place);
    Ok(())
}

fn difference(planned: &[Cell], actual: &[Cell]) -> Option<String> {
    if planned.len() != actual.len() {
        return Some(format!("it has {}, not {}", counted(planned.len(), "rook"), actual.len()));
    }
    let rook = planned.iter().zip(actual).position(|(planned, actual)| planned != actual)?;
    Some(format!("its rook {rook} is at {}, not at {}", planned[rook], actual[rook]))
}

fn another_board(place: Place, difference: &str) -> ReadError {
    place.error(format_args!("this plan was made for another board: {difference}"))
}

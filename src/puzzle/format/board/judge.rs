//! Reads a board in the programming-contest ("judge") format: the number of rooks, then one rook on
//! each line, counted from 1.

use super::columns::{Others, RookColumns};
use super::rooks::Rooks;
use super::table::Rows;
use super::{Form, Options};
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, Result};
use crate::common::text::lines::{is_blank, is_fence, is_space};
use crate::common::text::number::{Flaw, whole};
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::{Base, BoardError, Cell, MAX_ROOKS};

/// Reads a board in the programming-contest format, to the end of the input. If `in_prose` is set,
/// the board is part of a problem statement, and reading stops after the announced number of rooks.
pub(super) fn read(
    source: &mut Source,
    options: Options,
    in_prose: bool,
    notes: &mut Vec<Advice>,
) -> Result<Rooks> {
    source.skip_trivia()?;
    if is_fence(source.glimpse()?) {
        source.skip_rest_of_line()?;
        source.skip_trivia()?;
    }
    let start = source.place();
    let announced = source.number("the number of rooks", |text| match whole(text) {
        Err(Flaw::TooLarge) => Ok(usize::MAX),
        Ok(..0) => Err(Flaw::NotWhole),
        count => count.map(|count| usize::try_from(count).unwrap_or(usize::MAX)),
    })?;
    if announced > MAX_ROOKS {
        return Err(start.error(BoardError::TooManyRooks { limit: MAX_ROOKS }));
    }
    source.skip_while(|c| is_space(c) || matches!(c, ',' | ';'))?;
    source.expect_line_end()?;

    let place = source.place();
    let sample = source.sample()?;
    let prose = sample.find(|c: char| c.is_alphabetic() || c == '`').filter(|_| in_prose);
    let headless = Options { header: Some(false), ..options };
    let layout = RookColumns::of(&sample[..prose.unwrap_or(sample.len())], place, headless, notes)?;
    let mut rows = Rows::new(RookColumns { others: Others::Names, ..layout });
    rows.read(source, if in_prose { announced } else { announced + 1 })?;
    if in_prose {
        // The text may go on, but not with another rook.
        source.skip_while(is_blank)?;
        if rows.layout.separator.row(source.glimpse()?, 0).numbers().take(2).eq([0, 1]) {
            rows.read(source, announced + 1)?;
        }
    }
    let rooks = rows.finish(notes)?;
    let said = counted(announced, "rook");
    let found = rooks.cells.len();
    if found > announced {
        let extra = rooks.places.of(announced);
        return Err(extra.error(format!("{said} announced, but more follow")));
    } else if found < announced {
        return Err(start.error(format_args!("{said} announced, {found} found")));
    }

    let size = options.size.or(crate::puzzle::board::default_size(found).ok());
    let fits_both =
        |&cell: &Cell| cell.row > 0 && cell.col > 0 && size.is_some_and(|size| size.contains(cell));
    let is_guess = options.base.is_none() && options.form != Some(Form::Judge);
    if is_guess && found > 0 && rooks.cells.iter().all(fits_both) {
        let text = "rows and columns were counted from 1, as is usual in a contest; if this board counts from 0";
        notes.push(Advice::plain(text).with(Remedy::Base(0)));
    }
    Ok(Rooks { base: Base::One, ..rooks })
}

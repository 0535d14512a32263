//! Holds the rooks as they were written, and reports the errors that can be found only after all of
//! them are read.

use super::places::Places;
use super::{Options, Parsed};
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::source::Source;
use crate::{Base, Board, BoardError, Cell, MAX_ROOKS, Size};

#[derive(Debug, Default)]
pub(in crate::puzzle::format) struct Rooks {
    /// The cell of each rook, counted from 0 or from 1 as the text counts.
    pub(super) cells: Vec<Cell>,
    pub(super) places: Places,
    /// Whether the input's format usually counts rows and columns from 0 or from 1. This applies if
    /// the user does not say.
    pub(super) base: Base,
    /// The board's size if the input states it, and the line and column where it is stated.
    pub(super) size: Option<(Size, Place)>,
}

impl Rooks {
    pub(in crate::puzzle::format) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn push(&mut self, source: &mut Source, cell: Cell, place: Place) -> Result<()> {
        self.cells.push(cell);
        self.places.push(place);
        self.account(source)
    }

    /// Returns an error if there are now too many rooks. It also tells `source` that data was
    /// found, since `source` refuses an input that goes on too long without any. Call this after
    /// every addition to `cells`.
    pub(super) fn account(&self, source: &mut Source) -> Result<()> {
        source.made_progress();
        if self.cells.len() > MAX_ROOKS {
            return Err(source.place().error(BoardError::TooManyRooks { limit: MAX_ROOKS }));
        }
        Ok(())
    }

    pub(super) fn into_board(mut self, options: Options) -> Result<Parsed> {
        let base = options.base.unwrap_or(self.base);
        let size = match (self.size, options.size) {
            (Some((stated, place)), Some(given)) if stated != given => {
                let advice = Advice::plain("leave the size out or, to agree")
                    .with(Remedy::Size([stated.rows, stated.cols].map(|side| side as usize)));
                let cause = format!("this board is {stated}, but the size given is {given}");
                return Err(place.error(cause).advise([advice]));
            }
            (stated, given) => stated.map(|(size, _)| size).or(given),
        };
        if base == Base::One {
            self.count_from_zero()?;
        }
        match Board::from_cells(std::mem::take(&mut self.cells), size) {
            Ok(board) => Ok(Parsed { board, base }),
            Err((error, cells)) => Err(Self { cells, ..self }.explain(&error, base)),
        }
    }

    fn count_from_zero(&mut self) -> Result<()> {
        for (rook, cell) in self.cells.iter_mut().enumerate() {
            if cell.row == 0 || cell.col == 0 {
                let cause =
                    format!("rook {} at {cell} is off the board: it counts from 1", rook + 1);
                let advice =
                    Advice::plain("if rows and columns count from 0").with(Remedy::Base(0));
                return Err(self.places.of(rook).error(cause).advise([advice]));
            }
            *cell = Cell::new(cell.row - 1, cell.col - 1);
        }
        Ok(())
    }

    fn explain(&self, error: &BoardError, base: Base) -> ReadError {
        let cause = error.display(base);
        match (error, self.size) {
            (&BoardError::OffBoard { rook, size, .. }, _) => {
                self.places.of(rook).error(cause).advise(self.ways_to_fit(size, base))
            }
            (&BoardError::SharedCell { rooks: [first, second], .. }, _) => {
                let Place { line, column } = self.places.of(first);
                let other = format!("rook {} is at line {line}, column {column}", base.rook(first));
                self.places.of(second).error(cause).advise([Advice::plain(other)])
            }
            (_, Some((_, place))) => place.error(cause),
            (&BoardError::TooSmall { rooks, .. }, None) => ReadError::new(cause)
                .advise([Advice::plain("for a line each").with(Remedy::Size([rooks; 2]))]),
            _ => ReadError::new(cause),
        }
    }

    /// Suggests options that would put every rook on the board: counting from 1, or a larger size.
    fn ways_to_fit(&self, size: Size, base: Base) -> impl Iterator<Item = Advice> {
        let fits_from_one = |cell: &Cell| {
            (1..=size.rows).contains(&cell.row) && (1..=size.cols).contains(&cell.col)
        };
        let one_based = (base == Base::Zero && self.cells.iter().all(fits_from_one))
            .then(|| Advice::plain("if rows and columns count from 1").with(Remedy::Base(1)));
        let last_line = self.cells.iter().map(|cell| cell.row.max(cell.col)).max().unwrap_or(0);
        let side = last_line.checked_add(1).filter(|_| self.size.is_none());
        let larger = side.map(|side| side.max(size.rows.min(size.cols)));
        let larger = larger.map(|side| {
            Advice::plain("if you meant a board with more rows than rooks")
                .with(Remedy::Size([side as usize; 2]))
        });
        one_based.into_iter().chain(larger)
    }
}

//! Reads boards in the text formats that people write them in, and writes boards in three of those
//! formats.

mod code;
mod columns;
mod detect;
mod fast_path;
mod grid;
mod judge;
mod labels;
mod list;
mod names;
mod object;
mod options;
mod places;
mod prose;
mod rooks;
mod square;
mod statement;
mod table;
mod write;

use std::io::Read;

pub(super) use list::read_value as read_list_value;
pub use names::columns_named;
pub use options::{Form, Options, Parsed};
pub use write::write;
pub(super) use write::write_list;

use crate::BoardError;
use crate::common::sheet::workbook::{self, Sheet};
use crate::common::text::error::{Advice, ReadError, Result};
use crate::common::text::source::Source;
use object::Objects;
use statement::Lists;

const MAX_BOARDS: usize = 10_000_000;

/// Reads the boards of one input in turn. Apart from the current board, it uses bounded memory.
pub struct Reader<'a> {
    source: Source<'a>,
    sheet: Option<Sheet>,
    options: Options,
    grammar: Grammar,
    /// Whether the input seems to hold several boards. If so, an error names its board even when
    /// that is the first one.
    several: bool,
    boards_read: usize,
}

enum Grammar {
    Lists(Lists),
    Objects(Objects),
    Table,
    Judge,
    Grid,
    /// No board is left to read: the input's format holds only one board and that has been read, or
    /// reading failed.
    Finished,
}

impl<'a> Reader<'a> {
    /// Opens `input` for reading boards, and detects its encoding and format from the start of its
    /// text.
    pub fn open(input: impl Read + 'a, options: Options) -> Result<Self> {
        Self::open_sheet(input, None, options)
    }

    /// Opens `input` as `open` does. If the input is a workbook, `sheet` names the sheet to read.
    pub fn open_sheet(
        input: impl Read + 'a,
        sheet: Option<&str>,
        options: Options,
    ) -> Result<Self> {
        let (input, sheet) = workbook::open(input, sheet)?;
        let mut source = Source::open(input)?;
        detect::skip_long_preamble(&mut source)?;
        let sample = source.sample()?;
        let form = options.form.unwrap_or_else(|| detect::form(sample, options));
        let grammar = match form {
            Form::List => Grammar::Lists(Lists::new(sample)),
            Form::Json => Grammar::Objects(Objects::default()),
            Form::Table => Grammar::Table,
            Form::Judge => Grammar::Judge,
            Form::Grid => Grammar::Grid,
        };
        let several = matches!(form, Form::List | Form::Json) && detect::has_several_boards(sample);
        Ok(Self { source, sheet, options, grammar, several, boards_read: 0 })
    }

    /// Reads the next board, or returns `None` after the last. An input with no board is an error.
    ///
    /// Each assumption that the reader made is added to `notes`, even if reading fails.
    pub fn next_board(&mut self, notes: &mut Vec<Advice>) -> Result<Option<Parsed>> {
        let read = self.read_board(notes).map_err(|error| {
            self.grammar = Grammar::Finished;
            let error = self.locate(error);
            let number = self.boards_read + 1;
            if self.several || number > 1 { error.within(format!("board {number}")) } else { error }
        })?;
        self.boards_read += 1;
        Ok(read)
    }

    /// Reads the board of an input that must hold exactly one board.
    pub fn only_board(&mut self, notes: &mut Vec<Advice>) -> Result<Parsed> {
        let board = self.next_board(notes)?.ok_or_else(|| ReadError::new(BoardError::NoRooks))?;
        if self.seek_board().map_err(|error| self.locate(error))? {
            let error = self.source.place().error("expected one board, but more follows it");
            return Err(self.locate(error));
        }
        Ok(board)
    }

    /// Adds to `error` the line at fault or, for a workbook, the sheet and the cell.
    fn locate(&mut self, error: ReadError) -> ReadError {
        workbook::locate(self.sheet.as_ref(), self.source.quote(error))
    }

    fn seek_board(&mut self) -> Result<bool> {
        match &mut self.grammar {
            Grammar::Lists(lists) => lists.seek(&mut self.source),
            Grammar::Objects(objects) => objects.seek(&mut self.source),
            Grammar::Table | Grammar::Judge | Grammar::Grid => Ok(true),
            Grammar::Finished => Ok(false),
        }
    }

    fn read_board(&mut self, notes: &mut Vec<Advice>) -> Result<Option<Parsed>> {
        if !self.seek_board()? {
            return (self.boards_read > 0)
                .then_some(None)
                .ok_or(ReadError::new(BoardError::NoRooks));
        } else if self.boards_read == MAX_BOARDS {
            let cause = format!("the input is past the limit of {MAX_BOARDS} boards");
            return Err(self.source.place().error(cause));
        }
        let source = &mut self.source;
        let options = self.options;
        let rooks = match &mut self.grammar {
            Grammar::Lists(lists) => lists.read(source, options, notes)?,
            Grammar::Objects(objects) => objects.read(source)?,
            single => match std::mem::replace(single, Grammar::Finished) {
                Grammar::Judge => judge::read(source, options, false, notes)?,
                Grammar::Grid => grid::read(source, options)?,
                _ => table::read(source, options, notes)?,
            },
        };
        rooks.into_board(options).map(Some)
    }
}

//! The options of every command that reads a board.

use clap::{Args, ValueEnum};
use nrooks::format::board::{Form, Options, Parsed, Reader};
use nrooks::text::ReadError;
use nrooks::{Base, Size};

use crate::input::Input;
use crate::report::{self, Result};

#[derive(Args)]
#[command(next_help_heading = "Reading the board")]
pub struct BoardOptions {
    /// The number of the first row and column [default: 1 for the judge form, else 0]
    #[arg(long, value_name = "0|1", hide_possible_values = true)]
    base: Option<BaseName>,

    /// A board with spare lines: a side, or rows and columns as in 4x6 [default: a line for each rook]
    #[arg(long, value_name = "N|RxC", value_parser = parse_size)]
    size: Option<Size>,

    /// The form of the board [default: detected]
    #[arg(long, value_name = "FORM")]
    from: Option<FormName>,

    /// Whether a table has a header [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true)]
    header: Option<YesNo>,
}

#[derive(Clone, Copy, ValueEnum)]
enum BaseName {
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    List,
    #[value(alias = "jsonl")]
    Json,
    #[value(aliases = ["csv", "tsv"])]
    Table,
    Judge,
    Grid,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum YesNo {
    Yes,
    No,
}

fn parse_size(text: &str) -> std::result::Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [rows, cols].map(|side| side.trim().parse()) {
        [Ok(rows @ 1..), Ok(cols @ 1..)] => Ok(Size::new(rows, cols)),
        _ => Err(format!("expected N or RxC, with sides from 1 to {}", u32::MAX)),
    }
}

impl BoardOptions {
    /// Reads an input that must hold one board.
    pub fn one(&self, input: &Input) -> Result<Parsed> {
        self.with_reader(input, |reader| noting(reader, input, Reader::only_board))
    }

    /// Gives each board of `input` to `visit`, as it is read.
    pub fn each(&self, input: &Input, mut visit: impl FnMut(Parsed) -> Result<()>) -> Result<()> {
        self.with_reader(input, |reader| {
            while let Some(board) = noting(reader, input, Reader::next_board)? {
                visit(board)?;
            }
            Ok(())
        })
    }

    fn with_reader<T>(
        &self,
        input: &Input,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let options = Options {
            size: self.size,
            header: self.header.map(|header| header == YesNo::Yes),
            base: self.base.map(|base| match base {
                BaseName::Zero => Base::Zero,
                BaseName::One => Base::One,
            }),
            form: self.from.map(|form| match form {
                FormName::List => Form::List,
                FormName::Json => Form::Json,
                FormName::Table => Form::Table,
                FormName::Judge => Form::Judge,
                FormName::Grid => Form::Grid,
            }),
        };
        input.read("reading", |bytes| {
            read(&mut Reader::open(bytes, options).map_err(|error| input.failure(error))?)
        })
    }
}

/// Reads, and passes on the reader's notes even if that fails: they may be the reason.
fn noting<'a, T>(
    reader: &mut Reader<'a>,
    input: &Input,
    read: impl FnOnce(&mut Reader<'a>) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    let result = read(reader);
    reader.take_notes().iter().for_each(report::note);
    result.map_err(|error| input.failure(error))
}

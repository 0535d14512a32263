//! The options of every command that reads a board.

use std::io::Read;
use std::ops::RangeInclusive;

use clap::Args;
use clap::builder::TypedValueParser;

use crate::cli::choice::one_of;
use crate::cli::input::Input;
use crate::common::terminal::report::Result;
use crate::common::text;
use crate::common::text::option_names::ANSWERS;
use crate::puzzle::format::board::{Form, Options, Parsed, Reader};
use crate::puzzle::format::names::{BASES, FORMS};
use crate::{Base, Size};

/// The most rooks that the problem allows on LeetCode and in COCI.
pub const USUAL_MAX_ROOKS: u32 = 500;

#[derive(Args)]
#[command(next_help_heading = "Reading the board")]
pub struct BoardOptions {
    /// The number of the first row and column [default: 1 for the contest format, otherwise 0]
    #[arg(long, value_name = "0|1", hide_possible_values = true, value_parser = one_of(BASES))]
    base: Option<Base>,

    /// The size of the board, such as 8 or 4x6, if it has more rows or columns than rooks [default: as many rows and columns as rooks]
    #[arg(long, value_name = "N|RxC", value_parser = parse_size)]
    size: Option<Size>,

    /// The format of the board, where `judge` is the contest format [default: detected]
    #[arg(long, value_name = "FORM", value_parser = one_of(FORMS))]
    from: Option<Form>,

    /// Whether a table has a header [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    header: Option<bool>,

    /// Whether rows start with a name that the header has no cell for, as R writes [default: detected]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(ANSWERS))]
    row_names: Option<bool>,

    /// The sheet of a workbook [default: the only one with data]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

/// Returns a parser for a number of rooks within `range`.
pub fn rooks_within(range: RangeInclusive<usize>) -> impl TypedValueParser<Value = u32> {
    move |text: &str| {
        let rooks = text.parse::<u32>().ok().filter(|&rooks| range.contains(&(rooks as usize)));
        rooks.ok_or_else(|| {
            format!("expected a whole number from {} to {}", range.start(), range.end())
        })
    }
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
        input.read("reading", |bytes| input.noting(|notes| self.open(bytes)?.only_board(notes)))
    }

    /// Reads the rook boards in `input` one at a time, and calls `visit` on each as soon as it is
    /// read.
    pub fn each(&self, input: &Input, mut visit: impl FnMut(Parsed) -> Result<()>) -> Result<()> {
        input.read("reading", |bytes| {
            let mut reader = input.noting(|_| self.open(bytes))?;
            while let Some(board) = input.noting(|notes| reader.next_board(notes))? {
                visit(board)?;
            }
            Ok(())
        })
    }

    fn open<'a>(&self, bytes: impl Read + 'a) -> text::Result<Reader<'a>> {
        let Self { base, size, from: form, header, row_names, .. } = *self;
        Reader::open_sheet(
            bytes,
            self.sheet.as_deref(),
            Options { form, base, size, header, row_names },
        )
    }
}

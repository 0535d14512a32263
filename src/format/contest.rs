//! A contestant's steps, which are untrusted: read strictly, and in bounded memory.
//!
//! The text is K and then K pairs `ROOK U|D|L|R`, in ASCII, with any white space between. Unlike
//! [`super::plan`], nothing else is forgiven: no comments, encodings or other spellings of a number.

use std::io::{self, BufRead};

use crate::text::quote::{escape, quoted};
use crate::wording::counted;
use crate::{Base, Board, Direction, Step, Verdict, Verifier};

/// The longest token that is kept. A number of 19 digits and its sign fit.
const MAX_TOKEN_BYTES: usize = 24;
const MAX_GAP_BYTES: usize = 1 << 20;

/// A plan that goes on for this many steps past the minimum is wrong however it ends.
const MAX_EXTRA_STEPS: u64 = 1_000_000;

/// What a judge says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The steps were played. Only a minimal plan is right.
    Played(Verdict),
    /// The steps are well formed, and wrong in a way that is not a move's verdict.
    Wrong(String),
    /// The output is not K and K steps.
    Malformed(String),
}

impl Ruling {
    /// Whether the output is a right answer.
    #[must_use]
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Played(verdict) if verdict.is_minimal())
    }

    /// The reason, counting from 1.
    #[must_use]
    pub fn reason(&self) -> String {
        match self {
            Self::Played(verdict) => verdict.display(Base::One).to_string(),
            Self::Wrong(reason) | Self::Malformed(reason) => escape(reason),
        }
    }
}

/// Why reading stopped before the last step.
enum Stop {
    Ruled(Ruling),
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// Judges `output` as steps on `board`. The first fault decides, and reading stops there.
pub fn rule(board: &Board, output: impl BufRead) -> io::Result<Ruling> {
    match play(board, &mut Tokens { input: output, line: 1, token: Vec::new() }) {
        Ok(verdict) => Ok(Ruling::Played(verdict)),
        Err(Stop::Ruled(ruling)) => Ok(ruling),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn play(board: &Board, tokens: &mut Tokens<impl BufRead>) -> Result<Verdict, Stop> {
    let wrong = |reason| Stop::Ruled(Ruling::Wrong(reason));
    let announced: u64 =
        tokens.expect("the number of steps", |token| integer(token)?.try_into().ok())?;
    let minimum = board.min_moves();
    let mut game = Verifier::new(board);
    for ordinal in 1..=announced {
        if ordinal > minimum + MAX_EXTRA_STEPS {
            return Err(wrong(format!(
                "too long: {announced} moves, and the minimum is {minimum}"
            )));
        }
        let number =
            tokens.expect(format_args!("the rook of step {ordinal} of {announced}"), integer)?;
        let direction = tokens.expect("U, D, L or R", direction)?;
        let Ok(rook) = usize::try_from(number.saturating_sub(1)) else {
            return Err(wrong(format!(
                "illegal move {ordinal}: there is no rook {number}, as rooks count from 1"
            )));
        };
        if let Err(illegal) = game.play(Step { rook, direction }) {
            return Ok(Verdict::Illegal(illegal));
        }
    }
    tokens.expect(format_args!("the end after {}", counted(announced, "step")), |token| {
        token.is_empty().then_some(())
    })?;
    Ok(game.verdict())
}

/// An integer in its one plain spelling.
fn integer(token: &[u8]) -> Option<i64> {
    match token {
        [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => {
            str::from_utf8(token).ok()?.parse().ok()
        }
        _ => None,
    }
}

fn direction(token: &[u8]) -> Option<Direction> {
    match token {
        b"U" => Some(Direction::Up),
        b"D" => Some(Direction::Down),
        b"L" => Some(Direction::Left),
        b"R" => Some(Direction::Right),
        _ => None,
    }
}

struct Tokens<R> {
    input: R,
    line: u64,
    token: Vec<u8>,
}

impl<R: BufRead> Tokens<R> {
    /// Reads the next token, which is empty at the end, if `parse` accepts it as `what`.
    fn expect<T>(
        &mut self,
        what: impl std::fmt::Display,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, Stop> {
        let found = if !self.read()? {
            format!("over {} MiB of white space", MAX_GAP_BYTES >> 20)
        } else if let Some(value) = parse(&self.token) {
            return Ok(value);
        } else if self.token.is_empty() {
            "the end of the output".to_owned()
        } else {
            quoted(&String::from_utf8_lossy(&self.token))
        };
        Err(Stop::Ruled(Ruling::Malformed(format!(
            "line {}: expected {what}, found {found}",
            self.line
        ))))
    }

    /// Says whether the white space came to an end.
    fn read(&mut self) -> io::Result<bool> {
        self.token.clear();
        let mut gap = 0;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            match (byte.is_ascii_whitespace(), self.token.len()) {
                (true, 0) if gap == MAX_GAP_BYTES => return Ok(false),
                (true, 0) => (gap, self.line) = (gap + 1, self.line + u64::from(byte == b'\n')),
                (false, ..=MAX_TOKEN_BYTES) => self.token.push(byte),
                _ => break,
            }
            self.input.consume(1);
        }
        Ok(true)
    }
}

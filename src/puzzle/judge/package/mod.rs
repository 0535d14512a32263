//! The puzzle as a package in the ICPC problem format, which Kattis and DOMjudge read.
//!
//! The package's validators are in C++, the one language that every judge of that format builds by
//! itself.

use std::ops::RangeInclusive;
use std::path::Path;
use std::{fs, io};

use crate::puzzle::format::board::{self, Form};
use crate::puzzle::format::names::SHAPES;
use crate::puzzle::format::plan::write_steps;
use crate::{Board, BoardError};

/// The values allowed for the largest number of rooks in a generated contest problem. Below this
/// range few tests would differ from each other, and above it an answer needs over 6 MB of steps.
pub const SIZES: RangeInclusive<usize> = 10..=1000;

/// The placeholder in the contest problem's template files that is replaced by the largest number
/// of rooks that a test may have.
const BOUND: &str = "MOST_ROOKS";

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("files/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "input_validators/board/validate.cpp",
    "output_validators/steps/validate.cpp",
    "submissions/accepted/sorting.cpp",
    "submissions/accepted/single_steps.cpp",
    "submissions/accepted/by_rank.py",
    "submissions/wrong_answer/collides.cpp",
    "submissions/wrong_answer/one_order.cpp",
    "submissions/wrong_answer/detour.cpp",
    "submissions/wrong_answer/rows_only.cpp",
];

const SAMPLES: [&[[u32; 2]]; 2] = [&[[0, 0], [1, 0], [1, 1]], &[[0, 0], [0, 1], [0, 2], [0, 3]]];

/// A test board that catches solutions that move rooks in one fixed order. It has a 2x2 block of
/// rooks in two opposite corners. Rooks collide in the first block if a solution moves them in
/// ascending order, and in the last block if it moves them in descending order. This holds on
/// either axis, however ties are broken.
const BLOCKS: [[u32; 2]; 9] =
    [[0, 0], [0, 1], [1, 0], [1, 1], [4, 3], [7, 7], [7, 8], [8, 7], [8, 8]];

pub struct Problem {
    max_rooks: u32,
    /// The contest problem's test cases. Each is a path within `data/`, without the extension, and
    /// a board.
    tests: Vec<(String, Board)>,
}

impl Problem {
    pub fn new(max_rooks: u32, seed: u64) -> Result<Self, BoardError> {
        let mut tests = Vec::new();
        for (index, rooks) in SAMPLES.into_iter().enumerate() {
            tests.push((format!("sample/{}", index + 1), Board::new(rooks.iter().copied())?));
        }
        for (index, (name, board)) in
            secret_tests(max_rooks as usize, seed)?.into_iter().enumerate()
        {
            tests.push((format!("secret/{:02}-{name}", index + 1), board));
        }
        Ok(Self { max_rooks, tests })
    }

    pub fn tests(&self) -> usize {
        self.tests.len()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let save = |name: &str, content: &[u8]| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content)
        };
        for (name, text) in FILES {
            let text = text.replace(BOUND, &self.max_rooks.to_string());
            save(name, text.as_bytes())?;
            if name.starts_with("problem_statement/") {
                // DOMjudge does not show LaTeX, so it gets the statement as plain text.
                save("problem.txt", plain_text(&text).as_bytes())?;
            }
        }
        for (name, test) in &self.tests {
            let mut input = Vec::new();
            let mut answer = Vec::new();
            board::write(&mut input, test.rooks(), Form::Judge)?;
            write_steps(&mut answer, &test.plan())?;
            save(&format!("data/{name}.in"), &input)?;
            save(&format!("data/{name}.ans"), &answer)?;
        }
        Ok(())
    }
}

/// Builds the contest problem's hidden tests, each with its name: fixed edge cases, a generated
/// board of every layout at three sizes, and a largest board crowded into the bottom right corner.
fn secret_tests(max_rooks: usize, seed: u64) -> Result<Vec<(String, Board)>, BoardError> {
    let mut tests = vec![
        ("one-rook".to_owned(), Board::new([[0, 0]])?),
        ("in-the-way-down".to_owned(), Board::new([[0, 0], [0, 1], [1, 1]])?),
        ("in-the-way-up".to_owned(), Board::new([[2, 0], [2, 1], [1, 0]])?),
    ];
    for symmetry in 0..8 {
        let flipped = |line, bit| if symmetry & bit == 0 { line } else { 8 - line };
        let rooks = BLOCKS.map(|[row, col]| [flipped(row, 1), flipped(col, 2)]);
        let rooks = rooks.map(|[row, col]| if symmetry & 4 == 0 { [row, col] } else { [col, row] });
        tests.push((format!("in-the-way-both-{}", symmetry + 1), Board::new(rooks)?));
    }
    for rooks in [5, max_rooks / 5 + 5, max_rooks] {
        for &(name, shape, _) in SHAPES {
            // Each test has its own seed. With a shared seed, a small cluster would be the same
            // board as the uniform test.
            let seed = seed.rotate_left(32) ^ tests.len() as u64;
            tests.push((format!("{name}-{rooks}"), Board::generate(rooks, shape, seed)?));
        }
    }
    // A board crowded into the opposite corner, so that the longest plans also go up and left.
    let corner = Board::generate(max_rooks, crate::Shape::Corner, seed)?;
    let last = corner.size().rows - 1;
    let far = corner.rooks().iter().map(|rook| [last - rook.row, last - rook.col]);
    tests.push((format!("far-corner-{max_rooks}"), Board::new(far)?));
    Ok(tests)
}

/// Turns the contest problem's LaTeX statement into plain text. Only the few LaTeX commands that it
/// uses are handled.
fn plain_text(statement: &str) -> String {
    let spellings = [
        (r"\problemname{", ""),
        (r"\section*{", ""),
        (r"\texttt{", ""),
        (r"\times", "x"),
        (r"\le", "<="),
        ("}", ""),
        ("$", ""),
    ];
    spellings.iter().fold(statement.to_owned(), |text, (latex, plain)| text.replace(latex, plain))
}

//! Every file in `tests/fixtures/boards`, as its folder's `expected.tsv` says.

use std::fs::{self, File};

use nrooks::format::board::Options;
use nrooks::{Base, Board, Size};

use crate::{assert_mentions, read_with, told};

fn expectations(folder: &str) -> Vec<(File, Vec<String>)> {
    let folder = format!("{}/tests/fixtures/boards/{folder}", env!("CARGO_MANIFEST_DIR"));
    let table = fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    let rows =
        table.lines().skip(1).map(|line| line.split('\t').map(String::from).collect::<Vec<_>>());
    let rows: Vec<_> =
        rows.map(|row| (File::open(format!("{folder}/{}", row[0])).unwrap(), row)).collect();
    assert_eq!(rows.len() + 1, fs::read_dir(folder).unwrap().count(), "a file has no expectation");
    rows
}

#[test]
fn every_form_gives_its_cells_and_size() {
    for (file, row) in expectations("forms") {
        let options = match row[1].as_str() {
            "" => Options::default(),
            "--base 1" => Options { base: Some(Base::One), ..Options::default() },
            "--header yes" => Options { header: Some(true), ..Options::default() },
            flags => panic!("unknown flags {flags}"),
        };
        let expected = match row[0].as_str() {
            "many.txt" => vec![
                Board::new([[0, 0], [1, 0], [1, 1]]),
                Board::new([[0, 0], [0, 1], [0, 2], [0, 3]]),
                Board::new([[0, 0]]),
            ],
            "grid-spare-lines.txt" => {
                vec![Board::with_size([[1, 2], [2, 1], [2, 2]], Size::new(4, 6))]
            }
            "object-with-size.json" => {
                vec![Board::with_size([[2, 2], [2, 1], [1, 2]], Size::square(5))]
            }
            _ => vec![Board::new([[0, 1], [0, 3], [1, 3], [1, 4], [3, 3]])],
        };
        let boards = read_with(file, options).unwrap_or_else(|error| panic!("{row:?}: {error}"));
        assert_eq!(boards, expected.into_iter().map(Result::unwrap).collect::<Vec<_>>(), "{row:?}");
        let answers: Vec<String> =
            boards.iter().map(|board| board.min_moves().to_string()).collect();
        assert_eq!(answers.join(" "), row[2], "{row:?}");
    }
}

#[test]
fn every_bad_file_is_refused_for_its_reason() {
    for (file, row) in expectations("bad") {
        let parts: &[&str] = match row[0].as_str() {
            "shared-cell.txt" => &["rooks 0 and 2", "(0, 1)", "line 1, column 14"],
            "off-board.txt" => &["rook 1 at (1, 7)", "3x3", "--size 8"],
            "looks-one-based.txt" => &["--base 1"],
            "judge-with-zero.in" => &["--base 0", "line 2"],
            "judge-short.in" => &["4 rooks announced, 3 found"],
            "judge-huge-count.in" => &["limit of 100000000 rooks"],
            "negative.txt" => &["`-1`", "off the board", "column 9"],
            "fraction.csv" => &["`1.5` is not a whole number", "line 3"],
            "wraps.txt" => &["`4294967297` is too large"],
            "three-numbers.txt" => &["a rook has two numbers", "column 13"],
            "missing-cell.csv" => &["cell is empty", "line 3, column 3"],
            "cut-off.txt" => &["never closed"],
            "numpy-elided.txt" => &["rows were left out", "line 3"],
            "typo.txt" => &["the letter O", "line 2, column 3"],
            "typo-first-line.txt" => &["the letter O", "line 1, column 1"],
            "ragged-grid.txt" => &["shorter", "line 2"],
            "empty.txt" => &["no rooks"],
            name => panic!("nothing is expected of {name}"),
        };
        assert_mentions(&told(&read_with(file, Options::default()).expect_err(&row[0])), parts);
    }
}

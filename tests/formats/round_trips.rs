//! Random boards, written in each form and saved in each way, read back the same.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use nrooks::format::board::{Form, write};
use nrooks::text::recover_excerpt;
use nrooks::{Board, Cell, Shape, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{assert_mentions, read, told};

/// What opens the text, a rook, what stands between rooks, and what closes the text.
type Template = [&'static str; 4];

const LISTS: [Template; 9] = [
    ["[", "[$r,$c]", ",", "]"],
    ["[", "[$r $c]", "\n ", "]"],
    ["rooks = [\n    ", "($r, $c)", ",  # é\n    ", ",\n]"],
    ["int a[9][2] = {", "{$r, $c}", ", ", "}"],
    ["vec![", "vec![$r, $c]", ", ", "]"],
    ["array([", "[$r., $c.]", ",\n       ", "], dtype=float32)"],
    ["\"[", "[$r,$c]", ",", "]\""],
    ["{\"name\": \"é\", \"rooks\": [", "[$r, $c]", ", ", "], \"n\": 1}"],
    ["Input: rooks = [", "[$r,$c]", ",", "]"],
];

const TABLES: [Template; 8] = [
    ["", "$r,$c", "\n", "\n"],
    ["", "$r $c", "\n", ""],
    ["", "$r.000e+00 $c.0", "\n\n", ""],
    ["row\tcol\n", "$r\t$c", "\n", "\n"],
    ["Column, Row\n", "$c, $r", "\n", ""],
    ["Titre é;;\n;;\nnom;y;x\n", "Tour é;$c;$r", "\n", "\n;;\n"],
    [",r,c\n", "$i,$r,$c", "\n", "\n"],
    ["\"row\",\"col\"\n", "\"$r\",\"$c\"", "\n", "\n"],
];

fn fill([open, rook, between, close]: Template, rooks: &[Cell]) -> String {
    let rooks = rooks.iter().enumerate().map(|(index, cell)| {
        rook.replace("$r", &cell.row.to_string())
            .replace("$c", &cell.col.to_string())
            .replace("$i", &index.to_string())
    });
    format!("{open}{}{close}", rooks.collect::<Vec<_>>().join(between))
}

const WAYS_TO_SAVE: usize = 6;

fn save(text: &str, ending: &str, way: usize) -> Vec<u8> {
    let text = text.replace('\n', ending);
    let marked = format!("\u{feff}{text}");
    match way {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        4 => text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        _ => {
            let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
            gzip.write_all(text.as_bytes()).unwrap();
            gzip.finish().unwrap()
        }
    }
}

fn boards(rooks: std::ops::Range<usize>) -> impl Strategy<Value = Board> {
    (rooks, select(&[Shape::Uniform, Shape::Corner, Shape::Column][..]), any::<u64>())
        .prop_map(|(rooks, shape, seed)| Board::generate(rooks, shape, seed).unwrap())
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn lists_and_tables(
        board in boards(1..40),
        template in select([&LISTS[..], &TABLES[..]].concat()),
        ending in select(&["\n", "\r\n", "\r"][..]),
        way in 0..WAYS_TO_SAVE,
    ) {
        prop_assert_eq!(read(save(&fill(template, board.rooks()), ending, way)), Ok(vec![board]));
    }

    #[test]
    fn what_we_write(board in boards(1..40), form in select(&[Form::List, Form::Table, Form::Judge][..])) {
        let mut text = Vec::new();
        write(&mut text, board.rooks(), form)?;
        prop_assert_eq!(read(text), Ok(vec![board]));
    }

    #[test]
    fn grids(
        board in boards(3..12),
        (spare_rows, spare_cols) in (0..3_u32, 0..3_u32),
        [rook, empty, gap] in select(&[["R", ".", ""], ["1", "0", " "], ["1", "0", ""], ["♜", "·", " "], ["#", ".", ""], ["x", "", ";"]][..]),
    ) {
        let size = Size::new(board.size().rows + spare_rows, board.size().cols + spare_cols);
        let line = |row| {
            let squares = (0..size.cols).map(|col| if board.rooks().contains(&Cell::new(row, col)) { rook } else { empty });
            squares.collect::<Vec<_>>().join(gap) + "\n"
        };
        let mut in_reading_order = board.rooks().to_vec();
        in_reading_order.sort_unstable();
        let expected = Board::with_size(in_reading_order, size)?;
        prop_assert_eq!(read((0..size.rows).map(line).collect::<String>()), Ok(vec![expected]));
    }

    #[test]
    fn numbers_of_every_length(values in prop::collection::btree_set((any::<u32>(), 1..32_u32), 20..30), list: bool) {
        let rooks: Vec<Cell> = values.iter().zip(0..).map(|(&(value, shift), col)| Cell::new(value >> shift, col)).collect();
        let size = Size::square(u32::MAX);
        let text = fill(if list { LISTS[0] } else { TABLES[0] }, &rooks);
        let options = nrooks::format::board::Options { size: Some(size), ..Default::default() };
        prop_assert_eq!(crate::read_with(text.as_bytes(), options), Ok(vec![Board::with_size(rooks, size)?]));
    }

    #[test]
    fn no_cut_off_list_is_accepted(board in boards(1..6), template in select(&LISTS[..])) {
        let text = fill(template, board.rooks());
        for end in 0..text.len() {
            let cut = &text.as_bytes()[..end];
            prop_assert!(read(cut).is_err(), "{}", String::from_utf8_lossy(cut));
        }
    }
}

#[test]
fn texts_longer_than_the_window() {
    let board = Board::generate(120_000, Shape::Uniform, 3).unwrap();
    for (template, way) in LISTS.into_iter().chain(TABLES).zip((0..WAYS_TO_SAVE).cycle()) {
        let read = read(save(&fill(template, board.rooks()), "\r\n", way));
        assert!(read.is_ok_and(|boards| boards == [board.clone()]), "{template:?}");
    }
}

#[test]
fn a_fault_that_has_streamed_past_still_has_its_place() {
    let mut rooks = Board::generate(300_000, Shape::Uniform, 3).unwrap().rooks().to_vec();
    (rooks[7], rooks[150_000]) = (Cell::new(111, 222), Cell::new(111, 222));
    for (template, written) in
        [(LISTS[0], "[111,222]"), (LISTS[1], "[111 222]"), (TABLES[3], "\n111\t222\r")]
    {
        let text = fill(template, &rooks).replace('\n', "\r\n");
        let before = &text[..text.rfind(written).unwrap() + usize::from(written.starts_with('\n'))];
        let (line, column) =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
        let error = read(&text).unwrap_err();
        assert!(error.lacks_excerpt());
        assert_mentions(
            &told(&recover_excerpt(error, text.as_bytes())),
            &[
                "rooks 7 and 150000",
                &format!("line {line}, column {column}\n"),
                &written.trim().replace('\t', " "),
            ],
        );
    }
}

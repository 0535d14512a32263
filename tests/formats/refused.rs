//! Texts that a careless reader would turn into some valid board.

use nrooks::Size;
use nrooks::format::board::{Options, Reader};

use crate::{assert_mentions, read, read_with, told};

#[test]
fn each_is_refused_at_its_fault() {
    let cases = [
        ("[[O,1],[0,0]]", "line 1, column 3: `O` is not a number"),
        ("[[0,0],[1]]", "column 8: a rook has two numbers"),
        ("[[5][0,0]]", "column 2: a rook has two numbers"),
        ("[[0,0],[],[1,1]]", "column 8: a rook has two numbers"),
        ("[[],[0,0]]", "column 1: expected a list of rooks"),
        ("[[0,0],,[1,1]]", "column 8: expected a rook"),
        ("[[0,0], ... [1,1]]", "column 9: `...` shows that rows were left out"),
        ("[[0,0],[1,1)]", "column 12: expected `]`"),
        ("[[0,0],[1,1]],[2,2]]", "column 15: expected the end of the line"),
        ("[0,0],[1,1]]", "column 12: expected a rook"),
        ("[[0,0],[1,1]] * 2", "column 15: expected the end of the line"),
        ("np.array([[0,1],[0,0]]).T", "column 24: expected the end of the line"),
        ("f([[0,0]], [[0,0]])", "column 12: expected `)`"),
        ("[0,0,1,1]", "column 6: a rook has two numbers"),
        ("[[[0,0]],[[0,0]]]", "a list of lists"),
        ("[[0,0],/* [1,1]]", "column 8: this comment is never closed"),
        ("[[0,0],[1e99,1]]", "too large"),
        ("[[0,0],[1.0000000000000000001,1]]", "not a whole number"),
        ("[{row:0,row:0}]", "one row and one column"),
        ("My board\n[[0,0]]", "line 1, column 1: expected a list"),
        ("[[0,0]]\n[[0,0],[1,0\n", "line 2, column 8: board 2: this bracket is never closed"),
        ("[[0,0],[0,0]]\n[[0,0]]", "board 1: rooks 0 and 1"),
        ("Input: [[0,0]]\n[[0,0]]", "line 2, column 1: board 2: this list is outside"),
        ("[[0,0]]\nOutput: 0\nboard = [[0,0]]", "line 3, column 1: board 2: this list is outside"),
        ("n = 3\nrooks = [[0,0],[1,1]]", "column 5: n is 3, but the list has 2 rooks"),
        ("rows = [0, 1]\ncols = [1, 1]", "column 8: expected a list of rooks"),
        ("data.frame(row=c(0,1), col=c(1,1))", "all the rows and then"),
        ("cbind(c(0,1), c(0,0))", "all the rows and then"),
        ("pd.DataFrame([[1,0],[1,1]], columns=['col','row'])", "the column first"),
        ("[]", "no rooks"),
        ("# only a comment\n", "no rooks"),
        ("row,col\n", "no rooks"),
        (r#"{"rooks":[[0,0]],"rooks":[[0,0]]}"#, "column 18: the key `rooks` comes twice"),
        (r#"{"board":[[0,0]]}"#, "no `rooks` key"),
        (r#"{"rooks":[0,0]}"#, "column 10: expected a list of rooks"),
        (r#"{"rooks":[[0,0]],"a":"b"#, "column 22: this string is never closed"),
        (r#"{"rooks":[[0,0],[1,0]],"size":1}"#, "column 31: a 1x1 board is too small"),
        (r#"[{"rooks":[[0,0]]},"#, "never closed"),
        ("My board\n0 0\n1 1", "line 1, column 1: `My` is not a number"),
        ("O O\n1 1\n0 1", "the letter O"),
        ("0,0\nrow,col\n0,0", "line 2, column 1: `row` is not a number"),
        ("a,1,1\nname,row,col\nb,0,0", "line 2, column 6: `row` is not a number"),
        ("a,1,1\nname,row,col,w\nb,0,0,5", "line 1, column 1: this looks like a rook"),
        ("row,col,row\n0,0,1", "column 9: both `row` and `row` could be"),
        ("row,col\n0,0,1\n1,1,1", "line 2, column 5: a rook has two numbers"),
        ("id,row,col,weight\n1,0,0,1\n2,1,1", "line 3, column 6: this row has 3 cells"),
        ("id,row,col\n1,0,0\n#2,1,1", "line 3, column 1: cannot tell"),
        ("name,row,col\n\"a,0,0\nb,1,1", "line 2, column 1: this quote is not closed"),
        ("0,O,1\n1,0,0\n2,2,2", "line 1, column 3"),
        ("2 0 5\n1 1 5\n0 2 5", "line 1, column 5: a rook has two numbers"),
        ("0,0,2\n1,1,1\n1,2,0", "line 3, column 1: this row has three numbers"),
        ("0 0\n1\n1 1", "line 2, column 2: a rook has two numbers"),
        ("0;0\n1.000;1", "line 2, column 1: cannot tell"),
        ("row,col\n0,0\n#N/A,1", "line 3, column 1: `#N/A` is not a number"),
        ("0;0\n####;1", "line 2, column 1: `####` is not a number"),
        ("name,row,col\na,0,0\nb,1,1\nTotal,1,2", "line 4, column 1: this row sums up"),
        ("|name|row|col|\n|a|0|0|\n|b|1|1|\n|Total|1|2|", "line 4, column 1: this row sums up"),
        ("0 0\n-1 1", "line 2, column 1: `-1` is negative"),
        ("1\n1 1\n2 2", "line 3, column 1: 1 rook announced, but more follow"),
        ("2,\n1,1\n2,2", "line 1, column 3: this cell is empty"),
        ("R..\n.Z.\n..R", "line 2, column 2: `Z` is neither"),
        ("R..\n.X.\n..R", "line 2, column 2: `X` is not how"),
        ("R...\n....\n\nR...\n....", "line 4, column 1: an empty line breaks"),
        ("RR.\n.R.", "too small for 3 rooks"),
        ("PK\x03\x04", "workbook"),
    ];
    let wrong = cases.iter().filter_map(|(text, expected)| match read(text) {
        Err(error) if error.to_string().contains(expected) => None,
        other => Some(format!("{text}\n=> {:?}\n", other.map_err(|error| error.to_string()))),
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_size_that_disagrees_with_the_text() {
    let options = |side| Options { size: Some(Size::square(side)), ..Options::default() };
    for text in ["R..\n...\n...", r#"{"size":3,"rooks":[[0,0]]}"#] {
        assert!(read_with(text.as_bytes(), options(3)).is_ok());
        assert_mentions(
            &told(&read_with(text.as_bytes(), options(4)).unwrap_err()),
            &["3x3", "4x4", "--size"],
        );
    }
}

#[test]
fn a_second_board_where_one_is_needed() {
    let mut reader = Reader::open(&b"[[0,0]]\n[[0,0]]"[..], Options::default()).unwrap();
    assert_mentions(
        &told(&reader.only_board(&mut Vec::new()).unwrap_err()),
        &["one board", "line 2"],
    );
}

#[test]
fn the_caret_stands_under_the_spot_in_a_short_escaped_window() {
    let text = format!("[{}/*♜\x1b*/[1,\x1b[2J],{}]", "[0,0],".repeat(50), "[0,0],".repeat(50));
    assert_eq!(
        read(text).unwrap_err().report("a\x07.txt"),
        "`\\u{1b}` is not a number
  --> a\\u{7}.txt, line 1, column 311
   | …0,0],[0,0],[0,0],[0,0],/*♜\\u{1b}*/[1,\\u{1b}[2J],[0,0],[0,0],[0,0],[0,0],[0…
   |                                       ^"
    );
}

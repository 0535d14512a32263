//! One board, which is not its own mirror image, in many spellings.

use nrooks::format::board::{Form, Options, Reader};
use nrooks::{Base, Board, Size};

use crate::{assert_mentions, read, read_with, told};

fn the_board() -> Board {
    Board::new([[0, 1], [0, 2], [2, 2]]).unwrap()
}

#[track_caller]
fn assert_all_read(texts: &[&str]) {
    let misread = texts.iter().filter_map(|text| match read(text) {
        Ok(boards) if boards == [the_board()] => None,
        other => Some(format!("{text}\n=> {:?}\n", other.map_err(|error| told(&error)))),
    });
    let misread: Vec<String> = misread.collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn lists_in_many_languages() {
    assert_all_read(&[
        "int rooks[3][2] = {{0, 1}, {0, 2}, {2, 2}};",
        "std::array<std::pair<int, int>, 3> rooks{{{0, 1}, {0, 2}, {2, 2}}};",
        "let rooks: [[u32; 2]; 3] = [[0, 1], [0, 2], [2, 2]];",
        "let rooks = &[(0u32, 1_u32), (0, 2), (2, 2)];",
        "[Cell { row: 0, col: 1 }, Cell { col: 2, row: 0 }, Cell { row: 2, col: 2 }]",
        "rooks := [][2]int{{0, 1}, {0, 2}, {2, 2}}",
        "[[0 1] [0 2] [2 2]]",
        "val rooks = arrayOf(intArrayOf(0, 1), intArrayOf(0, 2), intArrayOf(2, 2))",
        "var rooks = List.of(List.of(0L, 1L), List.of(0L, 2L), List.of(2L, 2L));",
        "var rooks = new int[3, 2]\n{\n    { 0, 1 },\n    { 0, 2 },\n    { 2, 2 }\n};",
        "new List<int[]>() { new[] { 0, 1 }, new int[2] { 0, 2 }, new[] { 2, 2 } }",
        "rooks <- list(c(0, 1), c(0, 2), c(2, 2))",
        "rooks = [0 1; 0 2; 2 2]; % MATLAB",
        "$rooks = array(array(0, 1), array(0, 2), array(2, 2));",
        "const rooks: number[][] = [\n  [0, 1], // first [9, 9]\n  /* [1, 1], */ [0, 2],\n  [2, 2],\n];",
        "import numpy as np\nrooks = np.array([[0, 1], [0, 2], [2, 2]], dtype=np.int32)",
        "Out[3]:\narray([[0., 1.],\n       [0., 2.],\n       [2., 2.]], shape=(3, 2))",
        "[(np.int64(0), np.int64(1)), (np.int64(0), np.int64(2)), (np.int64(2), np.int64(2))]",
        ">>> Solution().minMoves(rooks = [[0,1],[0,2],[2,2]])",
        "assert candidate(rooks = [[0,1],[0,2],[2,2]]) == 3",
        "(0, 1)\n(0, 2)\n(2, 2)\n",
        "[0,1],[0,2],[2,2]",
        ">>> rooks\n[[0,1],[0,2],[2,2]]",
        "In [2]: rooks\nOut[2]: \narray([[0,1],[0,2],[2,2]], np.int32)",
        "assert_eq!(min_moves(&[[0,1],[0,2],[2,2]]), 3);",
        "const rooks = [[0,1],[0,2],[2,2]] as const;",
        "pd.DataFrame([[0,1],[0,2],[2,2]], columns=['row', 'col'])",
        "((0, 1), (0, 2), (2, 2),)",
        r#"[["0","1"],["0","2"],["2","2"]]"#,
        "“[[0,1],[0,2],[2,2]]”",
        "rooks = '''\n[[0,1],[0,2],[2,2]]\n'''",
        "```python\nrooks = [[0,1],[0,2],[2,2]]\n```\n",
        "rooks\u{a0}=\u{a0}[[0,\u{a0}1],[0,2],[2,2]]\u{200b}",
    ]);
}

#[test]
fn pasted_statements() {
    assert_all_read(&[
        "Given rooks[i] = [xi, yi], find 1 number.\n\nInput: rooks = [[0,1],[0,2],[2,2]]\n\nOutput: 3\n\
         Explanation: move [0,1] to [1,1]\nand then (1, 1) left.\nConstraints:\n1 <= n <= 500",
        "**Input:** `rooks = [[0,1],[0,2],[2,2]]`\n**Output:** 3",
        "Input: rooks = [[0,1],[0,2],[2,2]] Output: 3",
        "Input\nrooks =\n[[0,1],[0,2],[2,2]]\nOutput\n3\nExpected\n3",
        "rooks = [[0,1],[0,2],[2,2]]\nOutput: 3",
        "rooks = [[0,1],[0,2],[2,2]]\nexpected = 3",
        "- Input: n = 3, rooks = [[0,1],[0,2],[2,2]]\n- Output: 3",
        "输入：rooks = [[0,1],[0,2],[2,2]]\n输出：3",
        "Input:\n(0,1)\n(0,2)\n(2,2)\nOutput: 3",
    ]);
    let two =
        "Example 1:\nInput: [[0,0]]\nOutput: 0\nExample 2:\nInput: [[0,1],[0,2],[2,2]]\nOutput: 3";
    for text in [two, &two.replace('\n', " "), &two.replace("2:\nInput", "2:\nInput 2")] {
        assert_eq!(read(text).unwrap(), [Board::new([[0, 0]]).unwrap(), the_board()], "{text}");
    }
}

#[test]
fn objects() {
    assert_all_read(&[
        r#"{"note": "a \" ] [[9,9]]", "was": {"rooks": [[5,5]]}, "rooks": [[0,1],[0,2],[2,2]], "size": 3}"#,
        r#"{"rooks": [{"col":1,"row":0},{"col":2,"row":0},{"col":2,"row":2}], "size": null}"#,
        r#"[{"id": -1.5e3, "rooks": "[[0,1],[0,2],[2,2]]"}]"#,
        "{\"x\":0,\"y\":1}\n{\"x\":0,\"y\":2}\n{\"x\":2,\"y\":2}",
        "{'rooks': [(0, 1), (0, 2), (2, 2)], 'valid': True}",
        "{ rooks: [[0, 1], [0, 2], [2, 2]], }",
        "case = {\"rooks\": [[0, 1], [0, 2], [2, 2]], \"moves\": 3}",
    ]);
    let lines = "{\"rooks\":[[0,0]],\"size\":[2,3]}\n\n{\"rooks\":[[0,1],[0,2],[2,2]]}\n";
    let first = Board::with_size([[0, 0]], Size::new(2, 3)).unwrap();
    assert_eq!(read(lines).unwrap(), [first, the_board()]);
}

#[test]
fn tables() {
    assert_all_read(&[
        "0,1\r0,2\r2,2",
        "0\t1\n0  2\n\n 2 2 # last\n",
        "```csv\nrow,col\n0,1\n0,2\n2,2\n```",
        "Row,R,C\n0,0,1\n1,0,2\n2,2,2",
        "row_num,colIdx,row\n1,1,0\n2,2,0\n3,2,2",
        "# columns: (col, row)\n1,0\n2,0\n2,2",
        "# col,row\na,1,0\nb,2,0\nc,2,2",
        "0,1 # x=(0)\n0,2\n2,2",
        "a (white),0,1\nb,0,2\nc,2,2",
        "\t0\t1\n0\t0\t1\n1\t0\t2\n2\t2\t2",
        "row  col\n0    0    1\n1    0    2\n2    2    2",
        "      [,1] [,2]\n [1,]    0    1\n [2,]    0    2\n[10,]    2    2",
        "```\n3 # n (rooks)\n1 2\n1 3\n3 3\n```",
        "0;1;\n0;2;\n2;2;\n",
        ",0,1\n,0,2\n,2,2\n",
        "0,0;1,0\n0,0;2,0\n2,0;2,0\n",
        "0.000 1.000\n0.000 2.000\n2.000 2.000\n",
        "sep=;\nC;R\n1;0\n2;0\n2;2\n",
        "# col row\n1 0\n2 0\n2 2\n",
        "# the col and then the row are not what follows\n0 1\n0 2\n2 2\n",
        "Rooks by row and col (3 of them)\n\nrow,col\n0,1\n0,2\n2,2",
        "x,y,Column index,rook_row\n7,7,1,0\n7,7,2,0\n7,7,2,2",
        "#,row,col\n1,0,1\n2,0,2\n3,2,2",
        "name,row,col,note\n\"a, \"\"b\"\"\",\"0\",1,\"two\n1,1,1,lines\"\nTower #2,0,2\n'tis,2,2,",
        "\"row\" \"col\"\n\"1\" 0 1\n\"2\" 0 2\n\"3\" 2 2\n",
        "\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",0,2\n\"3\",2,2\n",
        "   row  col\n0    0    1\n4    0    2\n7    2    2",
        "   0  1\n0  0  1\n1  0  2\n2  2  2",
        ",0,1\n3,0,1\n5,0,2\n6,2,2",
        "0,0,1\n1,0,2\n2,2,2",
        "Rook A,0,1\nRook B,0,2\nRook C,2,2",
        "| col | row |\n|-----|----:|\n| 1 | 0 |\n| 2 | 0 |\n| 2 | 2 |",
        "3\r\n1 2\r\n1 3\r\n3 3\r\n\x1a",
    ]);
}

#[test]
fn grids() {
    assert_all_read(&[
        ".♜♖\n...\n..♜\u{fe0e}\n",
        "# a comment\n.##\n...\n..#\n",
        "011\n000\n001",
        "0,1,1\n0,0,0\n0,0,1",
        "0.0 1.0 1.0\n0.0 0.0 0.0\n0.0 0.0 1.0",
        ",R,R\n,,\n,,R\n",
        "\tx\tx\n\t\t\n\t\tx\n",
        "\n  . R R\n\n  . . .\n\n  . . R\n",
        "|_|X|X|\n|_|_|_|\n|_|_|X|",
    ]);
    assert_eq!(read("#..\n#..\n#..").unwrap(), [Board::new([[0, 0], [1, 0], [2, 0]]).unwrap()]);
    assert_eq!(
        read("#..\n..#\n...").unwrap(),
        [Board::with_size([[0, 0], [1, 2]], Size::square(3)).unwrap()]
    );
}

#[test]
fn options_override_detection() {
    let with = |text: &str, options| read_with(text.as_bytes(), options).unwrap();
    let none = Options::default();
    assert_eq!(with("1 1\n0 0", none), [Board::new([[1, 1], [0, 0]]).unwrap()]);
    let grid = Options { form: Some(Form::Grid), ..none };
    assert_eq!(with("1 1\n0 0", grid), [Board::new([[0, 0], [0, 1]]).unwrap()]);
    let header = Options { header: Some(true), ..none };
    assert_eq!(with("Title\na,b\n0,1\n0,2\n2,2", header), [the_board()]);
    assert_eq!(with("start_col,b\n1,0\n2,0\n2,2", header), [the_board()]);
    assert_eq!(with("# a b\n0 1\n0 2\n2 2", header), [the_board()]);
    assert_eq!(with("My board\na b\n0 1\n0 2\n2 2", header), [the_board()]);
    assert_eq!(with("[[0 1 1]\n [0 0 0]\n [0 0 1]]", grid), [the_board()]);
    assert_eq!(with("3\n0 1\n0 2\n2 2", Options { base: Some(Base::Zero), ..none }), [the_board()]);
    assert_eq!(with(".RR\n...\n..R", Options { base: Some(Base::One), ..none }), [the_board()]);
}

#[test]
fn what_was_assumed_is_noted() {
    let notes = |text: &str| {
        let mut reader = Reader::open(text.as_bytes(), Options::default()).unwrap();
        let mut notes = Vec::new();
        _ = reader.next_board(&mut notes);
        notes.iter().map(ToString::to_string).collect::<String>()
    };
    for header in ["0,1", "\"0\",\"1\"", "0,1 "] {
        assert_mentions(&notes(&format!("{header}\n0,1\n1,1")), &["--header yes"]);
    }
    assert_mentions(&notes("0 1\n0 0\n1 1"), &["--header yes"]);
    assert_mentions(&notes("3\n1 1\n2 1\n2 2"), &["counted from 1", "--base 0"]);
    assert_mentions(&notes("0,0,1\n1,0,2\n2,2,2"), &["index"]);
    for plain in ["row,col\n0,1\n1,1", "# mine\n0 1\n1 1", "3\n1 1\n2 1\n2 3"] {
        assert_eq!(notes(plain), "");
    }
}

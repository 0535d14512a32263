//! Plan files.

use nrooks::format::plan::{Judged, verify, write_json, write_steps, write_text};
use nrooks::text::ReadError;
use nrooks::{Base, Board, Shape, Verdict};

use crate::{assert_mentions, read, told};

fn judge(text: &str) -> Result<Judged, ReadError> {
    verify(
        text.as_bytes(),
        &Board::new([[0, 0], [0, 1]]).unwrap(),
        Base::Zero,
        &mut |_| {},
        &mut Vec::new(),
    )
}

#[test]
fn each_form_reads_back_the_moves_written() {
    for rooks in 1..40 {
        let board = Board::generate(rooks, Shape::Cluster, 5).unwrap();
        let plan = board.plan();
        let mut texts = [const { Vec::new() }; 4];
        write_text(&mut texts[0], &plan, Base::Zero).unwrap();
        write_text(&mut texts[1], &plan, Base::One).unwrap();
        write_json(&mut texts[2], &board, &plan).unwrap();
        write_steps(&mut texts[3], &plan).unwrap();
        assert_eq!(read(&texts[2]), Ok(vec![board.clone()]));
        for (form, text) in texts.iter().enumerate() {
            let (mut played, mut notes) = (Vec::new(), Vec::new());
            let judged =
                verify(&text[..], &board, Base::One, &mut |slide| played.push(slide), &mut notes)
                    .unwrap();
            assert_eq!((judged.verdict, notes), (Verdict::Minimal { moves: plan.moves() }, vec![]));
            assert!(form == 3 || plan.slides().eq(played));
        }
    }
}

#[test]
fn verdicts_speak_in_the_plans_base() {
    for (text, expected) in [
        ("Rook 1 : ( 0,1 ) → (1, 1)  # down\r\n", "minimal: 1 move"),
        ("# mine\n# 1 move, base 1\nrook 2: (1, 2) -> (2, 2)", "minimal: 1 move"),
        ("# 0 moves, base 1\n", "rooks 1 and 2 share row 1"),
        ("3\n1 D\n1 U\n1 D\n", "3 moves, 2 more than the minimum of 1"),
        ("1\n1 R\n", "illegal move 1: rook 1 going right from (1, 1) runs into rook 2 at (1, 2)"),
        ("2\n1 D\n3 D\n", "illegal move 2: there is no rook 3, only 1 to 2"),
        ("# base 1\nrook 1: (1, 1) -> (0, 1)", "rook 1 going up from (1, 1) goes off the board"),
        ("rook 1: (0, 1) -> (0, -1)", "runs into rook 0"),
        (r#"{"slides":[{"to":[9999999999,0],"from":[0,0],"rook":0}]}"#, "goes off the board"),
    ] {
        let judged = judge(text).unwrap();
        assert_mentions(&judged.verdict.display(judged.base).to_string(), &[expected]);
    }
}

#[test]
fn a_stated_total_is_not_trusted() {
    let there = "rook 0: (0, 0) -> (1, 0)\n";
    let text = format!("# 1 move, base 0\n{there}rook 0: (1, 0) -> (0, 0)\n{there}");
    let (board, mut notes) = (Board::new([[0, 0], [0, 1]]).unwrap(), Vec::new());
    let judged = verify(text.as_bytes(), &board, Base::Zero, &mut |_| {}, &mut notes).unwrap();
    assert_eq!(judged.verdict, Verdict::Longer { moves: 3, minimum: 1 });
    assert_eq!(notes[0].to_string(), "the plan states 1 move, but makes 3");
    let judged = judge(r#"{"moves":0,"slides":[{"rook":0,"from":[0,0],"to":[1,0]}]}"#).unwrap();
    assert_eq!(judged.verdict, Verdict::Minimal { moves: 1 });
}

#[test]
fn bad_plans_are_refused_at_their_fault() {
    for (text, expected) in [
        ("", "empty"),
        ("hello", "column 1"),
        ("# 1 move, base 2\n", "0 or 1"),
        ("rook 0: (0, 0) -> (1, O)", "the letter O"),
        ("rook 0: (0, 0) -> (1, 0", "expected `)`"),
        ("rook 0: (0, 0) -> (1, 0) -> (1, 1)", "column 26"),
        ("1 D\n", "the first line must hold only the number of moves"),
        ("999999999999\n1 D\n", "999999999999 steps announced, 1 found"),
        ("1\n1 D\n1 U\n", "line 3"),
        ("-1\n1 D\n", "line 1"),
        ("1\n1 X\n", "line 2, column 3"),
        ("1\n0 D\n", "counts from 1"),
        (r#"{"rooks":[[0,0],[0,1]]}"#, "no `slides` key"),
        (r#"{"slides":[{"rook":0,"from":[0,0]}]}"#, "column 12"),
        (r#"{"slides":[{"rook":0,"from":[0,0],"to":[1,0]}"#, "never closed"),
        (r#"{"size":[3,3],"slides":[]}"#, "another board: it is 3x3, not 2x2"),
        (
            r#"{"slides":[{"rook":7,"from":[0,0],"to":[1,0]}],"rooks":[[0,0],[1,1]]}"#,
            "another board: its rook 1",
        ),
    ] {
        assert_mentions(&told(&judge(text).expect_err(text)), &[expected]);
    }
}

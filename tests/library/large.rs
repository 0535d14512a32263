//! Boards too large to search: seeded ones, and those whose answer has a formula.

use nrooks::{Board, Cell, Method, MethodError, Shape, Size, Verdict, Verifier};
use proptest::prelude::*;

use crate::reference::{assignment_cost, is_peaceful, seeded, walk};

pub const SHAPES: [Shape; 6] =
    [Shape::Uniform, Shape::Row, Shape::Column, Shape::Corner, Shape::Cluster, Shape::Peaceful];

/// Any shape, anywhere on a board with up to `spare` spare lines each way.
pub fn boards(max_rooks: usize, spare: u32) -> impl Strategy<Value = Board> {
    let margins = proptest::array::uniform4(0..=spare / 2);
    (1..=max_rooks, proptest::sample::select(&SHAPES[..]), any::<u64>(), margins).prop_map(
        |(rooks, shape, seed, [top, bottom, left, right])| {
            let inner = Board::generate(rooks, shape, seed).unwrap();
            let cells = inner.rooks().iter().map(|cell| Cell::new(top + cell.row, left + cell.col));
            let side = inner.size().rows;
            Board::with_size(cells, Size::new(top + side + bottom, left + side + right)).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_methods_cost_what_an_assignment_solver_finds(board in boards(60, 0)) {
        let expected = assignment_cost(&board);
        prop_assert_eq!(board.min_moves_by(Method::Counting), Ok(expected));
        prop_assert_eq!(board.min_moves_by(Method::Sorting), Ok(expected));
    }

    #[test]
    fn plans_are_legal_and_cost_what_an_assignment_solver_finds(board in boards(40, 24)) {
        let (plan, moves) = (board.plan(), assignment_cost(&board));
        prop_assert_eq!(board.min_moves(), moves);
        prop_assert_eq!(plan.steps().count() as u64, moves);
        prop_assert_eq!(walk(&board, plan.steps()), Ok(plan.targets()));
        prop_assert!(is_peaceful(&plan.targets()));
        for rook in 0..board.rooks().len() {
            prop_assert!(plan.slides().filter(|slide| slide.rook == rook).count() <= 2);
        }
    }

    #[test]
    fn methods_and_plans_agree_on_thousands_of_rooks(board in boards(3000, 0)) {
        let moves = board.min_moves_by(Method::Sorting).unwrap();
        prop_assert_eq!(board.min_moves_by(Method::Counting), Ok(moves));
        prop_assert_eq!(board.verify(board.plan().slides()), Verdict::Minimal { moves });
    }
}

#[test]
fn a_million_rooks_in_a_corner() {
    let rooks: Vec<[u32; 2]> = (0..1_000_000).map(|rook| [rook / 1000, rook % 1000]).collect();
    assert_eq!(nrooks::min_moves(&rooks), Ok(999_000_000_000));
    let board = Board::new(rooks).unwrap();
    assert_eq!(board.min_moves_by(Method::Sorting), Ok(999_000_000_000));
    assert_eq!(board.plan().moves(), 999_000_000_000);
}

#[test]
fn byte_counters_wrap_on_the_first_and_the_last_line() {
    for n in [255, 256, 257, 511, 512, 513, 65_536, 65_537] {
        for row in [0, n - 1] {
            let rooks: Vec<[u32; 2]> = (0..n).map(|col| [row, col]).collect();
            assert_eq!(nrooks::min_moves(&rooks), Ok(u64::from(n) * u64::from(n - 1) / 2), "{n}");
        }
    }
}

#[test]
fn spare_lines_cost_no_memory() {
    for side in [1_000_000_000, u32::MAX] {
        // A column of rooks spreads to both sides, or to one side at the edge.
        for (col, moves) in [(side / 2, 250_000), (side - 1, 499_500)] {
            let rooks = (1..=1000).map(|rook| [side - rook, col]);
            let board = Board::with_size(rooks, Size::square(side)).unwrap();
            assert_eq!(board.verify(board.plan().slides()), Verdict::Minimal { moves });
        }
    }
}

#[test]
fn counting_by_name_refuses_spare_lines() {
    let size = Size::new(2, 3);
    let board = Board::with_size([[0, 0], [0, 1]], size).unwrap();
    assert_eq!(
        board.min_moves_by(Method::Counting),
        Err(MethodError::SpareLines { rooks: 2, size })
    );
    let message = MethodError::SpareLines { rooks: 2, size }.to_string();
    assert!(message.contains("a 2x3 board with 2 rooks"), "{message}");
}

#[test]
fn a_verifier_counts_the_moves_as_they_come() {
    let board = Board::generate(50, Shape::Corner, 1).unwrap();
    let mut game = Verifier::new(&board);
    for (step, made) in board.plan().steps().zip(1..) {
        game.play(step).unwrap();
        assert_eq!(game.moves(), made);
    }
    assert_eq!(game.moves(), assignment_cost(&board));
}

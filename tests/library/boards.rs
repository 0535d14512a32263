//! What is and is not a board.

use std::collections::HashSet;
use std::iter;

use nrooks::{Board, BoardError, Cell, MAX_ROOKS, Shape, Size};
use proptest::prelude::*;

use crate::large::SHAPES;
use crate::reference::{is_peaceful, seeded};

#[test]
fn errors_name_the_rooks_and_cells_at_fault() {
    let message = |rooks: &[[u32; 2]]| {
        let error = nrooks::min_moves(rooks).unwrap_err();
        assert_eq!(Board::new(rooks).unwrap_err(), error);
        error.to_string()
    };
    assert_eq!(message(&[]), "there are no rooks");
    assert_eq!(message(&[[0, 0], [1, 2]]), "rook 1 at (1, 2) is off the 2x2 board");
    assert_eq!(message(&[[u32::MAX, 0]]), "rook 0 at (4294967295, 0) is off the 1x1 board");
    assert_eq!(message(&[[0, 1], [2, 2], [0, 1]]), "rooks 0 and 2 share the cell (0, 1)");
}

#[test]
fn a_board_needs_a_line_for_each_rook() {
    for size in [Size::new(1, 9), Size::new(9, 1), Size::new(0, 0)] {
        assert_eq!(
            Board::with_size([[0, 0], [0, 1]], size),
            Err(BoardError::TooSmall { rooks: 2, size })
        );
    }
}

#[test]
fn too_many_rooks_are_refused_before_any_allocation() {
    let too_many = Err(BoardError::TooManyRooks { limit: MAX_ROOKS });
    assert_eq!(Board::new(iter::repeat([0, 0])), too_many);
    assert_eq!(Board::generate(MAX_ROOKS + 1, Shape::Row, 0), too_many);
    assert_eq!(Board::generate(usize::MAX, Shape::Row, 0), too_many);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_first_fault_is_the_one_that_a_plain_scan_finds(
        rooks in (1..80_u32).prop_flat_map(|side| prop::collection::vec([0..side, 0..side], 1..200)),
    ) {
        let n = u32::try_from(rooks.len()).unwrap();
        let off = rooks.iter().position(|rook| rook[0] >= n || rook[1] >= n).map(|rook| {
            BoardError::OffBoard { rook, cell: rooks[rook].into(), size: Size::square(n) }
        });
        let shared = (0..rooks.len()).find_map(|second| {
            let first = rooks[..second].iter().position(|&other| other == rooks[second])?;
            Some(BoardError::SharedCell { rooks: [first, second], cell: rooks[first].into() })
        });
        prop_assert_eq!(nrooks::min_moves(&rooks).err(), off.or(shared));
    }
}

#[test]
fn one_repeat_is_found_among_many_rooks() {
    for shape in SHAPES {
        let mut rooks = Board::generate(300_000, shape, 1).unwrap().rooks().to_vec();
        rooks[299_999] = rooks[17];
        let expected = BoardError::SharedCell { rooks: [17, 299_999], cell: rooks[17] };
        assert_eq!(Board::new(rooks), Err(expected));
    }
}

#[test]
fn generated_boards_have_their_shape() {
    let spread = |board: &Board, line: fn(&Cell) -> u32| {
        let lines = board.rooks().iter().map(line);
        lines.clone().max().unwrap() - lines.min().unwrap() + 1
    };
    for (n, seed) in (1..200).zip(0..) {
        let board = |shape| Board::generate(n as usize, shape, seed).unwrap();
        let root = (1..=n).find(|side| side * side >= n).unwrap();
        assert_eq!(spread(&board(Shape::Row), |cell| cell.row), 1);
        assert_eq!(spread(&board(Shape::Column), |cell| cell.col), 1);
        assert!(board(Shape::Corner).rooks().iter().all(|cell| cell.row * root + cell.col < n));
        assert!(spread(&board(Shape::Cluster), |cell| cell.row) <= 2 * root);
        assert!(is_peaceful(board(Shape::Peaceful).rooks()));
    }
}

#[test]
fn uniform_boards_reach_every_position() {
    let positions = (0..2000).map(|seed| {
        let mut rooks = Board::generate(3, Shape::Uniform, seed).unwrap().rooks().to_vec();
        rooks.sort_unstable();
        rooks
    });
    assert_eq!(positions.collect::<HashSet<_>>().len(), 84);
}

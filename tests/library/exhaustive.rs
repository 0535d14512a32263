//! Every small board, against a breadth-first search over real moves.

use nrooks::{Board, Method, Size, Verdict};

use crate::reference::{cells, is_peaceful, search_every_position, walk};

/// Returns how many boards it checked.
fn check_every_board(rooks: u32, size: Size) -> usize {
    let distances = search_every_position(rooks, size);
    for (&position, &moves) in &distances {
        let mut cells = cells(position, size);
        // Ties go by input order, so vary that too.
        cells.rotate_left(usize::try_from(position % u64::from(rooks)).unwrap());
        if position % 7 < 3 {
            cells.reverse();
        }
        let board = Board::with_size(cells.clone(), size).unwrap();
        assert_eq!(board.min_moves(), moves, "{board:?}");
        assert_eq!(board.min_moves_by(Method::Sorting), Ok(moves), "{board:?}");
        if !board.has_spare_lines() {
            assert_eq!(board.min_moves_by(Method::Counting), Ok(moves), "{board:?}");
            let pairs: Vec<[u32; 2]> = cells.into_iter().map(Into::into).collect();
            assert_eq!(nrooks::min_moves(&pairs), Ok(moves), "{board:?}");
        }

        let plan = board.plan();
        assert_eq!((plan.moves(), plan.steps().count() as u64), (moves, moves), "{board:?}");
        assert_eq!(walk(&board, plan.steps()), Ok(plan.targets()), "{board:?}");
        assert!(is_peaceful(&plan.targets()), "{board:?}");
        assert_eq!(board.verify(plan.slides()), Verdict::Minimal { moves }, "{board:?}");
    }
    distances.len()
}

#[test]
fn every_full_board_up_to_5x5() {
    let checked = [1, 2, 3, 4, 5].map(|n| check_every_board(n, Size::square(n)));
    assert_eq!(checked, [1, 6, 84, 1820, 53_130]);
}

#[test]
fn every_board_of_small_sizes_with_spare_lines() {
    // Rooks, rows, columns, and the binomial coefficient that counts the boards.
    for (rooks, rows, cols, boards) in [
        (1, 1, 4, 4),
        (2, 2, 5, 45),
        (2, 6, 6, 630),
        (3, 3, 7, 1330),
        (3, 7, 3, 1330),
        (3, 6, 6, 7140),
        (4, 4, 6, 10_626),
        (4, 5, 5, 12_650),
        (4, 7, 5, 52_360),
    ] {
        assert_eq!(check_every_board(rooks, Size::new(rows, cols)), boards);
    }
}

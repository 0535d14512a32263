//! Each way that a plan can be wrong.

use nrooks::{Axis, Board, Cell, Direction, Fault, Size, Slide, Step, Verdict, Verifier};
use proptest::prelude::*;

use crate::large::boards;
use crate::reference::{DIRECTIONS, is_peaceful, neighbour, seeded, walk};

fn slide(rook: usize, from: [u32; 2], to: [u32; 2]) -> Slide {
    Slide { rook, from: from.into(), to: to.into() }
}

#[test]
fn each_illegal_slide_is_named() {
    let board = Board::with_size([[0, 0], [2, 0], [3, 0]], Size::square(5)).unwrap();
    let (top, low) = (Cell::new(0, 0), Cell::new(3, 0));
    let blocked = |from, direction| Fault::Blocked { from, direction, by: 1, at: Cell::new(2, 0) };
    for (bad, fault) in [
        (slide(3, [0, 0], [0, 1]), Fault::NoSuchRook { rooks: 3 }),
        (slide(usize::MAX, [0, 0], [0, 1]), Fault::NoSuchRook { rooks: 3 }),
        (slide(0, [2, 0], [2, 1]), Fault::WrongStart { stated: Cell::new(2, 0), actual: top }),
        (slide(0, [0, 0], [1, 1]), Fault::NotStraight { from: top }),
        (slide(0, [0, 0], [0, 5]), Fault::OffBoard { from: top, direction: Direction::Right }),
        (
            slide(2, [3, 0], [u32::MAX, 0]),
            Fault::OffBoard { from: low, direction: Direction::Down },
        ),
        (slide(0, [0, 0], [2, 0]), blocked(top, Direction::Down)),
        (slide(0, [0, 0], [4, 0]), blocked(top, Direction::Down)),
        (slide(0, [0, 0], [9, 0]), blocked(top, Direction::Down)),
        (slide(2, [3, 0], [0, 0]), blocked(low, Direction::Up)),
    ] {
        let Verdict::Illegal(illegal) = board.verify([slide(1, [2, 0], [2, 0]), bad]) else {
            panic!("{bad:?} was accepted");
        };
        assert_eq!((illegal.index, illegal.rook, illegal.fault), (1, bad.rook, fault));
    }
}

#[test]
fn legal_plans_get_one_of_three_verdicts() {
    let board = Board::new([[0, 0], [1, 0], [1, 1]]).unwrap();
    let moves = [
        slide(2, [1, 1], [2, 1]),
        slide(2, [2, 1], [2, 2]),
        slide(1, [1, 0], [1, 2]),
        slide(1, [1, 2], [1, 1]),
    ];
    let crowded = |moves, axis, line, rooks| Verdict::NotPeaceful { moves, axis, line, rooks };
    let after = |slides: usize| board.verify(moves[..slides].iter().copied());
    assert_eq!(after(0), crowded(0, Axis::Row, 1, [1, 2]));
    assert_eq!(after(2), crowded(2, Axis::Column, 0, [0, 1]));
    assert_eq!(after(4), Verdict::Longer { moves: 5, minimum: 3 });
    assert_eq!(after(4).to_string(), "legal but longer: 5 moves, 2 more than the minimum of 3");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn corrupted_steps_are_judged_as_a_plain_walk_judges_them(
        board in boards(7, 2),
        (kind, spot, rook, way) in (0..4, any::<prop::sample::Index>(), 0..7_usize, 0..4_usize),
    ) {
        let mut steps: Vec<Step> = board.plan().steps().collect();
        let minimum = steps.len() as u64;
        let stray = Step { rook: rook % board.rooks().len(), direction: DIRECTIONS[way] };
        let spot = spot.index(steps.len() + 1);
        match kind {
            0 if spot < steps.len() => drop(steps.remove(spot)),
            1 if spot < steps.len() => steps[spot] = stray,
            2 => steps.rotate_left(spot),
            _ => steps.insert(spot, stray),
        }
        let moves = steps.len() as u64;
        match (walk(&board, steps.clone()), board.verify(steps)) {
            (Err(index), Verdict::Illegal(illegal)) => prop_assert_eq!(illegal.index, index),
            (Ok(end), Verdict::NotPeaceful { .. }) => prop_assert!(!is_peaceful(&end)),
            (Ok(end), verdict) if is_peaceful(&end) => {
                let longer = Verdict::Longer { moves, minimum };
                prop_assert_eq!(verdict, if moves == minimum { Verdict::Minimal { moves } } else { longer });
            }
            disagreement => prop_assert!(false, "{disagreement:?}"),
        }
    }

    #[test]
    fn a_slide_is_legal_when_its_steps_are(
        board in boards(9, 2),
        (rook, way, length) in (0..9_usize, 0..4_usize, 1..9_usize),
    ) {
        let (rook, direction) = (rook % board.rooks().len(), DIRECTIONS[way]);
        let from = board.rooks()[rook];
        let path = std::iter::successors(Some(from), |&at| neighbour(at, direction, Size::square(99)));
        let (length, to) = path.take(length + 1).enumerate().last().unwrap();
        let illegal = matches!(board.verify([Slide { rook, from, to }]), Verdict::Illegal(_));
        prop_assert_eq!(illegal, walk(&board, vec![Step { rook, direction }; length]).is_err());
    }
}

/// Where a slide ends, or the rook that it meets, or `None` for the edge.
fn slide_cell_by_cell(
    rooks: &[Cell],
    size: Size,
    step: Step,
    length: usize,
) -> Result<Cell, Option<usize>> {
    (0..length).try_fold(rooks[step.rook], |at, _| {
        let next = neighbour(at, step.direction, size).ok_or(None)?;
        rooks.iter().position(|&cell| cell == next).map_or(Ok(next), |other| Err(Some(other)))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Runs of slides along one axis leave the other's lines a little or far behind.
    #[test]
    fn a_long_game_goes_as_it_does_cell_by_cell(
        board in boards(60, 30),
        tries in prop::collection::vec((0..60_usize, any::<bool>(), 1..12_usize), 400),
        run in 1..40_usize,
    ) {
        let (mut game, mut rooks) = (Verifier::new(&board), board.rooks().to_vec());
        for (turn, (rook, forwards, length)) in tries.into_iter().enumerate() {
            let (rook, is_across) = (rook % rooks.len(), turn / run % 2 == 0);
            let direction = match (is_across, forwards) {
                (true, true) => Direction::Right,
                (true, false) => Direction::Left,
                (false, true) => Direction::Down,
                (false, false) => Direction::Up,
            };
            let (step, from) = (Step { rook, direction }, rooks[rook]);
            let Ok(to) = slide_cell_by_cell(&[from], Size::square(999), Step { rook: 0, direction }, length) else {
                continue;
            };
            let other = (rook + 1) % rooks.len();
            if other != rook {
                let fault = game.play(Slide { rook: other, from, to }).unwrap_err().fault;
                prop_assert_eq!(fault, Fault::WrongStart { stated: from, actual: rooks[other] });
            }
            let expected = match slide_cell_by_cell(&rooks, board.size(), step, length) {
                Ok(to) => Ok(to),
                Err(Some(by)) => Err(Fault::Blocked { from, direction, by, at: rooks[by] }),
                Err(None) => Err(Fault::OffBoard { from, direction }),
            };
            let played = game.play(Slide { rook, from, to });
            prop_assert_eq!(played.map(|slide| slide.to).map_err(|illegal| illegal.fault), expected);
            rooks[rook] = expected.unwrap_or(from);
        }
        prop_assert_eq!(game.rooks(), &rooks);
        prop_assert_eq!(matches!(game.verdict(), Verdict::NotPeaceful { .. }), !is_peaceful(&rooks));
    }
}

#[test]
fn no_move_is_drawn_after_an_illegal_one() {
    let board = Board::new([[0, 0], [0, 1]]).unwrap();
    let mut steps = [0, 1].map(|rook| Step { rook, direction: Direction::Up }).into_iter();
    assert!(matches!(board.verify(steps.by_ref()), Verdict::Illegal(_)));
    assert_eq!(steps.len(), 1);
}

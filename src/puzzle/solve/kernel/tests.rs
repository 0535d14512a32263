//! Tests each optimised loop that checks or solves a board against a simple implementation, on both
//! sides of each board size at which the loop changes its behaviour.

use std::sync::atomic::AtomicU64;

use super::{Extent, LEAST_FOR_BUCKETS, bitmap, by_bucket, by_line, filter};
use crate::common::parallel::allowing;
use crate::common::random::Random;
use crate::puzzle::solve::count::min_moves_in_place;
use crate::puzzle::{counting, sorting};
use crate::{Axis, Board, BoardError, Cell, Shape, Size};

const SHAPES: [Shape; 6] =
    [Shape::Uniform, Shape::Row, Shape::Column, Shape::Corner, Shape::Cluster, Shape::Peaceful];

fn generated(rooks: usize, shape: Shape) -> Vec<Cell> {
    Board::generate(rooks, shape, 2).unwrap().rooks().to_vec()
}

fn side(rooks: &[Cell]) -> u32 {
    rooks.len().try_into().unwrap()
}

fn plain_count(rooks: &[Cell]) -> u64 {
    let cost = |axis| counting::cost(rooks.iter().map(|cell| cell.line(axis)), side(rooks));
    Axis::BOTH.map(cost).iter().sum()
}

/// Asserts that the optimised count of moves matches the simple implementation's. Also asserts that
/// a shared cell or a rook off the board is found at either end of the list, and in the middle,
/// where two threads divide it.
fn assert_like_plain(mut rooks: Vec<Cell>, threads: usize) {
    let n = rooks.len();
    let size = Size::square(side(&rooks));
    let solve = |rooks: &[Cell]| allowing(threads, || min_moves_in_place(rooks));
    assert_eq!(solve(&rooks), Ok(plain_count(&rooks)), "{n} on {threads}");
    for pair @ [first, rook] in [[0, n - 1], [n / 2 - 1, n / 2], [0, 1]] {
        let old = rooks[rook];
        let cell = rooks[first];
        rooks[rook] = cell;
        assert_eq!(solve(&rooks), Err(BoardError::SharedCell { rooks: pair, cell }));
        for cell in [Cell::new(size.rows, 0), Cell::new(0, size.cols)] {
            rooks[rook] = cell;
            assert_eq!(solve(&rooks), Err(BoardError::OffBoard { rook, cell, size }));
        }
        rooks[rook] = old;
    }
}

/// Tests the numbers of rooks at which the optimised code changes its behaviour. They are, in
/// order: one unrolled iteration, one block of counters, the prefetch distance, the largest bitmap
/// that is always allowed, one batch of hashes, the Bloom filter's two changes of size, and the
/// start of threads and of prefetching.
#[test]
fn every_shape_on_both_sides_of_each_threshold() {
    for threshold in [8, 128, 264, 1024, 8192, 16_384, 131_072, 1 << 19] {
        for n in threshold - 1..=threshold + 1 {
            for shape in SHAPES {
                assert_like_plain(generated(n, shape), 2);
            }
        }
    }
}

#[test]
fn every_shape_on_any_number_of_threads() {
    for shape in SHAPES {
        let rooks = generated(5 << 18 | 3, shape);
        for threads in [1, 3, 5] {
            assert_like_plain(rooks.clone(), threads);
        }
    }
}

#[test]
fn every_shape_on_both_sides_of_the_start_of_buckets() {
    let threads = 16;
    for shape in SHAPES {
        let mut rooks = generated(LEAST_FOR_BUCKETS / threads - 1, shape);
        for _ in 0..2 {
            assert_eq!(allowing(threads, || super::count(&rooks)), plain_count(&rooks));
            rooks.push(rooks[0]);
        }
    }
}

/// Generates rooks in a few clusters of random width. These overflow the one-byte counters, and
/// make the direction in which rooks must move change at arbitrary rows and columns.
fn heaps(random: &mut Random) -> Vec<Cell> {
    let n = 1 + random.below(20_000);
    let heaps: Vec<_> = (0..=random.below(12))
        .map(|_| (random.below(n), 1 + (random.below(n) >> random.below(12))))
        .collect();
    let mut line = || {
        let (start, width) = heaps[random.below(heaps.len().try_into().unwrap()) as usize];
        (start + random.below(width)) % n
    };
    (0..n).map(|_| Cell::new(line(), line())).collect()
}

#[test]
fn all_counts_agree_on_uneven_boards() {
    let mut random = Random::new(1);
    let mut by_buckets = 0;
    for _ in 0..2000 {
        let rooks = heaps(&mut random);
        let sorted = |axis| sorting::cost(rooks.iter().map(|cell| cell.line(axis)), side(&rooks));
        let moves = Axis::BOTH.map(sorted).iter().sum();
        assert_eq!((plain_count(&rooks), by_line::count(&rooks)), (moves, moves));
        if let Some(count) = by_bucket::count(&rooks) {
            assert_eq!(count, moves);
            by_buckets += 1;
        }
    }
    assert!((200..2000).contains(&by_buckets), "{by_buckets}");
}

#[test]
fn the_bitmap_takes_up_to_eight_cells_a_rook() {
    for (width, is_taken) in [(8, true), (9, false)] {
        let mut rooks: Vec<Cell> =
            (0..200_000).map(|row| Cell::new(row, 5 + row % width)).collect();
        assert_eq!(bitmap::proves_apart(&rooks, Extent::of(&rooks)), is_taken);
        rooks.reverse();
        assert_like_plain(rooks, 1);
    }
}

#[test]
fn wide_numbers_are_not_cut_short() {
    let rooks = generated(1500, Shape::Uniform);
    let mut wide: Vec<[AtomicU64; 2]> =
        rooks.iter().map(|cell| [cell.row, cell.col].map(|line| u64::from(line).into())).collect();
    assert_eq!(min_moves_in_place(&wide), Ok(plain_count(&rooks)));
    for axis in [0, 1] {
        *wide[700][axis].get_mut() ^= 1 << 32;
        assert!(matches!(min_moves_in_place(&wide), Err(BoardError::OffBoard { rook: 700, .. })));
        *wide[700][axis].get_mut() ^= 1 << 32;
    }
}

#[test]
fn a_rook_that_leaves_the_board_after_the_check_causes_no_panic() {
    let mut rooks = generated(400_000, Shape::Corner);
    let extent = Extent::of(&rooks);
    rooks[5] = Cell::new(u32::MAX - 1000, u32::MAX);
    assert!(bitmap::proves_apart(&rooks, extent));
    assert_eq!(filter::shared_cell(&rooks), None);
    assert!(by_line::count(&rooks) > 0 && by_bucket::count(&rooks).is_some());
}

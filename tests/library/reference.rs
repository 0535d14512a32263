//! Slow and obvious answers to compare with.

use std::collections::{HashMap, HashSet, VecDeque};

use nrooks::{Board, Cell, Direction, Size, Step};

/// The fewest moves of every way to stand `rooks` rooks on at most 64 cells, as bit sets.
///
/// It searches real moves outwards from the peaceful positions, since a move can be undone.
pub fn search_every_position(rooks: u32, size: Size) -> HashMap<u64, u64> {
    let mut peaceful = Vec::new();
    place_peacefully(rooks, size, 0, &mut Vec::new(), &mut peaceful);
    let mut distances: HashMap<u64, u64> = peaceful.iter().map(|&start| (start, 0)).collect();
    let mut queue = VecDeque::from(peaceful);
    while let Some(position) = queue.pop_front() {
        let distance = distances[&position] + 1;
        for from in cells(position, size) {
            for to in DIRECTIONS.into_iter().filter_map(|way| neighbour(from, way, size)) {
                let next = position ^ bit(from, size) | bit(to, size);
                if position & bit(to, size) == 0 && !distances.contains_key(&next) {
                    distances.insert(next, distance);
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

fn place_peacefully(left: u32, size: Size, row: u32, placed: &mut Vec<Cell>, found: &mut Vec<u64>) {
    if left == 0 {
        found.push(placed.iter().map(|&cell| bit(cell, size)).sum());
    } else if row < size.rows {
        place_peacefully(left, size, row + 1, placed, found);
        for col in 0..size.cols {
            if placed.iter().all(|other| other.col != col) {
                placed.push(Cell::new(row, col));
                place_peacefully(left - 1, size, row + 1, placed, found);
                placed.pop();
            }
        }
    }
}

fn bit(cell: Cell, size: Size) -> u64 {
    1 << (cell.row * size.cols + cell.col)
}

pub fn cells(position: u64, size: Size) -> Vec<Cell> {
    let all = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Cell::new(row, col)));
    all.filter(|&cell| position & bit(cell, size) != 0).collect()
}

pub const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

pub fn neighbour(Cell { row, col }: Cell, direction: Direction, size: Size) -> Option<Cell> {
    let cell = match direction {
        Direction::Up => Cell::new(row.checked_sub(1)?, col),
        Direction::Down => Cell::new(row + 1, col),
        Direction::Left => Cell::new(row, col.checked_sub(1)?),
        Direction::Right => Cell::new(row, col + 1),
    };
    (cell.row < size.rows && cell.col < size.cols).then_some(cell)
}

/// Where the rooks end, or the index of the first illegal step.
pub fn walk(board: &Board, steps: impl IntoIterator<Item = Step>) -> Result<Vec<Cell>, u64> {
    let mut rooks = board.rooks().to_vec();
    for (step, index) in steps.into_iter().zip(0_u64..) {
        let to = neighbour(rooks[step.rook], step.direction, board.size());
        rooks[step.rook] = to.filter(|to| !rooks.contains(to)).ok_or(index)?;
    }
    Ok(rooks)
}

pub fn is_peaceful(rooks: &[Cell]) -> bool {
    let rows: HashSet<u32> = rooks.iter().map(|cell| cell.row).collect();
    let cols: HashSet<u32> = rooks.iter().map(|cell| cell.col).collect();
    rows.len() == rooks.len() && cols.len() == rooks.len()
}

/// The cheapest assignment of rooks to rows plus that to columns, by the Hungarian algorithm.
pub fn assignment_cost(board: &Board) -> u64 {
    let cheapest = |lines: u32, line_of: fn(&Cell) -> u32| {
        let costs = board
            .rooks()
            .iter()
            .map(|cell| (0..lines).map(|line| i64::from(line_of(cell).abs_diff(line))));
        let costs = pathfinding::matrix::Matrix::from_rows(costs).unwrap();
        pathfinding::kuhn_munkres::kuhn_munkres_min(&costs).0.unsigned_abs()
    };
    cheapest(board.size().rows, |cell| cell.row) + cheapest(board.size().cols, |cell| cell.col)
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

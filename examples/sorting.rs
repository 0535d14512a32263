//! The sorting solution, in O(n log n). It reads a list such as `[[0,0],[1,0],[1,1]]`.
//!
//! `min_moves` has the signature of LeetCode 3189, whose boards are too small to overflow `i32`.

#[expect(clippy::needless_pass_by_value, reason = "the puzzle fixes the signature")]
fn min_moves(rooks: Vec<Vec<i32>>) -> i32 {
    let mut moves = 0;
    for axis in 0..2 {
        let mut lines: Vec<i32> = rooks.iter().map(|rook| rook[axis]).collect();
        lines.sort_unstable();
        // The rook of rank i goes to line i.
        for (target, line) in (0..).zip(lines) {
            moves += (line - target).abs();
        }
    }
    moves
}

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let numbers: Vec<i32> =
        text.split(['[', ']', ',']).filter_map(|word| word.trim().parse().ok()).collect();
    println!("{}", min_moves(numbers.chunks(2).map(Vec::from).collect()));
    Ok(())
}

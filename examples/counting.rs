//! The counting solution, in O(n). It reads a list such as `[[0,0],[1,0],[1,1]]`.
//!
//! `min_moves` has the signature of LeetCode 3189, whose boards are too small to overflow `i32`.

#[expect(clippy::needless_pass_by_value, reason = "the puzzle fixes the signature")]
fn min_moves(rooks: Vec<Vec<i32>>) -> i32 {
    let mut moves = 0;
    for axis in 0..2 {
        let mut counts = vec![0_i32; rooks.len()];
        for rook in &rooks {
            counts[rook[axis].unsigned_abs() as usize] += 1;
        }
        // The surplus of rooks before each border must cross it.
        let mut surplus = 0;
        for count in counts {
            surplus += count - 1;
            moves += surplus.abs();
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

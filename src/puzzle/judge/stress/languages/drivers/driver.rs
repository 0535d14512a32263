//! Calls a solution on each board that comes or, with `--cfg own_main`, runs it as a program.

/// What LeetCode has in scope. A solution's own names come before these.
mod leetcode {
    pub use std::collections::*;

    pub struct Solution;
}

pub use leetcode::Solution;

mod pasted {
    #[allow(unused_imports)]
    use super::leetcode::*;

    include!("pasted.rs");

    #[cfg(own_main)]
    pub fn nrooks_run() -> impl std::process::Termination {
        main()
    }

    #[cfg(not(own_main))]
    pub fn nrooks_solve(rooks: Vec<Vec<i32>>) -> impl std::fmt::Debug {
        Solution::min_moves(rooks)
    }
}

#[cfg(own_main)]
fn main() -> impl std::process::Termination {
    pasted::nrooks_run()
}

#[cfg(not(own_main))]
fn main() -> std::io::Result<()> {
    const MARK: &str = "\n@nrooks@";
    println!("{MARK}");
    for line in std::io::stdin().lines() {
        let lines: Vec<i32> = line?.split(' ').skip(1).flat_map(str::parse).collect();
        let rooks = lines.chunks(2).map(<[i32]>::to_vec).collect();
        let started = std::time::Instant::now();
        let answer = std::hint::black_box(pasted::nrooks_solve(rooks));
        println!("{MARK} {} {answer:?}", started.elapsed().as_nanos());
    }
    Ok(())
}

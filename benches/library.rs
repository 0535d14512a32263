//! The Rust side of `scripts/bench`. Boards are passed as raw pairs of 32-bit integers.
//!
//! ```text
//! library generate FILE ROOKS BOARDS SHAPE
//! library WORK FILE ROOKS    prints the seconds for all boards, and the sum of their answers
//! ```

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::Instant;
use std::{env, fs};

use nrooks::{Board, Method, Shape, Verdict};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", file, rooks, boards, shape] => {
            generate(file, rooks.parse()?, boards.parse()?, shape)
        }
        [work, file, rooks] => measure(work, file, rooks.parse()?),
        _ => {
            println!("This is one part of a comparison. Run scripts/bench.");
            Ok(())
        }
    }
}

fn generate(file: &str, rooks: usize, boards: u64, shape: &str) -> Result<()> {
    let shape = match shape {
        "uniform" => Shape::Uniform,
        "row" => Shape::Row,
        "column" => Shape::Column,
        "corner" => Shape::Corner,
        "cluster" => Shape::Cluster,
        "peaceful" => Shape::Peaceful,
        _ => return Err(format!("unknown shape {shape}").into()),
    };
    let mut out = BufWriter::new(File::create(file)?);
    for seed in 0..boards {
        for cell in Board::generate(rooks, shape, seed)?.rooks() {
            out.write_all([cell.row, cell.col].map(u32::to_ne_bytes).as_flattened())?;
        }
    }
    Ok(out.flush()?)
}

fn measure(work: &str, file: &str, rooks: usize) -> Result<()> {
    let bytes = fs::read(file)?;
    let numbers: Vec<u32> =
        bytes.as_chunks().0.iter().map(|&number| u32::from_ne_bytes(number)).collect();
    drop(bytes);
    let raw: Vec<&[[u32; 2]]> = numbers.as_chunks().0.chunks(rooks).collect();
    let built =
        || raw.iter().map(|&rooks| Board::new(rooks)).collect::<std::result::Result<Vec<_>, _>>();
    match work {
        "check-and-count" => time(&raw, |rooks| Ok(nrooks::min_moves(rooks)?)),
        "check-and-count-on-one-thread" => {
            nrooks::set_threads(1);
            time(&raw, |rooks| Ok(nrooks::min_moves(rooks)?))
        }
        "count" => time(&built()?, |board| Ok(board.min_moves())),
        "count-by-sorting" => time(&built()?, |board| Ok(board.min_moves_by(Method::Sorting)?)),
        "plan" => time(&built()?, |board| Ok(board.plan().moves())),
        "verify" => {
            let planned: Vec<_> = built()?.into_iter().map(|board| (board.plan(), board)).collect();
            time(&planned, |(plan, board)| match board.verify(plan.slides()) {
                Verdict::Minimal { moves } => Ok(moves),
                verdict => Err(verdict.to_string().into()),
            })
        }
        "read-once" => time(&raw, |rooks| {
            Ok(rooks.as_flattened().iter().fold(0, |all, &line| all ^ line).into())
        }),
        _ => Err(format!("unknown work {work}").into()),
    }
}

fn time<T>(boards: &[T], work: impl Fn(&T) -> Result<u64>) -> Result<()> {
    let started = Instant::now();
    let answers: u64 = boards.iter().map(|board| work(black_box(board))).sum::<Result<_>>()?;
    println!("{} {answers}", started.elapsed().as_secs_f64());
    Ok(())
}

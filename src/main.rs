//! The `nrooks` command. It lives in the library, so that the Python package can run it too.

use std::env;
use std::process::ExitCode;

use nrooks::cli;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

fn main() -> ExitCode {
    cli::run(env::args_os().collect()).into()
}

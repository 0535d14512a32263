//! What contest systems expect of the programs that they call.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Args;

pub const KATTIS_ACCEPTED: u8 = 42;
pub const KATTIS_REJECTED: u8 = 43;

/// The status with which a testlib program says that the fault is not the contestant's.
pub const TESTLIB_FAILURE: u8 = 3;

/// What every testlib program is told of its test.
#[derive(Args)]
#[command(args_override_self = true)]
pub struct TestlibOptions {
    /// Ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Option<OsString>,

    /// Ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    group: Option<OsString>,
}

/// Prints a verdict on standard error.
pub fn say(label: &str, reason: &str) {
    _ = writeln!(io::stderr(), "{label} {reason}");
}

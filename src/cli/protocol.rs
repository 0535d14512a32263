//! The exit statuses, options and messages that programming-contest systems (Kattis, and those that
//! use testlib) expect of a checker or an input validator.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Args;

pub const KATTIS_ACCEPTED: u8 = 42;
pub const KATTIS_REJECTED: u8 = 43;

/// The exit status with which a contest checker or validator that follows the testlib protocol
/// reports a fault that is not the contestant's.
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

/// Prints the verdict of a contest checker or validator on standard error, as a `label` such as
/// `wrong answer` followed by the `reason`. A dash separates the two. A colon would not do, because
/// testlib prints a space right after the label, and a contest system may expect that space.
pub fn say(label: &str, reason: &str) {
    _ = writeln!(io::stderr(), "{label} - {reason}");
}

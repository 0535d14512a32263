//! Finds compilers and interpreters that work. The first program of a given name on the path may
//! not.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::puzzle::judge::stress::call::Call;
use crate::puzzle::judge::stress::limits::Limits;
use crate::puzzle::judge::stress::process::{self, Ending, Run};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: u64::MAX };

/// Arguments that make an interpreter print its own path. Running that path directly saves each run
/// from going through a version manager's shim.
const ASK_PYTHON: &[&str] =
    &["-c", "import sys; assert sys.version_info > (3,); print(sys.executable)"];
const ASK_NODE: &[&str] = &["-p", "process.execPath"];

/// The C and C++ compiler flags that turn on run-time checks for memory errors in a solution. A
/// write far past an array can land beyond the zone that the address sanitizer watches, so array
/// indices are checked too.
const SANITIZE: [&str; 3] = ["-g", "-fsanitize=address,bounds", "-fno-sanitize-recover=all"];

/// Gives each local variable with no starting value a huge one. Otherwise it might happen to be 0,
/// and the solution would pass here and fail elsewhere. GCC has this flag from version 12.
const FILL_UNSET: &str = "-ftrivial-auto-var-init=pattern";

/// Runs the command `call`, and returns its standard output if it exits successfully.
fn output_of(call: &Call) -> Option<String> {
    let run = process::run(call, b"", LIMITS, |output| io::read_to_string(output)).ok()?;
    matches!(run.ending, Ending::Exited(status) if status.success()).then_some(run.judged)
}

fn call(tool: &Path, arguments: &[&str]) -> Call {
    Call::new([tool.into()].into_iter().chain(arguments.iter().map(OsString::from)).collect())
}

/// Finds the first compiler or interpreter that works among `names`, which are written as in
/// `python3|python`. Being on the path is not enough: Windows has a `python3` that only opens its
/// app store.
pub fn find(names: &str) -> Option<PathBuf> {
    let found = names.split('|').flat_map(|name| which::which_all(name).into_iter().flatten());
    let mut found = found.filter_map(|tool| path::absolute(tool).ok());
    let reported_path = |tool: PathBuf, question| {
        let answer = PathBuf::from(output_of(&call(&tool, question))?.trim());
        Some(if answer.is_file() { answer } else { tool })
    };
    match names.split('|').next()? {
        "python3" => found.find_map(|tool| reported_path(tool, ASK_PYTHON)),
        "node" => found.find_map(|tool| reported_path(tool, ASK_NODE)),
        "c++" | "cc" => found.find(|tool| output_of(&call(tool, &["--version"])).is_some()),
        _ => found.next(),
    }
}

/// The numbers of the first version, such as `1.19.8`, that `tool` prints when given `argument`.
pub fn version(tool: &Path, argument: &str) -> Option<Vec<u32>> {
    let run =
        process::run(&call(tool, &[argument]), b"", LIMITS, |output| io::read_to_string(output));
    let Run { judged, messages, .. } = run.ok()?;
    let printed = judged + &messages.lines(str::to_owned).concat();
    let from_first_digit = &printed[printed.find(|c: char| c.is_ascii_digit())?..];
    let version = from_first_digit.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    Some(version.split('.').map_while(|number| number.parse().ok()).collect())
}

/// The flags for the address sanitizer, if `compiler` builds a program with them that then runs.
pub fn sanitizer_flags(compiler: &Path, folder: &Path) -> Option<Vec<&'static str>> {
    // Some kernels place a relocatable program where an older sanitizer wants its own memory.
    let fixed = cfg!(target_os = "linux").then_some("-no-pie");
    let flags = || SANITIZE.into_iter().chain(fixed);
    if_working(flags().chain([FILL_UNSET]).collect(), compiler, folder)
        .or_else(|| if_working(flags().collect(), compiler, folder))
}

fn if_working(
    flags: Vec<&'static str>,
    compiler: &Path,
    folder: &Path,
) -> Option<Vec<&'static str>> {
    fs::write(folder.join("probe.c"), "int main(void) { return 0; }\n").ok()?;
    output_of(
        &call(compiler, &[&flags[..], &["probe.c", "-o", "probe.exe"]].concat())
            .within(folder, &[]),
    )?;
    let probe =
        call(&folder.join("probe.exe"), &[]).with_variable("ASAN_OPTIONS", "detect_leaks=0".into());
    output_of(&probe).map(|_| flags)
}

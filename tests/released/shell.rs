//! Runs the command as a user's script does, and reads its JSON as one does.

use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A folder of its own, with `nrooks` on the path. `$TESTS` is the checkout's `tests`.
pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    /// Only to explain a failure, since the wording of messages may change.
    pub stderr: String,
}

impl Shell {
    /// Starts with the files that the script `setting` makes.
    #[track_caller]
    pub fn with(setting: &str) -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.output(setting);
        shell
    }

    pub fn run(&self, script: &str) -> Ran {
        let script = format!("PATH=$(dirname \"$0\"):$PATH; {script}");
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", &script, env!("CARGO_BIN_EXE_nrooks")]);
        bash.env("TESTS", concat!(env!("CARGO_MANIFEST_DIR"), "/tests"));
        bash.env_remove("CLICOLOR_FORCE");
        let output = bash.current_dir(&self.0).stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// The standard output of a script that must succeed.
    #[track_caller]
    pub fn output(&self, script: &str) -> String {
        self.run(script).exits(0, script).stdout
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32, script: &str) -> Self {
        assert_eq!(self.status, status, "{script}\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// Whether `found` has all of `expected`. An object may have gained keys.
pub fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => expected
            .iter()
            .all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value))),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        (Value::Number(found), Value::Number(expected)) if expected.is_f64() => {
            let [found, expected] = [found, expected].map(|number| number.as_f64().unwrap());
            (found - expected).abs() <= 1e-9 * expected.abs()
        }
        _ => found == expected,
    }
}

//! Runs shell commands in an empty folder, with `nrooks` on the path.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `$ROOT` is the checkout. `NROOKS` may name another build of the command, such as a wheel's.
    pub fn run(&self, script: &str) -> Ran {
        let command = env::var("NROOKS").unwrap_or(env!("CARGO_BIN_EXE_nrooks").into());
        let folder = Path::new(&command).parent().unwrap();
        // For TypeScript's compiler.
        let tools = format!("{ROOT}/node_modules/.bin");
        let path = format!("{}:{}:{tools}", folder.display(), env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", script]).env("PATH", path).env("ROOT", ROOT);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env("TERM", "xterm");
        command.env("GOCACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("go"));
        let output = command.current_dir(&self.0).stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

pub fn run(script: &str) -> Ran {
    Shell::new().run(script)
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    /// Succeeds with exactly this output, and no message.
    #[track_caller]
    pub fn prints(self, expected: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (0, expected, ""));
    }

    #[track_caller]
    pub fn shows(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "{part:?} is not in the output of {self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "{part:?} is not in the messages of {self:#?}");
        self
    }

    /// Exits 2 with this message and no result.
    #[track_caller]
    pub fn refuses(self, part: &str) -> Self {
        assert_eq!(self.stdout, "");
        self.exits(2).says(part)
    }
}

/// Whether `tools` are on the path. If one is not, the test is skipped with a message, or in CI fails.
pub fn has_tools(tools: &[&str]) -> bool {
    let missing = tools.iter().find(|tool| run(&format!("command -v {tool}")).status != 0);
    if let Some(tool) = missing {
        assert!(env::var_os("NROOKS_SKIP_NOTHING").is_none(), "{tool} is missing");
        let thread = std::thread::current();
        // `eprintln!` would be captured.
        _ = writeln!(io::stderr(), "SKIPPED: {} needs {tool}.", thread.name().unwrap());
    }
    missing.is_none()
}

mod batches;
mod cases;
mod commands;
mod files;
mod hints;
mod languages;
mod limits;
mod programs;
mod reports;

use crate::shell::{Ran, Shell, run};

fn failing_board(ran: &Ran) -> Vec<[u32; 2]> {
    serde_json::from_str(ran.stdout.lines().find(|line| line.starts_with("[[")).unwrap()).unwrap()
}

fn field<'a>(ran: &'a Ran, name: &str) -> &'a str {
    ran.stdout.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim()
}

const FUNCTION_PASSED: &str = "passed 6719 boards: all 1911 up to 4x4, 4608 more up to 7x7, and 200 random boards of up to 500 rooks\n";
const PROGRAM_PASSED: &str =
    "passed 291 boards: all 91 up to 3x3, and 200 random boards of up to 500 rooks\n";

impl Ran {
    #[track_caller]
    fn passes(self) -> Self {
        assert!(self.stdout.starts_with(FUNCTION_PASSED), "{self:?}");
        self.exits(0)
    }

    #[track_caller]
    fn passes_as_a_program(self) -> Self {
        assert!(self.stdout.starts_with(PROGRAM_PASSED), "{self:?}");
        self.exits(0)
    }
}

/// Runs `stress` on a file of this name and text, in a folder of its own.
fn stress(name: &str, text: &str) -> Ran {
    let shell = Shell::new();
    shell.write(name, text);
    shell.run(&format!("nrooks stress {name}"))
}

/// Runs `stress` on one of the fixtures, from an empty folder.
fn stress_fixture(name: &str, options: &str) -> Ran {
    run(&format!("nrooks stress $ROOT/tests/fixtures/solutions/{name} {options}"))
}

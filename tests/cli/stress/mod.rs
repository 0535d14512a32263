mod commands;
mod files;
mod hints;
mod languages;
mod limits;
mod programs;
mod reports;

use crate::shell::{Ran, run};

fn failing_board(ran: &Ran) -> Vec<[u32; 2]> {
    serde_json::from_str(ran.stdout.lines().find(|line| line.starts_with("[[")).unwrap()).unwrap()
}

fn field<'a>(ran: &'a Ran, name: &str) -> &'a str {
    ran.stdout.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim()
}

const PASSED: &str = "passed 291 boards: all 91 up to 3x3, and 200 seeded, of up to 500 rooks\n";

impl Ran {
    #[track_caller]
    fn passes(self) -> Self {
        assert!(self.stdout.starts_with(PASSED), "{self:?}");
        self.exits(0)
    }
}

/// Runs `stress` on one of the fixtures, from an empty folder.
fn stress_fixture(name: &str, options: &str) -> Ran {
    run(&format!("nrooks stress $ROOT/tests/fixtures/solutions/{name} {options}"))
}

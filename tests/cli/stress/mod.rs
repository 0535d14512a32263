mod commands;
mod files;
mod languages;
mod reports;

use crate::shell::Ran;

fn failing_board(ran: &Ran) -> Vec<[u32; 2]> {
    serde_json::from_str(ran.stdout.lines().find(|line| line.starts_with("[[")).unwrap()).unwrap()
}

fn field<'a>(ran: &'a Ran, name: &str) -> &'a str {
    ran.stdout.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim()
}

const PASSED: &str = "passed 291 boards: all 91 up to 3x3, and 200 seeded, of up to 500 rooks\n";

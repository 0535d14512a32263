//! The command's documented examples, which are the `console` blocks of the pages in `examples/`.
//!
//! The commands of a page run in order, in one folder. Under each stands its exit status as `? 1`,
//! unless that is 0, and then its standard output. There `[..]` stands for any text in a line and
//! `...` for any lines: for wording, the choice among minimal plans, and the values of a seed.

use snapbox::Assert;

use crate::shell::Shell;

fn run_page(page: &str) {
    let shell = Shell::with("cp $TESTS/released/examples/solution.py .");
    let blocks = page.split("```console").skip(1).map(|block| block.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert_eq!(examples.len(), page.matches("\n$ ").count(), "a command is outside a block");

    for example in examples {
        let (command, shown) = first_line(example);
        let (status, shown) = shown.strip_prefix("? ").map_or(("0", shown), first_line);
        let printed = shell.run(command).exits(status.parse().unwrap(), command).stdout;
        // With the command above both, a difference says where it is.
        let [printed, shown] =
            [&printed, shown].map(|output| format!("{command}\n{}\n", output.trim_end()));
        Assert::new().normalize_paths(false).eq(printed, shown);
    }
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

#[test]
fn readme() {
    run_page(include_str!("examples/readme.md"));
}

#[test]
fn commands_and_formats() {
    run_page(include_str!("examples/commands.md"));
}

#[test]
fn latin() {
    run_page(include_str!("examples/latin.md"));
}

#[test]
fn testing_solutions() {
    run_page(include_str!("examples/testing-solutions.md"));
}

#[test]
fn help() {
    run_page(include_str!("examples/help.md"));
}

//! Every `console` block of the README and the docs prints what it shows.
//!
//! The blocks of a page run in order, in one folder. A line `...` stands for any lines.

use std::fs;
use std::path::Path;

use snapbox::Assert;

use crate::shell::{ROOT, Shell};

/// Says whether the page has any example.
fn run_page(page: &Path) -> bool {
    let (text, shell) = (fs::read_to_string(page).unwrap(), Shell::new());
    shell.run("ln -s $ROOT/examples examples").exits(0);
    let blocks = text.split("```console").skip(1).map(|block| block.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell.run(&format!("exec 2>&1; {command}")).stdout;
        let [printed, shown] =
            [&printed, shown].map(|output| format!("{command}\n{}", output.trim_end()));
        Assert::new().normalize_paths(false).eq(printed, shown);
    }
    let prompts = text.lines().filter(|line| line.trim_start().starts_with("$ ")).count();
    assert_eq!(
        examples.len(),
        prompts,
        "{} has a command outside a `console` block",
        page.display()
    );
    prompts > 0
}

#[test]
fn readme() {
    assert!(run_page(&Path::new(ROOT).join("README.md")));
}

#[test]
fn docs() {
    let files =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut with_examples: Vec<_> = pages
        .filter(|page| run_page(page))
        .map(|page| page.file_stem().unwrap().to_owned())
        .collect();
    with_examples.sort();
    assert_eq!(
        with_examples,
        [
            "commands",
            "formats",
            "latin",
            "latin-changes",
            "latin-reference",
            "learning",
            "setting-a-problem",
            "testing-solutions"
        ]
    );
}

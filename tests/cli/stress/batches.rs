//! Programs that run on many boards without being started anew for each.

use std::fs;

use super::{failing_board, stress};
use crate::shell::{ROOT, Shell, has_tools};

fn program(extension: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/fixtures/solutions/programs/program.{extension}"))
        .unwrap()
}

/// Each fixture fails unless it starts afresh. `first` is put before the line that starts with
/// `before`, and adds a line to the file `LOG` that is the same for all the runs of one batch.
fn passes_in_one_batch(extension: &str, tools: &[&str], before: &str, first: &str) {
    if !has_tools(tools) {
        return;
    }
    let shell = Shell::new();
    let first = first.replace("LOG", &shell.path("log").to_string_lossy());
    let text = program(extension).replacen(before, &format!("{first}\n{before}"), 1);
    shell.write(&format!("a.{extension}"), text);
    shell
        .run(&format!("nrooks stress --input judge --timeout 120 a.{extension}"))
        .passes_as_a_program();
    shell.run("uniq -c log | awk '$1 == 290 { print $1 }'").prints("290\n");
}

#[test]
fn python() {
    let first = "import os; print(os.getppid(), file=open('LOG', 'a'), flush=True)";
    passes_in_one_batch("py", &["python3"], "count =", first);
}

#[test]
fn c_and_cpp() {
    let first =
        r#"int getppid(void); FILE* log = fopen("LOG", "a"); fprintf(log, "%d\n", getppid());"#;
    passes_in_one_batch("c", &["cc"], "    int count", first);
    passes_in_one_batch("cpp", &["c++"], "    int count", &first.replace("int getppid(void);", ""));
}

#[test]
fn a_program_in_c_may_use_the_names_of_system_calls() {
    let names = "int wait, pipe[2]; int read(void) { return 0; } void write(int x) {}\n";
    stress("a.c", &(names.to_owned() + &program("c"))).passes_as_a_program();
}

#[test]
fn javascript_and_typescript() {
    let first = r#"require("fs").appendFileSync("LOG", `${process.pid}\n`);"#;
    passes_in_one_batch("js", &["node"], "let moves", first);
    passes_in_one_batch("ts", &["node", "tsc"], "const rooks", first);
}

#[test]
fn java() {
    let first = r#"try (Writer log = new FileWriter("LOG", true)) { log.write(ProcessHandle.current().pid() + "\n"); } catch (IOException e) {}"#;
    passes_in_one_batch("java", &["javac"], "        int count", first);
}

#[test]
fn kotlin() {
    let first = r#"java.io.File("LOG").appendText("${ProcessHandle.current().pid()}\n")"#;
    passes_in_one_batch("kt", &["kotlinc"], "    val count", first);
}

#[test]
fn csharp() {
    let first = r#"File.AppendAllText("LOG", $"{Environment.ProcessId}\n");"#;
    passes_in_one_batch("cs", &["dotnet"], "        int count", first);
}

#[test]
fn a_failure_in_a_batch_is_reported_as_a_real_process_has_it() {
    let with_last = |line: &str| format!("{}{line}", program("py"));
    for (last, report) in [
        ("if count >= 5: print(1)", "not one whole number"),
        ("if count >= 5: sys.exit(3)", "a crash (exit status: 3)"),
        ("assert count < 5", "AssertionError"),
        ("while count >= 5: print(moves, ' ' * 9999)", "endless output"),
    ] {
        let ran = stress("a.py", &with_last(last)).exits(1).shows(report);
        assert!(ran.stdout.contains("found has 5 rooks"), "{ran:?}");
    }
}

#[test]
fn a_program_that_a_batch_cannot_run_still_passes() {
    // It forges the line that ends a run, but only in a batch.
    let forger = "import os\nif 'NROOKS_BATCH' in os.environ: print('@nrooks@')\n";
    let shell = Shell::new();
    shell.write("a.py", forger.to_owned() + &program("py"));
    shell.run("nrooks stress --cases 1 a.py").exits(0).shows("passed 92 boards");
}

#[test]
fn nothing_that_javascript_prints_after_its_exit_counts() {
    if has_tools(&["node"]) {
        let text = "const rooks = JSON.parse(require('fs').readFileSync(0));
            const cost = (axis) => rooks.map((rook) => rook[axis]).sort((a, b) => a - b)
                .reduce((sum, line, at) => sum + Math.abs(line - at), 0);
            try { if (rooks.length === 3) process.exit(0); } catch {}
            require('fs').writeSync(1, String(cost(0) + cost(1)));";
        assert_eq!(failing_board(&stress("a.js", text).exits(1).shows("no output")).len(), 3);
    }
}

//! Every exit status of both judging protocols.

use crate::shell::Shell;

/// An output, the status that testlib gives it, and part of the reason.
const OUTPUTS: [(&str, i32, &str); 17] = [
    ("1\n1 D\n", 0, "minimal"),
    ("1\r\n2  D\r\n\r\n", 0, "minimal"),
    ("0\n", 1, "not peaceful"),
    ("3\n1 D\n1 U\n1 D\n", 1, "longer"),
    ("1\n1 R\n", 1, "runs into rook 2"),
    ("1\n1 U\n", 1, "off the board"),
    ("1\n3 D\n", 1, "no rook 3"),
    ("1\n0 D\n", 1, "no rook 0"),
    ("", 2, "found the end"),
    ("2\n1 D\n", 2, "step 2 of 2"),
    ("999999999999999999\n", 2, "found the end"),
    ("1\n1 D\n1 U\n", 2, "line 3: expected the end"),
    ("1\n1 d\n", 2, "U, D, L or R"),
    ("1.0\n1 D\n", 2, "`1.0`"),
    ("1\n+1 D\n", 2, "`+1`"),
    ("1\n18446744073709551617 D\n", 2, "line 2"),
    ("# 1 move, base 1\nrook 1: (1, 1) -> (2, 1)\n", 2, "`#`"),
];

fn problem() -> Shell {
    let shell = Shell::new();
    shell
        .run(r"mkdir feedback; printf '2\n1 1\n1 2\n' > in; printf '1\n2 D\n' > ans; : > empty")
        .exits(0);
    shell
}

#[test]
fn the_contestants_output_decides() {
    let shell = problem();
    for (output, status, reason) in OUTPUTS {
        shell.write("out", output);
        shell.run("nrooks judge testlib in out ans report").exits(status).says(reason);
        assert!(shell.read("report").contains(reason));
        shell.run("nrooks judge kattis in empty feedback/ --flag x < out").exits(if status == 0 {
            42
        } else {
            43
        });
        assert!(shell.read("feedback/judgemessage.txt").contains(reason));
    }
    shell.run("nrooks judge testlib in missing ans").exits(2);
}

#[test]
fn endless_output_is_rejected() {
    let shell = problem();
    for output in
        ["yes ''", "cat /dev/zero", "yes 1 | tr -d '\\n'", "echo 999999999999; yes '1 D 1 U'"]
    {
        shell.run(&format!("nrooks judge kattis in ans feedback < <({output})")).exits(43);
    }
}

#[test]
fn the_jurys_faults_are_not_the_contestants() {
    let shell = problem();
    shell
        .run(r"echo 1 > count; printf '3\n1 D\n1 U\n1 D\n' > long; printf '2\n1 1\n1 1\n' > bad")
        .exits(0);
    shell.run("nrooks judge testlib in ans count").exits(0).says("ok");
    for call in [
        "bad ans ans",
        "missing ans ans",
        "in ans long",
        "in ans empty",
        "in ans ans no/report",
        "in ans",
        "",
        "in ans ans --what",
    ] {
        shell.run(&format!("nrooks judge testlib {call}")).exits(3);
    }
    for call in
        ["bad ans feedback", "in long feedback", "in missing feedback", "in ans nowhere", "in ans"]
    {
        shell.run(&format!("nrooks judge kattis {call} < ans")).exits(2);
    }
}

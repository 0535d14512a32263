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
    ("2\n1 D\n", 2, "move 2 of 2"),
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

#[test]
fn testlib_takes_its_options_anywhere_and_a_bom() {
    let shell = problem();
    shell.write("out", "\u{feff}1\n1 D\n");
    for call in [
        "--testset tests --group '' in out ans",
        "in --group -1 out --testset a ans --testset b",
        "in out ans report --group 1 -appes --testset tests",
    ] {
        shell.run(&format!("nrooks judge testlib {call}")).exits(0).says("ok - minimal");
    }
    for call in
        ["in out ans report -xml", "in out ans --group", "in empty ans -h", "in empty ans a --help"]
    {
        shell.run(&format!("nrooks judge testlib {call}")).exits(3);
    }
    shell.run("nrooks judge testlib --help").exits(0).shows("-appes");
    shell.write("out", "1\n\u{feff}1 D\n");
    shell.run("nrooks judge testlib in out ans").exits(2);
}

#[test]
fn the_xml_report_gives_each_outcome_and_keeps_text_as_text() {
    let shell = problem();
    let parse = "python3 -c 'import xml.etree.ElementTree as t; r = t.parse(\"report\").getroot(); print(r.tag, r.get(\"outcome\"), r.text)'";
    for (output, answer, report) in [
        ("1 1 D", "ans", "result accepted minimal: 1 move"),
        ("0", "ans", "result wrong-answer not peaceful"),
        (
            "<a>&\"é\u{1}",
            "ans",
            "result presentation-error line 1: expected the number of moves, found `<a>&\"é\\u{1}`",
        ),
        ("0", "empty", "result fail empty: the jury's"),
    ] {
        shell.write("out", output);
        shell
            .run(&format!("nrooks judge testlib in out {answer} report -APPES; {parse}"))
            .shows(report);
    }
}

#[test]
fn kattis_ignores_all_that_follows_its_arguments() {
    let shell = problem();
    for rest in ["-h", "--help", "-V", "-- x", "'' -h"] {
        shell.run(&format!("nrooks judge kattis in ans feedback {rest} < ans")).exits(42);
        shell.run(&format!("nrooks judge kattis in ans feedback {rest} < empty")).exits(43);
    }
    shell.run("nrooks judge kattis -h").exits(0).shows("FEEDBACK_DIR");
}

#[test]
fn a_form_that_is_named_needs_no_note_on_its_base() {
    let plan = |flags| {
        let generate = "nrooks generate 9 --shape corner --format judge";
        Shell::new().run(&format!("{generate} | nrooks plan {flags} > /dev/null"))
    };
    plan("").exits(0).says("were counted from 1");
    plan("--from judge").prints("");
    plan("--base 1").prints("");
}

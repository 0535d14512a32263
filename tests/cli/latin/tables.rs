//! Tables are read as people save them, and written back in kind.

use std::fs;

use crate::shell::{ROOT, Shell, run};

#[test]
fn every_fixture_gets_its_verdict_and_the_latin_ones_double() {
    let folder = format!("{ROOT}/tests/fixtures/designs");
    let expected = fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), fs::read_dir(&folder).unwrap().count());
    for line in expected.lines().skip(1) {
        let [file, flags, status] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (shell, old) = (Shell::new(), fs::read(format!("{folder}/{file}")).unwrap());
        shell.write("in", &old);
        let report = shell
            .run(&format!("nrooks latin check in {flags}"))
            .exits(status.parse().unwrap())
            .stdout;
        if let Some(runs) = report.strip_prefix("Latin: ").and_then(|rest| rest.split(' ').next()) {
            shell.run(&format!("nrooks latin repair in {flags} | cmp - in")).exits(0);
            shell
                .run(&format!("nrooks latin extend in {flags} --to $((2 * {runs})) -o out"))
                .exits(0);
            shell.run(&format!("nrooks latin check out {flags}")).exits(0);
            assert!(fs::read(shell.path("out")).unwrap().starts_with(&old), "{file}");
        }
    }
}

#[test]
fn new_rows_look_like_the_old() {
    // Each is extended by one run, whose values are shown as V with their decimal mark.
    for (old, flags, new) in [
        ("0.2 0.7", "", "\nV.V V.V\n"),
        ("run,a,note\r\n009,0.2,\"x, y\"\r\n002,0.5,\r\n", "--bounds 0:1", "010,V.V,\r\n"),
        ("\"\",\"V1\"\n\"1\",0.2\n", "", "\"2\",V.V\n"),
        ("\"a\" \"b\"\n\"r7\" 0.2 0.7\n", "", "\"r8\" V.V V.V\n"),
        (",0,1\n0,0.2,0.7\n", "", "1,V.V,V.V\n"),
        ("0,1\n0.2,0.7\n", "--header yes", "V.V,V.V\n"),
        ("Étude;;\n;;\nEssai;x;y\nE9;0,2;3\n", "--factor x=0:1", "E10;V,V;\n"),
        ("Runs,1\nid,a,b\n,m,s\n5,0.2,0.7\n", "--factor a=0:1 --factor 3=0:1", "6,V.V,V.V\n"),
        ("%id kind   x   y\n1   A    0.2   9\n", "--factor x=0:1", "2   nan    V.V   nan\n"),
        ("id,a,b\n,-,\n1.0,0.2,0.7\n", "", "2,V.V,V.V\n"),
        (",0,1,y\n0,0.2,0.7,3\n", "--factor 0=0:1", "1,V.V,,\n"),
        ("0,1,y\n0.2,0.7,3\n", "--factor 0=0:1", "V.V,,\n"),
        ("date,a\n2024-03-31,0.2\n", "", ",V.V\n"),
        ("# a, y\n0.2 0.7\n", "--factor a=0:1", "V.V nan\n"),
        ("Runs,3,Factors,2\nSi,Na,K\n0.2,0.7,0.7\n", "", "V.V,V.V,V.V\n"),
        ("Study 2024\na b\n0.2 0.7\n", "", "V.V V.V\n"),
        ("a,b,\n0.2,0.7,3\n", "--factor b=0:1", ",V.V,\n"),
        ("a\n0,2\n", "", "V,V\n"),
        ("a;y\n0;0,2\n", "--factor a=0:1", "V,V;\n"),
        ("RunID,a\n", "", "1,V.V\n"),
        ("result,a\n", "--factor a=0:1", ",V.V\n"),
        ("a, b\r0.2, 0.7\r", "", "V.V, V.V\r"),
        ("a,b\n\"0,2\",\"0,7\"\n", "", "\"V,V\",\"V,V\"\n"),
        ("a\tb\tc\n0,2\t\t0,7\n# end", "", "\nV,V\t\tV,V\n"),
        ("run,a,b\n", "", "1,V.V,V.V\n"),
        ("# a b", "", "\nV.V V.V\n"),
        ("speed;result\n", "--factor speed=0:1", "V.V;\n"),
    ] {
        let shell = Shell::new();
        shell.write("in", old);
        let runs = old.matches("0.2").chain(old.matches("0,2")).chain(old.matches("0.5")).count();
        let written =
            shell.run(&format!("nrooks latin extend in {flags} --to {}", runs + 1)).exits(0).stdout;
        let masked = mask_new_values(written.strip_prefix(old).unwrap());
        assert_eq!(masked, new, "{old}");
    }
}

/// Replaces each `0.123` or `0,123` that has over four decimals.
fn mask_new_values(row: &str) -> String {
    let mut masked = String::new();
    let mut rest = row;
    while let Some(c) = rest.chars().next() {
        let decimals = rest.bytes().skip(2).take_while(u8::is_ascii_digit).count();
        if (rest.starts_with("0.") || rest.starts_with("0,")) && decimals > 4 {
            masked.extend(["V", &rest[1..2], "V"]);
            rest = &rest[2 + decimals..];
        } else {
            masked.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    masked
}

#[test]
fn a_markdown_table_reads_and_grows_as_its_csv_does() {
    let to_csv = r"sed -E '/^\|---/d; s/^\| *//; s/ *\|$//; s/ *\| */,/g'";
    for (rows, command, status) in [
        ("| 5 | 0.2 | |\n| 8 | 0.7 | |", "extend - --factor a=0:1 --to 4", 0),
        ("| 5 | 0.2 | 0.6 |\n| 8 | 0.7 | 0.1 |", "extend - --failed 8 --to 2", 0),
        ("| x | 0.2 | |\n| y | 0.3 | |", "repair - --factor a=0:1", 0),
        ("| 1 | 0.1 | |\n| 2 | 0.9 | |\n| mean | 0.5 | |", "check - --factor a=0:1", 2),
    ] {
        let shell = Shell::new();
        shell.write("t.md", format!("| run | a | b |\n|---|---|---|\n{rows}\n"));
        let plain = shell.run(&format!("{to_csv} t.md | nrooks latin {command}")).exits(status);
        let framed = shell.run(&format!("nrooks latin {command} < t.md > u.md")).exits(status);
        shell.run(&format!("{to_csv} u.md")).prints(&plain.stdout);
        assert!(status == 2 || framed.stderr == plain.stderr, "{framed:#?} {plain:#?}");
    }
}

#[test]
fn encodings_are_kept() {
    for (encoding, bom) in [
        ("UTF-16LE", r"\xff\xfe"),
        ("UTF-16BE", r"\xfe\xff"),
        ("WINDOWS-1252", ""),
        ("UTF-8", r"\xef\xbb\xbf"),
    ] {
        let script = format!(
            r"printf 'n°;débit\né1;0,2\né2;0,3\n' > plain
            saved() {{ printf '{bom}'; iconv -f UTF-8 -t {encoding}; }}
            saved < plain > in
            for command in 'extend --to 5' repair; do
                nrooks latin $command plain --factor débit=0:1 | saved > expected &&
                nrooks latin $command in --factor débit=0:1 | cmp - expected || exit
            done"
        );
        run(&script).exits(0);
    }
    run("echo 0.2 | gzip > a.gz; nrooks latin extend a.gz --to 2 -o a.gz && gzip -dc a.gz | wc -l")
        .exits(0)
        .shows("2");
}

#[test]
fn what_a_spreadsheet_saves_in_any_language_has_its_names() {
    let western = [
        "T (°C);d (µm)",
        "Größe;Maß",
        "año;presión",
        "Débit;Côté",
        "prix €;¼ tour",
        "høyde;påvirkning",
        "pressão;vazão",
        "m²;±x",
        "velocità;x",
        "Längd;y",
    ];
    let others =
        [("CP1251", "Температура;Давление"), ("GBK", "温度;压力"), ("SHIFT_JIS", "温度;圧力の値")];
    for (encoding, header) in western.map(|header| ("CP1252", header)).into_iter().chain(others) {
        let (first, second) = header.split_once(';').unwrap();
        let script = format!(
            r"printf '{header}\n0,2;0,7\n0,8;0,1\n' | iconv -t {encoding} > in
            nrooks latin extend in --factor '{first}=0:1' --factor '{second}=0:1' --to 4 -o out &&
            head -n 3 out | cmp - in"
        );
        run(&script).exits(0);
    }
}

#[test]
fn a_text_that_cannot_come_back_as_it_was_is_refused() {
    run("echo a,b | iconv -t UTF-16LE | nrooks latin check -")
        .refuses("UTF-16LE with no byte order mark");
    run(r"printf '\xef\xbb\xbfa,b\n0.5,\xe9\n' | nrooks latin check -")
        .refuses("line 2 is not valid UTF-8");
}

#[test]
fn repair_changes_only_the_cells_that_move() {
    let shell = Shell::new();
    shell.write("in", "id;b;a;note\r\n7; 0,70 ;\"0,10\";\"x;y\"\r\n\r\n# end\r\n8;0,20;\"0,30\";z");
    let ran = shell.run("nrooks latin repair in --factor a=0:1 --factor b=0:1 --force").exits(0);
    assert_eq!(
        ran.says("moved 1 of 4 values").says("factor a: moved 1 value, by 0.2").stdout,
        shell.read("in").replace("0,30", "0,5000000005")
    );
    let ran = shell.run("nrooks latin repair in --bounds 0:1 --centered --force").exits(0);
    assert_eq!(
        ran.stdout,
        "id;b;a;note\r\n7; 0,7500000 ;\"0,2500000\";\"x;y\"\r\n\r\n# end\r\n8;0,2500000;\"0,7500000\";z"
    );
    shell
        .run(r"printf '1.0\n0.9\n' | nrooks latin repair -")
        .exits(0)
        .shows("0.9999999995\n0.4999999995\n");
}

#[test]
fn bad_tables_are_refused_at_their_fault() {
    for (table, flags, message) in [
        ("a,b\n0.2,\n0.7,0.3", "", "row 1, column b: the cell is empty"),
        ("a,b\n0.2,0.8\n0.7,nan", "", "row 2, column b: `nan` is not a finite number"),
        ("0.2,0.8\n0.7,1e999", "", "line 2, column 5"),
        ("O.2,0.8\n0.7,0.3", "", "row 1, column 1: `O.2` is not a number"),
        ("O.2\n0.7", "", "`O.2` is not a number"),
        ("a,b\n10%,50%\n50%,90%", "", "row 1, column a: `10%` is not a number"),
        ("0.1D+00 0.5D+00\n0.6D+00 0.2D+00", "", "row 1, column 1"),
        ("[[0.1 0.5]\n [0.6 0.2]]", "", "row 1, column 1"),
        ("run,a,b\nE1,FAILED,FAILED\nE2,0.5,0.9", "", "row 1, column a"),
        ("run,a,b\nmin,0,0\n1,0.5,0.9", "", "holds bounds"),
        ("a;b\n1,100;1,900", "--bounds 1000:2000", "use --decimal point"),
        ("a;b\n1,1;1,9", "--bounds 1000:2000", "read as 1.1"),
        (".R. .R.\n  = ^^e\n1,1.R..\n...", "--factor 2=0:1", "error"),
        ("nan nan\n0.7 0.3", "", "row 1"),
        ("#N/A,0.8\n0.7,0.3", "", "row 1"),
        ("My study\n0.2,0.8\n0.7,0.3", "", "--header yes"),
        ("a\n0.2\n1.006", "", "--factor a=LO:HI"),
        ("a\n0.5\n0", "--factor a=0.1:1:log", "outside the bounds 0.1:1:log"),
        ("0,1,2\n0.2,0.8,0.1", "", "--header yes"),
        ("a b c\n0.2 0.8 0.1\n0.7 0.3", "--factor a=0:1", "row 2 has 2 cells"),
        ("a,b\n0.2,0.8\n0,7,0,3", "--bounds 0:9", "row 2"),
        ("a;b\n0,2;0,8\n1.000;0,3", "", "both decimal points and decimal commas"),
        ("id,a\n1,0.2\n#2,0.7", "", "cannot tell"),
        ("a,b\n0.2,0.8", "--factor c=0:1", "the columns are a, b"),
        ("a,a\n0.2,0.8", "--factor a=0:1", "several columns"),
        ("a,b\n0.2,0.8", "--factor a=0:1 --factor 1=0:1", "twice"),
        ("a\n0.2", "--factor a=1:0", "the lower first"),
        ("a\n0.2", "--factor a=0:1:log", "above 0"),
        ("a\n0.2\n0.7", "--strata 1", "below the 2 runs"),
        ("a,b\n", "", "no runs"),
        ("", "", "no table"),
    ] {
        let shell = Shell::new();
        shell.write("in", table);
        shell.run(&format!("nrooks latin check in {flags}")).refuses(message);
    }
    run(r"printf '%0999dx\n7.5\n' 0 | nrooks latin check -").refuses("000…: `7.5` is outside");
    run("nrooks latin check /dev/zero").refuses("limit");
}

/// Threads read and print a piece each, and what one piece shows holds for the others.
#[test]
fn a_large_table_is_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    let factors = "--factor a=10:15 --factor b=normal:50:5 --factor c=1:9:int --factor d=1:9:log";
    for threads in [1, 2, 5] {
        let latin = |rest: &str| shell.run(&format!("nrooks --threads {threads} latin {rest}"));
        latin(&format!("new --runs 70000 --criterion none {factors} > {threads}.csv")).exits(0);
        shell.run(&format!("cmp 1.csv {threads}.csv")).exits(0);
        latin(&format!("check 1.csv {factors}")).exits(0).shows("Latin: 70000 runs");

        // Only the last row proves that the comma is a decimal one.
        let table = |last| {
            format!("{{ echo 'a;b;c'; yes '1,250;1;2' | head -n 70000; echo '{last};1;2'; }} > t")
        };
        let check = "check t --bounds 0:2000";
        shell.run(&table("1,250")).exits(0);
        latin(check).refuses("row 1, column a: cannot tell whether this number has decimals");
        shell.run(&table("1,25")).exits(0);
        latin(check).exits(1).shows("not Latin: 70001 runs");
        shell.run(&table("1.25")).exits(0);
        latin(check).refuses("row 70001, column a: the table has both");
    }
}

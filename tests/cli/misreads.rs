//! Tables that a careless reader takes for others. Each is read rightly, or refused with its cause.

use serde_json::Value;

use crate::shell::{Ran, Shell, run};

fn on(table: &str, command: &str) -> (Shell, Ran) {
    let shell = Shell::new();
    shell.write("in", table);
    let ran = shell.run(&format!("nrooks {command}"));
    (shell, ran)
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{} wrong:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn boards_are_read_as_their_clean_twin() {
    let texts = [
        "\"row\"\t\"col\"\t\"note\"\n\"1\"\t0\t1\t\n\"2\"\t0\t2\t\n\"3\"\t2\t2\t\n",
        "\"row\" \"col\" \"note\"\n\"1\" 0 1 \n\"2\" 0 2 \n\"3\" 2 2 \n",
        "   row  col note\n0    0    1     \n1    0    2     \n2    2    2     \n",
        "row col\n1 0 1\n2 0 2\n3 2 2\n",
        "col,row\nana,1,0\nbo,2,0\ncy,2,2\n",
        " row col\n0 0 1\n1 0 2\n2 2 2\n",
        " row col weight\n0 0 1 \n1 0 2 \n2 2 2 \n",
        " 0 1\n0 0 1\n1 0 2\n2 2 2\n",
        "name,row,col\nlot 5 #b,0,1\nlot 6 // c,0,2\nlot 7,2,2\n",
        "name,row,col\na,0,1\nmean,0,2\nc,2,2\n",
        "name;row;col;seen\na;0;1;yes\nb;0;2;yes\nc;2;2;yes\n;;;yes\n",
        "name,row,col\ntotal,0,1\nb,0,2\nc,2,2\n",
        "\"name\" \"row\" \"col\"\n\"2\\\" pipe\" 0 1\n\"C:\\\" 0 2\n\"\\\"c\\\"\" 2 2\n",
        "   row  col\n0    0    1\n1    0    2\n2    2    2\n\n[3 rows x 2 columns]\n",
        "  0 1 2\n0 . R R\n1 . . .\n2 . . R\n",
        "3 . R R\n2 . . .\n1 . . R\n  a b c\n",
        "   a b c\n +-------+\n3| . R R |\n2| . . . |\n1| . . R |\n +-------+\n",
        "1 .RR\n2 ...\n3 ..R\n",
        ",A,B,C\n1,,x,x\n2,,,\n3,,,x\n",
        ",0,1,2\n0,0,1,1\n1,0,0,0\n2,0,0,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",0,0,0\n\"3\",0,0,1\n",
        "     [,1] [,2] [,3]\n[1,]    0    1    1\n[2,]    0    0    0\n[3,]    0    0    1\n",
        "Input:\n3\n1 2\n1 3\n3 3\nOutput:\n3\n2 D\n1 L\n2 L\n",
        "Sample Input 1\n```\n3\n1 2\n1 3\n3 3\n```\nSample Output 1\n3, as 1, 1, 1\n",
    ];
    let twin = run("nrooks plan '[[0,1],[0,2],[2,2]]' --format json").exits(0).stdout;
    assert_none(texts.iter().filter_map(|text| {
        let (_, ran) = on(text, "plan in --format json");
        (ran.stdout != twin).then(|| format!("{text:?}: {ran:?}"))
    }));
}

#[test]
fn boards_are_refused_with_the_cause() {
    let cases = [
        ("#a,0,0\nb,0,1\nc,1,1\n", "data or a comment"),
        ("%a 0 0\nb 0 1\nc 1 1\n", "data or a comment"),
        ("row\tcol\tnote\n1\t0\t0\t\n2\t1\t0\t\n3\t2\t0\t\n", "or end with a stray separator"),
        ("row,col,note\n0,0,0,\n1,1,0,\n2,1,1,\n", "--row-names yes"),
        ("name,row,col\na,0,0\nb,2,2\nmean,1,1\n", "give it another name"),
        ("row col\n0 0\n1 1\n[3 rows x 2 columns]\n", "says 3 rows, but the table above it has 2"),
        ("  0 1 2\n0 . R R\n1 . . .\n3 . . R\n", "does not follow the last"),
        ("  0 1 2 3\n0 . R R\n1 . . .\n2 . . R\n", "has 3 columns, and labels for 4"),
        ("R . .\n. . .\na b c\n. R .\n", "does not follow the last"),
        ("Input:\n2\n1 1\n2 2\n1 2\nOutput: 0\n", "2 rooks announced, but more follow"),
    ];
    assert_none(cases.iter().filter_map(|(text, cause)| {
        let (_, ran) = on(text, "solve in");
        (ran.status != 2 || !ran.stderr.contains(cause)).then(|| format!("{text:?}: {ran:?}"))
    }));
}

const AB: &str = "--factor a=0:1 --factor b=0:1";
const RPM: &str = "--factor a=0:2000 --factor b=0:1";

/// Each holds two runs: the shares 0.25, 0.875 and 0.625, 0.125.
#[test]
fn designs_are_read_as_their_clean_twin_and_open_again_once_extended() {
    let cases = [
        ("\"a\"\t\"b\"\t\"y\"\n\"1\"\t0.25\t0.875\t\n\"2\"\t0.625\t0.125\t\n", AB, "a"),
        ("\"a\" \"y\" \"b\"\n\"1\" 0.25  0.875\n\"2\" 0.625  0.125\n", AB, "a"),
        ("a,b\n1,0.25,0.875\n2,0.625,0.125\n", "", "a"),
        (" a b y\n0 0.25 0.875 \n1 0.625 0.125 \n", AB, "a"),
        ("\"a\" \"b\"\n\"1\" 0,25 0,875\n\"2\" 0,625 0,125\n", "", "a"),
        (",run,a,b\n0,1,0.25,0.875\n1,2,0.625,0.125\n", "", "a"),
        ("a,b,y\n7,0.25,0.875,\n3,0.625,0.125,\n", &format!("{AB} --row-names yes"), "a"),
        ("x,a,b,y\n7,0.25,0.875,5,\n3,0.625,0.125,6,\n", &format!("{AB} --row-names no"), "a"),
        ("0,25 0,875\n0,625 0,125\n", "", "1"),
        ("a,b\n500,0.875\n\"1,250\",0.125\n", &format!("{RPM} --decimal point"), "a"),
        ("a;b\n500;0,875\n1.250;0,125\n", &format!("{RPM} --decimal comma"), "a"),
        ("a;b\n500,0;0,875\n1 250,0;0,125\n", &format!("{RPM} --decimal comma"), "a"),
        ("My study,v2\na,b\n0.25,0.875\n0.625,0.125\n", AB, "a"),
        ("# a b\n1 0.25 0.875\n2 0.625 0.125\n", "", "a"),
        ("# a,b,y\n0.25,0.875,\n0.625,0.125,\n", "", "a"),
        ("note,a,b\nlot 5 #b,0.25,0.875\nlot 6 # c,0.625,0.125\n", "", "a"),
        ("%fat,b\n0.25,0.875\n0.625,0.125\n", "", "%fat"),
        ("%fat b\n0.25 0.875\n0.625 0.125\n", "--factor %fat=0:1 --factor b=0:1", "%fat"),
        (
            "# of turns,b\n0.25,0.875\n0.625,0.125\n",
            "--factor '# of turns=0:1' --factor b=0:1",
            "# of turns",
        ),
        (
            "\"pipe 2\"\" dia\",b\n0.25,0.875\n0.625,0.125\n",
            "--factor 'pipe 2\" dia=0:1' --factor b=0:1",
            "pipe 2\" dia",
        ),
        ("\"pipe 2\\\" dia\" \"b\"\n\"1\" 0.25 0.875\n\"2\" 0.625 0.125\n", "", "pipe 2\" dia"),
        ("-a,b\n0.25,0.875\n0.625,0.125\n", "--factor -a=0:1 --factor b=0:1", "-a"),
        ("name,a,b\nlower,0.25,0.875\nupper,0.625,0.125\n", "", "a"),
        ("name,a,b\nbase,0.25,0.875\nmean,0.625,0.125\n", "", "a"),
        ("       a      b\n0  0.250  0.875\n1  0.625  0.125\n\n[2 rows x 2 columns]\n", "", "a"),
    ];
    let (_, twin) = on("0.25,0.875\n0.625,0.125\n", "latin check in --json");
    let twin: Value = serde_json::from_str(&twin.stdout).unwrap();
    assert_none(cases.iter().filter_map(|(text, flags, name)| {
        let (shell, ran) = on(text, &format!("latin check in {flags} --json"));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
        let grown = shell.run(&format!(
            "nrooks latin extend in {flags} --to 4 -o in && nrooks latin check in {flags}"
        ));
        let is_right =
            report["discrepancy"] == twin["discrepancy"] && report["factors"][0]["name"] == *name;
        (!is_right || !grown.stdout.starts_with("Latin: 4 runs, 2 factors"))
            .then(|| format!("{text:?}: {ran:?} {grown:?}"))
    }));
}

#[test]
fn designs_are_refused_with_the_cause_and_the_way_out() {
    let cases = [
        (
            "run,a\n1,750\n2,\"1,250\"\n",
            "--factor a=0:2000",
            "thousands separator",
            "--decimal point",
        ),
        ("run;a\n1;750\n2;1.250\n", "--factor a=0:2000", "thousands separator", "--decimal comma"),
        ("a\tb\n1.750\t0,5\n1.250\t0,1\n", "--factor a=0:2000", "thousands separator", "--decimal"),
        ("run;a\n1;750\n2;1.250\n", "--factor a=0:1000", "thousands separator", "--decimal"),
        (
            "a,b\n0.5,\"1,750.5\"\n0.1,\"1,250.5\"\n",
            "--bounds 0:2000",
            "separators of thousands",
            "--decimal",
        ),
        ("run,a,y\n1,750,\n2,1,250,\n", "--factor a=0:2000", "row 2 has 4 cells", "line 3"),
        ("a;b\n0.5;0,5\n", "--decimal comma", "another decimal mark", "line 2"),
        ("a,b\n75,75\n25,25\n", "--bounds 0:100", "ids or a factor", "--factor"),
        ("a,b\n7,75\n9,25\n", "--bounds 0:100", "ids or a factor", "--factor"),
        ("25,25\n75,75\n", "--bounds 0:100", "ids or a factor", "--factor"),
        ("run,a,y\n#1,0.1\n#2,0.9\n", "--factor a=0:1", "data or a comment", "quote the name"),
        ("#1,0.1\n2,0.9\n", "", "data or a comment", "line 1"),
        ("name,a\nlow,<0.1\nhigh,0.9\n", "--factor a=0:1", "`<0.1` is not a number", "line 2"),
        ("name,a\nlow,lost\nhigh,0.9\n", "--factor a=0:1", "`lost` is not a number", "line 2"),
        ("a,b\n~0.1,0.5 mm\n0.9,0.1\n", "", "`~0.1` is not a number", "line 2"),
        ("a,b\nFAILED,FAILED\n0.9,0.1\n", "", "`FAILED` is not a number", "line 2"),
        ("<0.1,<0.1\n0.9,0.1\n", "", "`<0.1` is not a number", "line 1"),
        ("a,b,y\n1,0.2,0.7,\n2,0.7,0.2,\n", "--factor b=0:1", "stray separator", "--row-names"),
        ("a,b,y\n3,0.2,0.7,\n1,0.7,0.2,\n", "--factor b=0:1", "stray separator", "--row-names"),
        (
            "      a   b y\n0  12.5  60  \n1  62.5  10  \n",
            "--factor a=0:100",
            "has 3 cells",
            "line 2",
        ),
        ("run,a\nmin,10\nmax,15\n1,11\n", "--bounds 0:100", "holds bounds", "line 2"),
        ("name,a\nx,0.1\ny,0.3\nz,0.9\nmedian,0.3\n", "", "sums up the others", "another name"),
        ("name,a,y\nx,0.3,5\nTotal,,5\n", "--factor a=0:1", "name of a summary", "delete it"),
        ("name,a\nlower bound,0\nx,0.3\n", "", "holds bounds", "another name"),
        (
            "     a  ...    z\n0  0.2  ...  0.7\n1  0.7  ...  0.2\n",
            "",
            "columns were left out",
            "--factor",
        ),
    ];
    assert_none(cases.iter().filter_map(|(text, flags, cause, help)| {
        let (_, ran) = on(text, &format!("latin extend in {flags} --to 4"));
        let is_right = ran.status == 2 && ran.stderr.contains(cause) && ran.stderr.contains(help);
        (!is_right).then(|| format!("{text:?}: {ran:?}"))
    }));
}

#[test]
fn what_is_clear_is_not_called_ambiguous() {
    for (text, flags, last) in [
        ("sample,b\n75,75\n25,25\n", "--bounds 0:100", "77,"),
        ("Unnamed: 0,b\n7,75\n3,25\n", "--bounds 0:100", "9,"),
        ("x;a;b\n1;0,1;0,9;\n2;0,9;0,1;\n", "", "4;"),
        ("a,b\n2,75\n4,25\n", "--bounds 0:100", "6,"),
        // Integers outside the bounds that do not count up are results, so new rows have none.
        ("a,b\n175,75\n25,25\n", "--bounds 0:100", ","),
        ("run,a\n1,1.250\n2,1750\n", "--factor a=0:2000", "4,"),
        ("run;a\n1;7\n2;1,250\n", "--factor a=0:10", "4;"),
        ("run;a;y\n1;1,250;0,5\n2;1750;\n", "--factor a=0:2000", "4;"),
        ("run,a\n1,0.2,\n2,0.7,\n", "", "4,"),
        ("name,a\nunit,mm\nx,0.2\ny,0.7\n", "", "4,"),
        ("mean,total\n0.2,0.7\n0.7,0.2\n", "", "0."),
    ] {
        let ran = on(text, &format!("latin extend in {flags} --to 4"))
            .1
            .exits(0)
            .says("kept 2 runs and added");
        assert!(ran.stdout.lines().last().unwrap().starts_with(last), "{ran:?}");
    }
}

#[test]
fn what_was_assumed_of_a_header_is_said() {
    on("My study,v2\na,b\n0.1,0.9\n0.9,0.1\n", "latin check in")
        .1
        .exits(0)
        .says("line 2, `a,b`, was taken for units");
    on("a,b\nm,s\n0.1,0.9\n0.9,0.1\n", "latin check in").1.exits(0).shows("factor a:");
    on("# speed load\n1 0.1 0.1\n2 0.2 0.9\n", "latin extend in --to 4")
        .1
        .exits(0)
        .says("warning: the header has one cell fewer than the rows")
        .says("speed=0:1, load=0:1")
        .says("warning: `speed` is not Latin on the default bounds");
    on("# speed, load, and what came of it\n0.1 0.1\n0.2 0.9\n", "latin extend in --to 4")
        .1
        .exits(0)
        .says("on the default bounds");
}

#[test]
fn a_table_that_the_first_release_wrote_and_could_not_read_opens() {
    run(&format!("nrooks latin check $ROOT/tests/fixtures/released-1/r-table.tsv {AB}"))
        .exits(0)
        .shows("Latin: 8 runs");
}

#[test]
fn rows_that_are_commented_out_get_a_note() {
    on("name,row,col\n# 1,1,1\nc,0,0\n", "solve in").1.exits(0).says("passed over, from line 2");
    on("name,a\n# 1,0.1\n", "latin extend in --factor a=0:1 --to 2")
        .1
        .exits(0)
        .says("passed over, from line 2");
}

#[test]
fn a_centre_run_named_mean_stays_a_run_as_the_design_grows() {
    for table in
        ["run,a,b\nlower,0.1,0.1\nmean,0.5,0.5\nupper,0.9,0.9\n", "run,a,b\nmean,0.5,0.5\n"]
    {
        on(table, "latin extend in --to 30 | nrooks latin check -").1.exits(0);
    }
}

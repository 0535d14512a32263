//! What is written means in a spreadsheet what it meant to us.

use crate::shell::{Shell, run};

#[test]
fn no_new_cell_of_a_text_is_a_formula() {
    for cell in ["=1+1", "@x", "+SUM(A1)", "-2+cmd|x!A0", "+HYPERLINK (A1)"] {
        let shell = Shell::new();
        shell.write("a.csv", "run,x\n1,0.2\n2,0.7\n");
        for flags in [
            format!("new --runs 2 --factor 'm=choice:{cell}:b'"),
            format!("new --runs 2 --factor '{cell}=0:1'"),
            format!("new --runs 2 --factor x=0:1 --column='{cell}'"),
            format!("extend a.csv --to 4 --factor x=0:1 --factor m=choice:a:b --was 'm={cell}'"),
        ] {
            let ran = shell.run(&format!("nrooks latin {flags}"));
            assert_eq!(ran.stdout, "");
            ran.refuses("as a formula").says(".xlsx");
            shell.run(&format!("nrooks latin {flags} -o b.csv")).exits(2);
            shell
                .run(&format!("nrooks latin {flags} -o b.xlsx 2> /dev/null && rm b.xlsx* && ls"))
                .exits(0)
                .prints("a.csv\n");
        }
    }
}

#[test]
fn signs_are_ordinary_and_old_rows_stay() {
    run("nrooks latin new --runs 4 --factor 'm=choice:+:-:-O2:-5 (cold)'").exits(0).shows(",-O2\n");
    let old = "run,x,y\n1,0.2,=B2*2\n2,0.7,@me\n";
    run(&format!("printf '{old}' | nrooks latin extend - --to 4 --factor x=0:1"))
        .exits(0)
        .shows(old);
}

#[test]
fn a_file_named_tsv_has_tabs() {
    let shell = Shell::new();
    shell.write("a.csv", "run,x,note\n1,0.2,\"a, b\"\n2,0.7,\n");
    shell.run("nrooks latin extend a.csv --factor x=0:1 --to 4 -o b.tsv").exits(0);
    let tabbed = shell.read("b.tsv");
    assert!(tabbed.starts_with("run\tx\tnote\n1\t0.2\t\"a, b\"\n"), "{tabbed}");
    assert!(tabbed.lines().all(|line| line.matches('\t').count() == 2));
    shell.run("nrooks latin extend b.tsv --add 0 -o c.csv").exits(0);
    assert!(shell.read("c.csv").starts_with(&shell.read("a.csv")));
    run("printf '0.2 0.7\\n0.7 0.2\\n' | nrooks latin extend - --to 4 -o b.tsv")
        .refuses("turned into tabs");
}

#[test]
fn one_column_is_not_split_at_a_space() {
    let factor = "--factor 'metal=choice:cast iron:steel'";
    for file in ["a.csv", "a.xlsx"] {
        let make = format!(
            "printf 'metal\\ncast iron\\nsteel\\n' | nrooks latin extend - {factor} --to 4 -o {file}"
        );
        run(&format!("{make} && nrooks latin check {file}"))
            .exits(0)
            .shows("Latin: 4 runs, 1 factor");
    }
}

//! `stress FILE`, on files that are odd in some way.

use super::PASSED;
use crate::shell::{Ran, Shell, has_tools, run};

const RIGHT: &str = "$ROOT/tests/fixtures/solutions/right.py";

fn stress(name: &str, text: &str) -> Ran {
    let shell = Shell::new();
    shell.write(name, text);
    shell.run(&format!("nrooks stress {name}"))
}

fn method(body: &str) -> String {
    format!("class Solution:\n    def minMoves(self, rooks):\n        {body}\n")
}

#[test]
fn any_name_or_none() {
    for script in [
        "cp $R random.py; cp $R json.py; nrooks stress random.py",
        "cp $R Solution.java; nrooks stress Solution.java",
        "cp $R ./-x; nrooks stress ./-x",
        "iconv -t UTF-16 $R > a.PY; nrooks stress a.PY",
        "nrooks stress - < $R",
    ] {
        run(&format!("R={RIGHT}; {script}")).prints(PASSED);
    }
}

#[test]
fn what_is_no_solution_is_refused_with_a_way_out() {
    run("cp /bin/true a.out; nrooks stress a.out").refuses("`nrooks stress -- ./a.out`");
    run("nrooks stress python3 'a b.py'").refuses("`nrooks stress -- python3 'a b.py'`");
    run("nrooks stress missing.py").refuses("missing.py: cannot be read");
    run("nrooks stress").refuses("<FILE>");
    stress("a.kt", "class Solution { fun minMoves(rooks: Array<IntArray>) = 0 }")
        .refuses("in any of");
    stress("a.py", "").refuses("no function `minMoves`");
    stress("a.py", "# def minMoves(self)\ndef min_moves(): pass").refuses("no function `minMoves`");
    stress("a.py", &format!("import nowhere\n{}", method("pass")))
        .refuses("before any board")
        .says("a.py\", line 1");
    run(&format!("nrooks stress --expect steps {RIGHT}")).refuses("needs a program");
    run(&format!("cp {RIGHT} a.py; nrooks stress a.py --save a.py")).refuses("would lose it");
}

#[test]
fn python_2_is_named() {
    for body in
        ["print 'a'", "return len(xrange(1))", "{}.iteritems()", "rooks.sort(key=lambda (r, c): r)"]
    {
        stress("a.py", &method(body)).refuses("is Python 2").says("line 3");
    }
    let template = |body| method(&format!("\"\"\":type rooks: List[List[int]]\"\"\"; {body}"));
    stress("a.py", &template("return zip(*rooks)[0]")).exits(1).shows("Python 2");
    stress("a.py", &template("return 0 / 2")).exits(1).shows("`0.0`").shows("Python 2");
    stress("a.py", &method("xrange = range; return len(xrange(9))")).exits(1).shows("actual:    9");
}

#[test]
fn each_board_has_a_fresh_object_in_one_process() {
    let shell = Shell::new();
    let edit = "s|# FIRST|assert not vars(self); self.used = print(os.getpid(), file=open('$PWD/pids', 'a'))|";
    shell
        .run(&format!("{{ echo import os; sed \"{edit}\" {RIGHT}; }} > a.py; nrooks stress a.py"))
        .prints(PASSED);
    shell.run("uniq -c pids | awk '{ print $1 }'").prints("291\n");
}

#[test]
fn what_is_no_count_is_named() {
    stress("a.py", &method("pass")).exits(1).shows("`None`, which is not one whole number");
    stress("a.py", &method("return '0'")).exits(1).shows("`'0'`");
    stress("a.py", &method("exit()")).exits(1).shows("an exit, where it should return");
    stress("a.py", &method("return self.minMoves(rooks)")).exits(1).shows("RecursionError");
}

#[test]
fn state_from_another_board_is_traced_to_it() {
    let edit = "s|# FIRST|if sizes.setdefault('first', n) != n: return 9|; s|# LAST|sizes = {}|";
    run(&format!("sed \"{edit}\" {RIGHT} > a.py; nrooks stress a.py"))
        .exits(1)
        .shows("after a call on [[0,0]]\n");
}

#[test]
fn a_program_gets_no_names_that_clash_with_its_own() {
    let program = "#include <cstdio>\nint count, left; int main() { scanf(\"%d\", &count); left = 7; printf(\"%d\", left); }";
    stress("a.cpp", program).exits(1).shows("actual:    7");
}

#[test]
fn a_main_that_is_left_out_of_the_build_is_passed_over() {
    let script = "{ cat $ROOT/tests/fixtures/solutions/right.cpp; printf '#ifdef LOCAL\\nint main() {}\\n#endif'; } > a.cpp";
    run(&format!("{script}; nrooks stress a.cpp")).exits(0).says("so `minMoves` is called");
}

#[test]
#[cfg(target_os = "linux")]
fn neither_the_solutions_files_nor_a_signal_leave_anything() {
    let shell = Shell::new();
    let body = "open('display_runtime.txt', 'w'); import os, time; os.kill(os.getppid(), 2); time.sleep(60)";
    shell.write("a.py", method(body));
    shell.run("mkdir tmp; TMPDIR=$PWD/tmp nrooks stress a.py").exits(130);
    shell.run("rmdir tmp && ls -A").prints("a.py\n");
}

#[test]
fn cryptic_faults_in_cpp_are_put_plainly() {
    let class = |body| {
        format!("class Solution {{ public: int minMoves(vector<vector<int>>& r) {{\n{body} }} }};")
    };
    stress("a.cpp", &class("return r[r.size()][0];")).exits(1).shows("an index is out of range");
    stress("a.cpp", &class("r.clear();")).refuses("a.cpp:2:").says("return");
}

#[test]
fn a_missing_library_is_no_wrong_answer() {
    if has_tools(&["node", "tsc"]) {
        stress("a.js", "var minMoves = (rooks) => _.sum([])").refuses("needs lodash");
        let imports = "import assert from 'node:assert'; function minMoves(r: number[][]): number";
        stress("a.ts", &format!("{imports} {{ assert.ok(r); return 7 }}")).shows("actual:    7");
    }
}

//! `stress FILE`, on files that are odd in some way.

use super::{stress, stress_fixture};
use crate::shell::{Ran, Shell, has_tools, run};

const RIGHT: &str = "$ROOT/tests/fixtures/solutions/right.py";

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
        run(&format!("R={RIGHT}; {script}")).passes();
    }
}

#[test]
fn what_is_no_solution_is_refused_with_a_way_out() {
    run("cp /bin/true a.out; nrooks stress a.out").refuses("`nrooks stress -- ./a.out`");
    run("nrooks stress python3 'a b.py'").refuses("`nrooks stress -- python3 'a b.py'`");
    run("nrooks stress missing.py").refuses("missing.py: cannot be read");
    run("nrooks stress").refuses("<FILE>");
    stress("a.lua", "local minMoves").refuses("in any of");
    stress("a.py", "").refuses("no function `minMoves`");
    stress("a.py", "# def minMoves(self)\ndef solve(): pass").refuses("no function `minMoves`");
    stress("a.py", &format!("import nowhere\n{}", method("pass")))
        .refuses("before its function is called")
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
        .passes();
    shell.run("uniq -c pids | awk '{ print ($1 >= 6719) }'").prints("1\n");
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
    stress("a.cpp", &class("return r[r.size()][0];"))
        .exits(1)
        .shows("an index is out of range")
        .shows("at a.cpp:2");
    let ran =
        stress("a.cpp", &class("int* few = new int[r.size()]; return few[r.size()];")).exits(1);
    let ran = ran
        .shows("printed:   AddressSanitizer: heap-buffer-overflow\nprinted:   at a.cpp:2\nhint:");
    assert!(!ran.stdout.contains("0x"));
    stress("a.cpp", &class("r.clear();")).refuses("a.cpp:2:").says("return");
}

#[test]
fn a_missing_library_is_no_wrong_answer() {
    let hidden = "raise ImportError(\"No module named 'numpy'\")";
    stress("a.py", &method(hidden)).refuses("LeetCode has NumPy");
    stress("a.rs", "use rand::Rng; impl Solution { fn min_moves() {} }")
        .refuses("LeetCode has the crates");
    if has_tools(&["node", "tsc"]) {
        stress("a.js", "var minMoves = (rooks) => _.sum([])").refuses("LeetCode has lodash");
        stress("a.js", "var minMoves = (rooks) => new MinPriorityQueue()")
            .refuses("`datastructures-js`");
        let imports = "import assert from 'node:assert'; function minMoves(r: number[][]): number";
        stress("a.ts", &format!("{imports} {{ assert.ok(r); return 7 }}")).shows("actual:    7");
    }
}

#[test]
fn leetcodes_other_languages_are_named() {
    for (language, text) in [
        ("PHP", "class Solution { function minMoves($rooks) { return 0; } }"),
        ("Swift", "class Solution { func minMoves(_ rooks: [[Int]]) -> Int { 0 } }"),
        ("Dart", "class Solution { int minMoves(List<List<int>> rooks) => 0; }"),
        ("Ruby", "def min_moves(rooks)\n  0\nend"),
        ("Scala", "object Solution { def minMoves(rooks: Array[Array[Int]]): Int = 0 }"),
        (
            "Elixir",
            "@spec min_moves(rooks :: [[integer]]) :: integer\ndef min_moves(rooks) do 0 end",
        ),
        ("Erlang", "min_moves(Rooks) -> 0."),
        ("Racket", "(define/contract (min-moves rooks) 0)"),
    ] {
        stress("pasted", text).refuses(&format!("is {language}, which is not supported"));
    }
    stress("a.rb", "puts 0").refuses("is Ruby");
}

#[test]
fn python_may_spell_the_function_in_snake_case() {
    stress_fixture("snake-case.py", "").passes();
    for text in [
        "def min_moves(rooks) -> int: return 7",
        "def min_moves(rooks: List[List[int]]): return 7",
        "class Solution:\n    def min_moves(self, board): return 7",
    ] {
        stress("pasted", text).exits(1).shows("actual:    7\n");
    }
    let variable = stress("a.py", "import nowhere\nmin_moves = input()").exits(1);
    assert!(!variable.shows("ModuleNotFoundError").stderr.contains("is called"));
}

#[test]
fn two_solutions_in_one_file_are_named() {
    if has_tools(&["javac"]) {
        stress_fixture("TwoAttempts.java", "").refuses("keep one `class Solution`");
    }
    let twice = |extension: &str| {
        let right = format!("$ROOT/tests/fixtures/solutions/right.{extension}");
        run(&format!("cat {right} {right} > a.{extension}; nrooks stress a.{extension}"))
    };
    twice("c").refuses("keep one `minMoves`");
    twice("cpp").refuses("keep one `class Solution`");
    twice("rs").refuses("keep one `min_moves`");

    let ran = stress("a.c", "int minMoves(int** r, int n, int* m) { int a; int a; return 0; }");
    assert!(!ran.refuses("does not compile").stderr.contains("hint:"));
    if has_tools(&["tsc", "node"]) {
        let helper = "function one(): number { return 1 }";
        let text = format!(
            "{helper} function minMoves(r: number[][]): number {{ let a; let a; return 0 }}"
        );
        assert!(!stress("a.ts", &text).refuses("redeclare").stderr.contains("hint:"));
    }
}

#[test]
fn a_toolchain_older_than_leetcodes_is_named() {
    let stress_with_version = |tool: &str, version: &str, name: &str, text: &str| {
        let shell = Shell::new();
        let ask = format!("case $1 in *version) echo '{version}'; exit;; esac");
        shell.write(tool, format!("#!/bin/sh\n{ask}\nPATH=${{PATH#*:}}\nexec {tool} \"$@\"\n"));
        shell.write(name, text);
        shell.run(&format!("chmod +x {tool}; PATH=$PWD:$PATH nrooks stress {name}")).exits(2).stderr
    };
    let rust = |version, body| {
        let text =
            format!("impl Solution {{ fn min_moves(r: Vec<Vec<i32>>) -> i32 {{ {body} }} }}");
        stress_with_version("rustc", version, "a.rs", &text)
    };
    let old = "your `rustc` is version 1.9, and LeetCode has 1.85 or later";
    assert!(rust("rustc 1.9.0 (e4e8b6668 2016-05-18)", "r.newer()").contains(old));
    assert!(!rust("rustc 1.100.0", "r.newer()").contains("hint:"));
    assert!(!rust("rustc 1.9.0", "r +").contains("hint:"));

    if has_tools(&["javac"]) {
        let text = "class Solution { int minMoves(int[][] r) { return List.of(0).newer(); } }";
        let said = stress_with_version("javac", "javac 17.0.15", "a.java", text);
        assert!(
            said.contains("your `javac` is version 17, and LeetCode has 21 or later"),
            "{said}"
        );
    }
}

#[test]
fn a_write_past_an_array_is_caught_at_its_line() {
    let ran = stress_fixture("past-the-end.cpp", "").exits(1).shows("found has 500 rooks");
    let ran = ran.shows("past-the-end.cpp:10").shows("outside its array");
    assert!(
        !["split:", "explain:", "[[", "0x"].iter().any(|noise| ran.stdout.contains(noise)),
        "{ran:?}"
    );
}

/// Runs `stress` on `file` with a `tool` in front of the path that is this shell `script`.
fn with_tool(tool: &str, script: &str, file: &str) -> Ran {
    let shell = Shell::new();
    shell.write(tool, format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\n"));
    shell.write("bits.cpp", "#include <bits/stdc++.h>\nstruct Solution { int minMoves(vector<vector<int>>& r) { return r.size() + 6; } };");
    shell.run(&format!("chmod +x {tool}; PATH=$PWD:$PATH nrooks stress {file}"))
}

#[test]
fn a_compiler_with_no_sanitizer_is_said_to_have_none() {
    let plain = "case $* in *-fsanitize*) exit 1;; esac; exec c++ \"$@\"";
    with_tool("c++", plain, "bits.cpp").shows("actual:    7").says("has no AddressSanitizer");
}

#[test]
fn the_header_of_gccs_library_is_there_for_libcxx() {
    if has_tools(&["clang++"]) {
        with_tool("c++", "exec clang++ -stdlib=libc++ \"$@\"", "bits.cpp").shows("actual:    7");
    }
}

#[test]
fn a_python_that_only_opens_a_store_is_passed_over() {
    with_tool("python3", "echo 'Python was not found' >&2; exit 49", RIGHT).passes();
}

#[test]
fn what_is_beside_the_file_is_found_and_left_as_it_is() {
    for (tool, [name, text], [other, others]) in [
        (
            "python3",
            ["a.py", "from util import SEVEN\ndef minMoves(rooks): return SEVEN"],
            ["util.py", "SEVEN = 7"],
        ),
        (
            "cc",
            ["a.c", "#include \"util.h\"\nint minMoves(int** r, int n, int* m) { return SEVEN; }"],
            ["util.h", "#define SEVEN 7"],
        ),
        (
            "c++",
            [
                "a.cpp",
                "#include \"util.h\"\nstruct Solution { int minMoves(vector<vector<int>>&) { return SEVEN; } };",
            ],
            ["util.h", "#define SEVEN 7"],
        ),
        (
            "javac",
            ["a.java", "class Solution { int minMoves(int[][] r) { return Util.seven; } }"],
            ["Util.java", "class Util { static int seven = 7; }"],
        ),
        (
            "node",
            ["a.js", "var minMoves = () => require('./util').seven"],
            ["util.js", "exports.seven = 7"],
        ),
        (
            "rustc",
            [
                "a.rs",
                "mod util; impl Solution { fn min_moves(_: Vec<Vec<i32>>) -> i32 { util::SEVEN } }",
            ],
            ["util.rs", "pub const SEVEN: i32 = 7;"],
        ),
    ] {
        let shell = Shell::new();
        shell.run("mkdir code").exits(0);
        shell.write(&format!("code/{name}"), text);
        shell.write(&format!("code/{other}"), others);
        if has_tools(&[tool]) {
            shell.run(&format!("nrooks stress code/{name}")).shows("actual:    7\n");
            shell.run("ls code | wc -l").prints("2\n");
        }
    }
}

#[test]
fn a_namespace_in_csharp_is_seen_into() {
    if has_tools(&["dotnet"]) {
        let text = "using System;\nnamespace Leet.Hard;\npublic class Solution { public int MinMoves(int[][] rooks) => 7; }";
        stress("a.cs", text).shows("actual:    7\n");
    }
}

//! Each language: how to know it, and how to build and run it.

use super::adapt::{self, Adapt};
use super::code::Comments;
use crate::stress::call::Glosses;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub comments: Comments,
    /// The name of LeetCode's function.
    pub function: &'static str,
    /// Pieces of that function's declaration, by which the language is known.
    pub signatures: &'static [&'static str],
    /// Pieces of code that show a program, which reads a board by itself.
    pub mains: &'static [&'static str],
    /// The files that go beside the solution, each with its name.
    pub drivers: &'static [(&'static str, &'static str)],
    pub adapt: Adapt,
    pub glosses: Glosses,
    /// The first recipe that builds is used, and if none does, the first one's errors are shown.
    pub as_function: &'static [Recipe],
    pub as_program: &'static [Recipe],
}

/// Commands are split at spaces, and `a|b` is the first of those tools that is on the path.
pub struct Recipe {
    /// The name of the solution's copy.
    pub file: &'static str,
    pub build: &'static str,
    pub run: &'static str,
}

const fn recipe(file: &'static str, build: &'static str, run: &'static str) -> Recipe {
    Recipe { file, build, run }
}

/// For a command that builds `pasted.exe`.
const fn compiled(file: &'static str, build: &'static str) -> Recipe {
    recipe(file, build, "./pasted.exe")
}

macro_rules! driver {
    ($name:literal) => {
        ($name, include_str!(concat!("drivers/", $name)))
    };
}

/// Where a file fits two equally well, the earlier one has it.
pub const LANGUAGES: [&Language; 7] = [&JAVASCRIPT, &TYPESCRIPT, &JAVA, &RUST, &GO, &CPP, &PYTHON];

const SLASHES: Comments = &[["//", "\n"], ["/*", "*/"]];

const CHECK_PYTHON: &str = "python3|python driver.py check";

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "python"],
    comments: &[["#", "\n"], ["\"\"\"", "\"\"\""], ["'''", "'''"]],
    function: "minMoves",
    signatures: &["def minMoves(self", "def minMoves(rooks)", "def minMoves(rooks: List"],
    mains: &["__name__", "stdin", "input(", "raw_input(", "open(0"],
    drivers: &[driver!("driver.py")],
    glosses: &[[
        "ModuleNotFoundError",
        "the file runs alone, with only the packages that are installed",
    ]],
    adapt: adapt::unchanged,
    as_function: &[recipe("pasted.py", CHECK_PYTHON, "python3|python -X utf8 driver.py serve")],
    as_program: &[recipe("pasted.py", CHECK_PYTHON, "python3|python -X utf8 driver.py main")],
};

macro_rules! cpp {
    ($flags:literal) => {
        compiled(
            "pasted.cpp",
            concat!(
                "c++|g++|clang++ -std=c++2b -O2 -Werror=return-type pasted.cpp -o pasted.exe",
                $flags
            ),
        )
    };
}

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    comments: SLASHES,
    function: "minMoves",
    signatures: &["minMoves(vector<", "minMoves(std::", "minMoves(const"],
    mains: &["main("],
    drivers: &[driver!("driver.cpp")],
    glosses: &[
        ["size()' failed", "an index is out of range, as `v[v.size()]` is"],
        ["empty()' failed", "an element is taken from an empty container"],
        ["is private within", "`minMoves` must come after `public:`"],
    ],
    adapt: adapt::unchanged,
    as_function: &[cpp!(" -include driver.cpp")],
    // A program's own names may clash with those of `std`.
    as_program: &[cpp!(" -include driver.cpp -DOWN_MAIN"), cpp!("")],
};

macro_rules! java {
    ($mode:literal) => {
        recipe(
            "Pasted.java",
            "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . Pasted.java Driver.java",
            concat!("java -XX:-UsePerfData -XX:+UseSerialGC -Xss16m -cp . nrooks.Driver ", $mode),
        )
    };
}

const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    comments: SLASHES,
    function: "minMoves",
    signatures: &["minMoves(int[]", "minMoves(final int[]"],
    mains: &["void main(String", "void main(final"],
    drivers: &[driver!("Driver.java")],
    glosses: &[],
    adapt: adapt::java,
    as_function: &[java!("serve")],
    as_program: &[java!("main")],
};

const CHECK_SCRIPT: &str = "node --stack-trace-limit=0 --check pasted.cjs";
const CHECK_MODULE: &str = "node --check pasted.mjs";

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    comments: SLASHES,
    function: "minMoves",
    signatures: &["function minMoves(", "minMoves = function", "minMoves = (", "minMoves = rooks"],
    mains: &["process.stdin", "readFileSync(", "createInterface("],
    drivers: &[driver!("driver.cjs")],
    glosses: &[["minMoves is not defined", "`minMoves` must be a function, outside any class"]],
    adapt: adapt::unchanged,
    as_function: &[
        recipe("pasted.cjs", CHECK_SCRIPT, "node driver.cjs pasted.cjs"),
        recipe("pasted.mjs", CHECK_MODULE, "node driver.cjs pasted.mjs"),
    ],
    as_program: &[
        recipe("pasted.cjs", CHECK_SCRIPT, "node pasted.cjs"),
        recipe("pasted.mjs", CHECK_MODULE, "node pasted.mjs"),
    ],
};

const TSC: &str = "tsc pasted.ts driver.d.ts --target es2022 --lib esnext --module commonjs \
    --moduleDetection force --esModuleInterop --strict false --skipLibCheck --sourceMap";

const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts", "cts", "mts"],
    signatures: &["function minMoves(", "minMoves = (", ": number[][]", "): number"],
    // With no `package.json` of ours, one further up could make the output a module.
    drivers: &[driver!("driver.cjs"), driver!("driver.d.ts"), ("package.json", "{}")],
    as_function: &[recipe("pasted.ts", TSC, "node --enable-source-maps driver.cjs pasted.js")],
    as_program: &[recipe("pasted.ts", TSC, "node --enable-source-maps pasted.js")],
    ..JAVASCRIPT
};

macro_rules! rust {
    ($flags:literal) => {
        compiled(
            "pasted.rs",
            concat!("rustc -O --cap-lints allow driver.rs -o pasted.exe ", $flags),
        )
    };
}

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    comments: SLASHES,
    function: "min_moves",
    signatures: &["fn min_moves("],
    mains: &["fn main("],
    drivers: &[driver!("driver.rs")],
    glosses: &[],
    adapt: adapt::rust,
    as_function: &[rust!("--edition 2024"), rust!("--edition 2021")],
    as_program: &[rust!("--edition 2024 --cfg own_main"), rust!("--edition 2021 --cfg own_main")],
};

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    comments: SLASHES,
    function: "minMoves",
    signatures: &["[][]int) int", "[][]int) ("],
    mains: &["func main("],
    drivers: &[driver!("driver.go")],
    glosses: &[["is not in GOROOT", "`cmp`, `maps` and `slices` need Go 1.21 or later"]],
    adapt: adapt::go,
    as_function: &[compiled("pasted.go", "go build -o pasted.exe pasted.go driver.go")],
    as_program: &[compiled("pasted.go", "go build -o pasted.exe pasted.go")],
};

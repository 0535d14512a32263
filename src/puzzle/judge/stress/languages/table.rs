//! The supported languages: how to recognise each, and how to build and run a solution in it.

use super::adapt;
use super::code::Comments;
use super::diagnosis::{Release, Strict};
use super::language::{Language, compiled, recipe};

macro_rules! driver {
    ($name:literal) => {
        ($name, include_str!(concat!("drivers/", $name)))
    };
}

/// The languages that a solution may be written in. If a source file fits two equally well, the one
/// that is earlier in this list is chosen.
pub const LANGUAGES: [&Language; 10] =
    [&JAVASCRIPT, &TYPESCRIPT, &JAVA, &KOTLIN, &CSHARP, &RUST, &GO, &CPP, &C, &PYTHON];

const SLASHES: Comments = &[["//", "\n"], ["/*", "*/"]];

/// The default settings for recognising, building and running a solution, which each language's
/// entry overrides where it differs.
const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    comments: SLASHES,
    functions: &["minMoves"],
    signatures: &[],
    mains: &[],
    drivers: &[],
    adapt: adapt::unchanged,
    glosses: &[],
    libraries: &[],
    imports: &[],
    strict: None,
    release: None,
    variables: &[],
    as_function: &[],
    as_program: &[],
};

macro_rules! python {
    ($mode:literal) => {
        recipe(
            "pasted.py",
            "python3|python|py driver.py $BESIDE check",
            concat!("python3|python|py -B -X utf8 driver.py $BESIDE ", $mode),
        )
    };
}

const SORTED_CONTAINERS: &str = "`sortedcontainers`; get it with `pip install sortedcontainers`";

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "python"],
    comments: &[["#", "\n"], ["\"\"\"", "\"\"\""], ["'''", "'''"]],
    functions: &["minMoves", "min_moves"],
    signatures: &[
        "def minMoves(self",
        "def minMoves(rooks)",
        "def minMoves(rooks: List",
        "def min_moves(self",
        "def min_moves(rooks):",
        "def min_moves(rooks) ->",
        "def min_moves(rooks:",
    ],
    mains: &["__name__", "stdin", "input(", "raw_input(", "open(0"],
    drivers: &[driver!("driver.py"), ("preamble.py", crate::puzzle::page::PYTHON_PREAMBLE)],
    glosses: &[[
        "ModuleNotFoundError",
        "it has only the installed packages, and the modules beside it",
    ]],
    libraries: &[
        ["No module named 'sortedcontainers'", SORTED_CONTAINERS],
        ["name 'sortedcontainers' is not", SORTED_CONTAINERS],
        ["name 'SortedList' is not", SORTED_CONTAINERS],
        ["name 'SortedDict' is not", SORTED_CONTAINERS],
        ["name 'SortedSet' is not", SORTED_CONTAINERS],
        ["No module named 'numpy'", "NumPy; get it with `pip install numpy`"],
    ],
    release: Some(Release {
        ask: "python3|python|py --version",
        leetcode: &[3, 11],
        errors: &["SyntaxError", "AttributeError", "NameError", "TypeError"],
    }),
    as_function: &[python!("serve")],
    as_program: &[python!("main").hosted_by(python!("batch").run)],
    ..PLAIN
};

macro_rules! cpp {
    ($flags:literal) => {
        compiled(
            "pasted.cpp",
            concat!(
                "c++|g++|clang++ -std=c++2b -O2 $SANITIZE -Werror=return-type -iquote $BESIDE \
                    -idirafter fallback pasted.cpp -o pasted.exe",
                $flags
            ),
        )
    };
}

const OUTSIDE_ITS_ARRAY: &str = "an index is outside its array";

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    signatures: &["minMoves(vector<", "minMoves(std::", "minMoves(const"],
    mains: &["main("],
    drivers: &[driver!("driver.cpp"), driver!("batch.h"), driver!("fallback/bits/stdc++.h")],
    glosses: &[
        ["size()' failed", "an index is out of range, as `v[v.size()]` is"],
        ["-buffer-", OUTSIDE_ITS_ARRAY],
        ["out of bounds for type", OUTSIDE_ITS_ARRAY],
        ["-use-after-", "memory is used after it was freed, or after its variable's end"],
        ["stack-overflow", "a recursion never ends, or a local array is too large"],
        ["empty()' failed", "an element is taken from an empty container"],
        ["is private within", "`minMoves` must come after `public:`"],
    ],
    // Leaks are not reported, because LeetCode accepts them. The sanitizer handles aborts, so that
    // an abort is reported with a line number.
    variables: &[[
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:abort_on_error=0:color=never:quarantine_size_mb=16",
    ]],
    release: Some(Release {
        ask: "c++|g++|clang++ -dumpversion",
        leetcode: &[14],
        errors: &["is not a member of", "has no member named", "no member named", "c++2b"],
    }),
    as_function: &[cpp!(" -include driver.cpp")],
    // The second recipe leaves out our files, because a program's own names may clash with those
    // that they bring in.
    as_program: &[
        cpp!(" -DONLINE_JUDGE -include driver.cpp -include batch.h -DOWN_MAIN").self_hosted(),
        cpp!(" -DONLINE_JUDGE"),
    ],
    ..PLAIN
};

macro_rules! c {
    ($flags:literal) => {
        compiled(
            "pasted.c",
            concat!(
                "cc|gcc|clang -std=gnu11 -O2 $SANITIZE -Werror=return-type -iquote $BESIDE \
                    -o pasted.exe driver.c -lm",
                $flags
            ),
        )
    };
}

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    signatures: &["minMoves(int*"],
    drivers: &[driver!("driver.c"), driver!("batch.h")],
    libraries: &[["UT_hash_handle", "uthash; put `uthash.h` beside your file"]],
    release: None,
    as_function: &[c!("")],
    as_program: &[c!(" -DONLINE_JUDGE -DOWN_MAIN -include batch.h").self_hosted()],
    ..CPP
};

macro_rules! jvm {
    ($arguments:literal) => {
        concat!("java -XX:-UsePerfData -XX:+UseSerialGC -Xss16m -Xms32m ", $arguments)
    };
}

macro_rules! java {
    ($files:literal, $run:literal) => {
        recipe(
            "Pasted.java",
            concat!("javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . -sourcepath $BESIDE Pasted.java ", $files),
            jvm!($run),
        )
    };
}

const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    signatures: &["minMoves(int[]", "minMoves(final int[]"],
    mains: &["void main(String", "void main(final"],
    drivers: &[driver!("Driver.java"), driver!("Batch.java")],
    adapt: adapt::java,
    release: Some(Release {
        ask: "javac -version",
        leetcode: &[21],
        errors: &["symbol:   method", "preview feature", "not supported in"],
    }),
    as_function: &[java!("Driver.java", "-cp . nrooks.Driver serve")],
    as_program: &[java!("Driver.java Batch.java", "-cp . nrooks.Driver main")
        .hosted_by(jvm!("-cp . nrooks.Batch . nrooks.Driver main"))],
    ..PLAIN
};

macro_rules! kotlin {
    ($files:literal, $run:literal) => {
        recipe(
            "pasted.kt",
            concat!("kotlinc -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -include-runtime -d pasted.jar ", $files),
            jvm!($run),
        )
    };
}

const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    signatures: &["fun minMoves("],
    mains: &["fun main("],
    drivers: &[driver!("driver.kt"), driver!("Batch.java")],
    adapt: adapt::kotlin,
    release: Some(Release {
        ask: "kotlinc -version",
        leetcode: &[2, 1],
        errors: &["nresolved reference"],
    }),
    as_function: &[kotlin!("pasted.kt driver.kt", "-cp pasted.jar nrooks.DriverKt")],
    // `java` compiles the host itself, so Kotlin does not need `javac`.
    as_program: &[kotlin!("pasted.kt", "-jar pasted.jar").hosted_by(jvm!("Batch.java pasted.jar"))],
    ..PLAIN
};

macro_rules! csharp {
    ($flags:literal) => {
        recipe(
            "Pasted.cs",
            concat!(
                "dotnet build -o built -v:q -tl:off -clp:NoSummary;ErrorsOnly;ShowProjectFile=false \
                    --disable-build-servers -p:ImportDirectoryBuildProps=false",
                $flags
            ),
            "dotnet built/driver.dll",
        )
    };
}

const CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    functions: &["MinMoves"],
    signatures: &["MinMoves(int["],
    mains: &["void Main(", "int Main(", "Task Main(", "Console.ReadLine(", "Console.In"],
    drivers: &[driver!("Driver.cs"), driver!("Batch.cs"), driver!("driver.csproj")],
    adapt: adapt::csharp,
    release: Some(Release {
        ask: "dotnet --version",
        leetcode: &[9],
        errors: &["does not contain a definition", "is not available in C#"],
    }),
    variables: &[
        ["DOTNET_CLI_TELEMETRY_OPTOUT", "1"],
        ["DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"],
        ["DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"],
        ["DOTNET_ADD_GLOBAL_TOOLS_TO_PATH", "0"],
        ["DOTNET_NOLOGO", "1"],
    ],
    as_function: &[csharp!(" -p:StartupObject=Nrooks.Driver")],
    as_program: &[csharp!("").self_hosted()],
    ..PLAIN
};

const DATA_STRUCTURES: &str = "the queues and heaps of `datastructures-js`, which are not here";

const CHECK_SCRIPT: &str = "node --stack-trace-limit=0 --check pasted.cjs";
const CHECK_MODULE: &str = "node --check pasted.mjs";

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    signatures: &["function minMoves(", "minMoves = function", "minMoves = (", "minMoves = rooks"],
    mains: &["process.stdin", "readFileSync(", "createInterface("],
    drivers: &[driver!("driver.cjs"), driver!("batch.cjs"), driver!("strict.cjs")],
    glosses: &[["minMoves is not defined", "`minMoves` must be a function, outside any class"]],
    libraries: &[
        [
            "lodash is missing",
            "lodash as `_`; run `npm install -g lodash`, and set NODE_PATH to what `npm root -g` prints",
        ],
        ["PriorityQueue is not defined", DATA_STRUCTURES],
        ["Error: Queue is not defined", DATA_STRUCTURES],
        ["Error: Deque is not defined", DATA_STRUCTURES],
        ["PriorityQueue'.", DATA_STRUCTURES],
        ["'@datastructures-js/", DATA_STRUCTURES],
    ],
    imports: &["\"./", "'./"],
    strict: Some(Strict {
        flags: "--require ./strict.cjs",
        error: "TypeError: boolean comparator",
        hint: "the function given to `sort` must return a number, such as `a - b`, not true or false",
        can_be_harmless: false,
    }),
    release: Some(Release {
        ask: "node --version",
        leetcode: &[22],
        errors: &["is not a function"],
    }),
    as_function: &[
        recipe("pasted.cjs", CHECK_SCRIPT, "node $STRICT driver.cjs pasted.cjs"),
        recipe("pasted.mjs", CHECK_MODULE, "node $STRICT driver.cjs pasted.mjs"),
    ],
    as_program: &[
        recipe("pasted.cjs", CHECK_SCRIPT, "node $STRICT pasted.cjs")
            .hosted_by("node batch.cjs pasted.cjs"),
        recipe("pasted.mjs", CHECK_MODULE, "node $STRICT pasted.mjs"),
    ],
    ..PLAIN
};

const TSC: &str = "tsc pasted.ts driver.d.ts --target es2022 --lib esnext --module commonjs \
    --moduleDetection force --esModuleInterop --strict false --skipLibCheck --sourceMap";

const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts", "cts", "mts"],
    signatures: &["function minMoves(", "minMoves = (", ": number[][]", "): number"],
    // Without our own `package.json`, one in a parent folder could make Node treat the compiled
    // file as an ES module.
    drivers: &[
        driver!("driver.cjs"),
        driver!("batch.cjs"),
        driver!("strict.cjs"),
        driver!("driver.d.ts"),
        ("package.json", "{}"),
    ],
    as_function: &[recipe(
        "pasted.ts",
        TSC,
        "node --enable-source-maps $STRICT driver.cjs pasted.js",
    )],
    as_program: &[recipe("pasted.ts", TSC, "node --enable-source-maps $STRICT pasted.js")
        .hosted_by("node batch.cjs pasted.js")],
    ..JAVASCRIPT
};

macro_rules! rust {
    ($flags:literal) => {
        compiled(
            "pasted.rs",
            concat!("rustc -O $STRICT --cap-lints allow driver.rs -o pasted.exe ", $flags),
        )
    };
}

const CRATES: &str = "the crates `rand`, `regex` and `itertools`, which are not here";

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    functions: &["min_moves"],
    signatures: &["fn min_moves("],
    mains: &["fn main("],
    drivers: &[driver!("driver.rs")],
    adapt: adapt::rust,
    as_function: &[rust!("--edition 2024"), rust!("--edition 2021")],
    as_program: &[rust!("--edition 2024 --cfg own_main"), rust!("--edition 2021 --cfg own_main")],
    libraries: &[["`rand`", CRATES], ["`itertools`", CRATES], ["`regex`", CRATES]],
    imports: &["mod"],
    strict: Some(Strict {
        flags: "-C overflow-checks",
        error: "attempt to subtract with overflow",
        hint: "a subtraction wraps around on this board, since a `usize` or `u32` cannot be negative; use `abs_diff`, or convert to `i32` first",
        can_be_harmless: true,
    }),
    release: Some(Release {
        ask: "rustc --version",
        leetcode: &[1, 85],
        errors: &["unstable", "no method named"],
    }),
    ..PLAIN
};

const GODS: &str = "the containers of `emirpasic/gods`, which are not here";

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    signatures: &["[][]int) int", "[][]int) (", "func minMoves(rooks [][]int)"],
    mains: &["func main("],
    drivers: &[driver!("driver.go")],
    release: Some(Release {
        ask: "go version",
        leetcode: &[1, 23],
        errors: &[
            "is not in GOROOT",
            "undefined: min",
            "undefined: max",
            "undefined: clear",
            "undefined: slices.",
            "undefined: maps.",
            "cannot range over",
            "requires go1.",
        ],
    }),
    adapt: adapt::go,
    as_function: &[compiled("pasted.go", "go build -o pasted.exe pasted.go driver.go")],
    as_program: &[compiled("pasted.go", "go build -o pasted.exe pasted.go")],
    libraries: &[
        ["emirpasic/gods", GODS],
        ["undefined: redblacktree", GODS],
        ["undefined: treemap", GODS],
        ["undefined: priorityqueue", GODS],
        ["undefined: binaryheap", GODS],
    ],
    ..PLAIN
};

//! `stress FILE`, on a right solution and on wrong ones in each language.

use std::fs;

use super::{failing_board, field};
use crate::shell::{ROOT, Ran, Shell, has_tools};

/// Edits to `tests/fixtures/solutions/right.*`, which has a place marked `FIRST` and one marked `LAST`.
struct Language {
    extension: &'static str,
    tools: &'static [&'static str],
    /// What sorts the rows, and what does not.
    unsorted: [&'static str; 2],
    /// Prints `n is N` with no line end.
    print: &'static str,
    /// From 7 rooks on, and part of what it says.
    crash: [&'static str; 2],
    /// From 5 rooks on.
    hang: &'static str,
    /// For each place, what makes every later call on a board of 2 rooks return 9.
    state: [&'static str; 2],
    /// What does not compile.
    typo: &'static str,
    /// How a message names the line of `FIRST`, after the file's name.
    line: [&'static str; 2],
    /// A `main` that reads the judge form, and prints 1 too many for 2 rooks.
    main: &'static str,
    /// A `main` that reads nothing.
    example: &'static str,
}

const PYTHON: Language = Language {
    extension: "py",
    tools: &["python3"],
    unsorted: ["sorted(", "list("],
    print: "print('n is', n, end='')",
    crash: ["[0, 0, 0, 0, 0, 0, 0][n]", "IndexError"],
    hang: "while n >= 5: pass",
    state: ["if n == 2 and next(calls): return 9", "calls = count()"],
    typo: "if n = 1: pass",
    line: ["\", line 4"; 2],
    main: "if __name__ == '__main__':
    rooks = [[int(word) - 1 for word in input().split()] for _ in range(int(input()))]
    print(Solution().minMoves(rooks) + (len(rooks) == 2))",
    example: "if __name__ == '__main__':\n    print(Solution().minMoves([[0, 0], [0, 1]]))",
};

const CPP: Language = Language {
    extension: "cpp",
    tools: &["c++"],
    unsorted: ["ranges::sort(rows);", ""],
    print: r#"printf("n is"); ios::sync_with_stdio(false); cout << ' ' << n;"#,
    crash: ["assert(n < 7);", "n < 7"],
    hang: "for (volatile int spin = n; spin >= 5;) {}",
    state: ["static int calls; if (n == 2 && calls++) return 9;", ""],
    typo: "rooks.length();",
    line: [":5:"; 2],
    main: "int main() {
        int n; cin >> n;
        vector rooks(n, vector(2, 0));
        for (auto& rook : rooks) for (int& line : rook) cin >> line, line--;
        cout << Solution().minMoves(rooks) + (n == 2);
    }",
    example: "int main() { vector<vector<int>> rooks{{0, 0}}; cout << Solution().minMoves(rooks); }",
};

const JAVA: Language = Language {
    extension: "java",
    tools: &["javac", "java"],
    unsorted: ["Collections.sort(rows);", ""],
    print: r#"System.out.print("n is " + n);"#,
    crash: ["(new int[7])[n] = 0;", "ArrayIndexOutOfBounds"],
    hang: "while (n >= 5) {}",
    state: ["if (n == 2 && Calls.made++ > 0) return 9;", "class Calls { static int made; }"],
    typo: "rooks.size();",
    line: [":4"; 2],
    main: "public class Main { public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int[][] rooks = new int[input.nextInt()][];
        Arrays.setAll(rooks, i -> new int[] {input.nextInt() - 1, input.nextInt() - 1});
        System.out.println(new Solution().minMoves(rooks) + (rooks.length == 2 ? 1 : 0));
    } }",
    example: "class Demo { public static void main(String[] arguments) { System.out.println(3); } }",
};

const JAVASCRIPT: Language = Language {
    extension: "js",
    tools: &["node"],
    unsorted: ["rows.sort((a, b) => a - b);", ""],
    print: "process.stdout.write(`n is ${n}`);",
    crash: ["if (n >= 7) rooks[n][0] = 0;", "TypeError: Cannot set properties of undefined"],
    hang: "while (n >= 5) {}",
    state: ["if (n === 2 && calls++) return 9;", "let calls = 0;"],
    typo: "let = = 1;",
    line: [":7"; 2],
    main: "import { readFileSync } from 'fs';
        const rooks = readFileSync(0, 'utf8').trim().split('\\n').slice(1);
        const cells = rooks.map((line) => line.split(' ').map((word) => Number(word) - 1));
        console.log(minMoves(cells) + Number(rooks.length === 2));",
    example: "console.log(minMoves([[0, 0], [0, 1]]));",
};

const TYPESCRIPT: Language = Language {
    extension: "ts",
    tools: &["tsc", "node"],
    typo: "rooks.size();",
    line: [":7", "(7,"],
    ..JAVASCRIPT
};

const RUST: Language = Language {
    extension: "rs",
    tools: &["rustc"],
    unsorted: ["rows.sort();", ""],
    print: r#"print!("n is {n}");"#,
    crash: ["[0; 7][n as usize];", "index out of bounds"],
    hang: "while n >= 5 {}",
    state: [
        "if n == 2 && unsafe { CALLS += 1; CALLS } > 1 { return 9; }",
        "static mut CALLS: u32 = 0;",
    ],
    typo: "rooks.size();",
    line: [":4:"; 2],
    main: "struct Solution;
    fn main() {
        let cell = |line: String| line.split(' ').map(|word| word.parse::<i32>().unwrap() - 1).collect();
        let rooks: Vec<Vec<i32>> = std::io::stdin().lines().skip(1).flatten().map(cell).collect();
        println!(\"{}\", i32::from(rooks.len() == 2) + Solution::min_moves(rooks));
    }",
    example: "fn main() { assert_eq!(Solution::min_moves(vec![vec![0, 0]]), 0); }",
};

const GO: Language = Language {
    extension: "go",
    tools: &["go"],
    unsorted: ["sort.Ints(rows)", ""],
    print: r#"fmt.Print("n is ", n)"#,
    crash: ["make([]int, 7)[n] = 0", "index out of range"],
    hang: "for n >= 5 {}",
    state: ["if n == 2 { if calls++; calls > 1 { return 9 } }", "var calls int"],
    typo: "rooks.size()",
    line: [":3"; 2],
    main: "func main() {
        var n int
        fmt.Scan(&n)
        rooks := make([][]int, n)
        for i := range rooks { var row, col int; fmt.Scan(&row, &col); rooks[i] = []int{row - 1, col - 1} }
        fmt.Println(minMoves(rooks) + map[int]int{2: 1}[n])
    }",
    example: "func main() { fmt.Println(minMoves([][]int{{0, 0}})) }",
};

const KOTLIN: Language = Language {
    extension: "kt",
    tools: &["kotlinc", "java"],
    unsorted: [".sorted()", ""],
    print: r#"print("n is $n")"#,
    crash: ["IntArray(7)[n] = 0", "ArrayIndexOutOfBounds"],
    hang: "while (n >= 5) {}",
    state: ["if (n == 2 && calls++ > 0) return 9", "var calls = 0"],
    typo: "rooks.length()",
    line: [":4"; 2],
    main: "fun main() {
        val rooks = Array(readln().toInt()) { readln().split(' ').map { it.toInt() - 1 }.toIntArray() }
        println(Solution().minMoves(rooks) + if (rooks.size == 2) 1 else 0)
    }",
    example: "fun main() = println(3)",
};

const C: Language = Language {
    extension: "c",
    tools: &["cc"],
    unsorted: ["qsort(rows, n, sizeof(int), rising);", ""],
    print: r#"printf("n is %d", n);"#,
    crash: ["volatile int few[7]; few[n] = 0;", "index 7 out of bounds"],
    hang: "for (volatile int spin = n; spin >= 5;) {}",
    state: ["static int calls; if (n == 2 && calls++) return 9;", ""],
    typo: "rooks.length();",
    line: [":5"; 2],
    main: "int main() {
        int n, cells[2][2], *rooks[] = {cells[0], cells[1]}, sizes[] = {2, 2};
        scanf(\"%d\", &n);
        for (int i = 0; i < 2 * n; i++) scanf(\"%d\", &cells[i / 2][i % 2]), cells[i / 2][i % 2]--;
        printf(\"%d\", minMoves(rooks, n, sizes) + (n == 2));
    }",
    example: "int main(void) { puts(\"3\"); }",
};

const CSHARP: Language = Language {
    extension: "cs",
    tools: &["dotnet"],
    unsorted: ["rows.Sort();", ""],
    print: r#"Console.Write($"n is {n}");"#,
    crash: ["(new int[7])[n] = 0;", "IndexOutOfRange"],
    hang: "while (n >= 5) {}",
    state: ["if (n == 2 && Calls.Made++ > 0) return 9;", "class Calls { public static int Made; }"],
    typo: "rooks.Size();",
    line: [":line 4", "(4,"],
    main: "class Program { static void Main() {
        var rooks = new int[int.Parse(Console.ReadLine())][];
        for (int i = 0; i < rooks.Length; i++) rooks[i] = Console.ReadLine().Split(' ').Select(word => int.Parse(word) - 1).ToArray();
        Console.WriteLine(new Solution().MinMoves(rooks) + (rooks.Length == 2 ? 1 : 0));
    } }",
    example: "class Demo { static void Main() { Console.WriteLine(3); } }",
};

impl Language {
    fn with(&self, first: &str, last: &str) -> String {
        let path = format!("{ROOT}/tests/fixtures/solutions/right.{}", self.extension);
        let comment = if self.extension == "py" { "#" } else { "//" };
        let right = fs::read_to_string(path).unwrap();
        right.replace(&format!("{comment} FIRST"), first).replace(&format!("{comment} LAST"), last)
    }

    fn name(&self) -> String {
        format!("3189. my_test.{}", self.extension)
    }

    fn stress(&self, options: &str, text: &str) -> Ran {
        stress(&self.name(), options, text)
    }

    fn is_tested_as_it_is(&self) {
        let chatty = self.with(self.print, "");
        self.stress("", &chatty).passes();
        let from_the_web =
            format!("\u{feff}```\n{chatty}```").replace("  ", "\u{a0} ").replace('\n', "\r\n");
        stress("pasted here", "", &from_the_web).passes();

        let ran =
            self.stress("", &chatty.replace("vertical + horizontal", "vertical + 0 * horizontal"));
        let ran = ran.exits(1).shows("printed:   n is 2\n").shows("leaves out the columns");
        assert_eq!(failing_board(&ran), [[0, 0], [1, 0]]);

        let ran = self.stress("", &chatty.replace(self.unsorted[0], self.unsorted[1]));
        assert_eq!(
            failing_board(&ran.exits(1).shows("forgets to sort the rows")),
            [[1, 0], [0, 0]]
        );
    }

    fn faults_are_pinned_to_their_board(&self) {
        let place = |line| format!("{}{line}", self.name());
        let ran = self.stress("--cases 1", &self.with(self.crash[0], "")).exits(1);
        let ran = ran.shows("a crash").shows(self.crash[1]).shows(&place(self.line[0]));
        assert_eq!(failing_board(&ran).len(), 7);

        let hangs = self.with(&format!("{}\n        {}", self.print, self.hang), "");
        let ran =
            self.stress("--cases 1 --max-rooks 40 --timeout 1", &hangs).exits(1).shows("a hang");
        assert_eq!(failing_board(&ran).len(), 5);

        let ran = self.stress("", &self.with(self.state[0], self.state[1])).exits(1);
        let ran = ran.shows("keeps state between calls").shows("after a call on the same board");
        assert_eq!((failing_board(&ran).len(), field(&ran, "actual:")), (2, "9"));

        let ran = self.stress("", &self.with(self.typo, "")).refuses("does not compile as");
        assert!(!ran.says(&place(self.line[1])).stderr.contains("asted"));
    }

    fn a_main_runs_if_it_reads_a_board(&self) {
        let options = "--input judge --max-rooks 2 --cases 0";
        let ran = self.stress(options, &self.with("", self.main)).exits(1);
        assert_eq!((field(&ran, "expected:"), field(&ran, "actual:")), ("1", "2"));
        self.stress("", &self.with("", self.example)).passes();
    }

    fn a_missing_tool_is_named(&self) {
        let shell = Shell::new();
        shell.write(&self.name(), self.with("", ""));
        let ran = shell.run("nrooks=$(command -v nrooks); PATH=/nowhere $nrooks stress 3189*");
        ran.refuses(&format!("needs `{}` on the path", self.tools[0]));
    }
}

/// Nothing may be left, beside the file or among the temporary files.
fn stress(name: &str, options: &str, text: &str) -> Ran {
    let shell = Shell::new();
    shell.write(name, text);
    let ran = shell.run(&format!("mkdir tmp; TMPDIR=$PWD/tmp nrooks stress '{name}' {options}"));
    shell.run("rmdir tmp && ls -A").prints(&format!("{name}\n"));
    ran
}

macro_rules! languages {
    ($($module:ident: $language:ident),*) => {$(
        mod $module {
            languages!(@tests $language: is_tested_as_it_is, faults_are_pinned_to_their_board, a_main_runs_if_it_reads_a_board);

            #[test]
            fn a_missing_tool_is_named() {
                super::$language.a_missing_tool_is_named();
            }
        }
    )*};
    (@tests $language:ident: $($test:ident),*) => {$(
        #[test]
        fn $test() {
            if super::has_tools(super::$language.tools) {
                super::$language.$test();
            }
        }
    )*};
}

languages!(python: PYTHON, cpp: CPP, java: JAVA, javascript: JAVASCRIPT, typescript: TYPESCRIPT, rust: RUST, go: GO, kotlin: KOTLIN, c: C, csharp: CSHARP);

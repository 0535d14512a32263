//! Builds the web page that animates a plan's moves, by joining the HTML, CSS and JavaScript in
//! this folder and the plan's data into one file.

mod medium;

pub use medium::{Medium, still};
use serde_json::json;

use super::replay::recording::{ROOK_OUTLINE, Replay, UNTITLED};
use crate::common::text::escape;
use crate::{Cell, Verdict};

const HTML: &str = include_str!("page.html");

/// The web page's style sheets, in the order in which they are joined. In this list and in
/// `MODULES`, each file comes after the files that it imports.
const STYLES: [&str; 5] = [
    include_str!("controls.css"),
    include_str!("board.css"),
    include_str!("code.css"),
    include_str!("editor.css"),
    include_str!("page.css"),
];

const MODULES: &[&str] = &[
    include_str!("model/puzzle.js"),
    include_str!("model/timeline.js"),
    include_str!("model/replay.js"),
    include_str!("model/statement.js"),
    include_str!("model/lists.js"),
    include_str!("model/shapes.js"),
    include_str!("model/harder.js"),
    include_str!("words.js"),
    include_str!("dom.js"),
    include_str!("memory/store.js"),
    include_str!("memory/draft.js"),
    include_str!("memory/boards.js"),
    include_str!("memory/places.js"),
    include_str!("memory/crash.js"),
    include_str!("view/theme.js"),
    include_str!("view/frame.js"),
    include_str!("view/margins.js"),
    include_str!("view/figures.js"),
    include_str!("view/board.js"),
    include_str!("view/pointer.js"),
    include_str!("editor/syntax.js"),
    include_str!("editor/typing.js"),
    include_str!("editor/painter.js"),
    include_str!("editor/editor.js"),
    include_str!("code/cases.js"),
    include_str!("code/slips.js"),
    include_str!("code/shrink.js"),
    include_str!("code/pyodide.js"),
    include_str!("code/sandbox.js"),
    include_str!("code/runner.js"),
    include_str!("code/judge.js"),
    include_str!("code/report.js"),
    include_str!("code/results.js"),
    include_str!("modes/watch.js"),
    include_str!("modes/practice.js"),
    include_str!("modes/lesson.js"),
    include_str!("modes/listings.js"),
    include_str!("modes/why.js"),
    include_str!("modes/edit.js"),
    include_str!("modes/code.js"),
    include_str!("keys.js"),
    include_str!("main.js"),
];

/// Python code that sets up the names that a solution has in scope, and calls the solution. The
/// page and `nrooks stress` both use it.
pub const PYTHON_PREAMBLE: &str = include_str!("code/preamble.py");

/// The modules of the worker that runs a learner's code, in the order in which they are joined.
const WORKER_MODULES: [&str; 7] = [
    include_str!("code/worker/printer.js"),
    include_str!("code/worker/builtins.js"),
    include_str!("code/worker/sort.js"),
    include_str!("code/worker/syntax.js"),
    include_str!("code/worker/javascript.js"),
    include_str!("code/worker/python.js"),
    include_str!("code/worker.js"),
];

/// The URL from which the web page fetches the npm package of Pyodide, which runs Python in the
/// browser. The files' sizes and hashes are in `code/pyodide.js`.
const PYODIDE: &str = "https://cdn.jsdelivr.net/npm/pyodide@314.0.8/";

/// Builds the HTML of the playground, the web page on which learners practise the puzzle. Unlike
/// the page that only replays a plan, it may download Pyodide to run solutions in Python.
#[must_use]
pub fn playground(replay: &Replay) -> String {
    draw(replay, UNTITLED)
        .replacen("connect-src 'none'", &format!("connect-src {PYODIDE}"), 1)
        .replacen("<body>", &format!(r#"<body data-pyodide="{PYODIDE}">"#), 1)
}

pub(super) fn draw(replay: &Replay, title: &str) -> String {
    let style = joined(&STYLES, "@import ");
    let script = joined(MODULES, "import ");
    let worker = joined(&WORKER_MODULES, "import ");
    // Each entry is the end of the opening tag of an element that `page.html` leaves empty, and the
    // text to insert after it.
    let texts = [(r#"id="worker">"#, worker.as_str()), (r#"id="preamble">"#, PYTHON_PREAMBLE)];
    let fill = |page: String, (start, text)| page.replacen(start, &format!("{start}\n{text}"), 1);
    // The data goes in last, so that no text of the user's is taken for a placeholder.
    texts
        .into_iter()
        .fold(HTML.to_owned(), fill)
        .replacen(
            r#"<link rel="stylesheet" href="page.css">"#,
            &format!("<style>\n{style}</style>"),
            1,
        )
        .replacen(r#" src="main.js">"#, &format!(">\n{script}"), 1)
        .replacen(r#"id="replay">{}"#, &format!(r#"id="replay">{}"#, data(replay, title)), 1)
}

/// Concatenates `files` and drops their import statements, which joined files do not need. An
/// import runs from a line that starts with `keyword` to a line that ends with `;`.
fn joined(files: &[&str], keyword: &str) -> String {
    let mut is_in_import = false;
    let lines = files.iter().flat_map(|file| file.split_inclusive('\n'));
    let kept = lines.filter(|line| {
        let is_import = is_in_import || line.starts_with(keyword);
        is_in_import = is_import && !line.trim_end().ends_with(';');
        !is_import
    });
    kept.collect()
}

/// The board, the moves and the verdict of `replay` as JSON for the web page's script, in the shape
/// of the type `Data` in `model/replay.js`.
fn data(replay: &Replay, title: &str) -> String {
    let Replay { board, base, slides, verdict, is_ours, .. } = replay;
    let pair = |cell: Cell| [cell.row, cell.col];
    let data = json!({
        "title": escape(title),
        "size": [board.size().rows, board.size().cols],
        "base": base.first(),
        "rooks": board.rooks().iter().copied().map(pair).collect::<Vec<_>>(),
        "slides": slides.iter().map(|slide| (slide.rook, pair(slide.to))).collect::<Vec<_>>(),
        "minimum": board.min_moves(),
        "ours": is_ours,
        "minimal": verdict.is_minimal(),
        "peaceful": matches!(verdict, Verdict::Minimal { .. } | Verdict::Longer { .. }),
        "illegal": matches!(verdict, Verdict::Illegal(_)),
        "verdict": replay.ending().join(": "),
        "mark": replay.illegal_mark().map(|mark| json!({ "from": mark.from, "at": mark.at })),
        "outline": ROOK_OUTLINE,
    });
    // Only `<` can end a script element early.
    data.to_string().replace('<', "\\u003c")
}

//! Joins the files beside this one, and a replay's data, into one page.

use serde_json::json;

use super::replay::{ROOK_OUTLINE, Replay};
use crate::text::escape;
use crate::{Cell, Verdict};

const HTML: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");

/// Each after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("model.js"),
    include_str!("dom.js"),
    include_str!("margins.js"),
    include_str!("board.js"),
    include_str!("player.js"),
    include_str!("practice.js"),
    include_str!("main.js"),
];

pub(super) fn draw(replay: &Replay, title: &str) -> String {
    // In one script the modules see each other without their imports.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, so that no text of the user's is taken for a placeholder.
    HTML.replacen(
        r#"<link rel="stylesheet" href="page.css">"#,
        &format!("<style>\n{STYLE}</style>"),
        1,
    )
    .replacen(r#" src="main.js">"#, &format!(">\n{}\n", script.join("\n")), 1)
    .replacen(r#"id="replay">{}"#, &format!(r#"id="replay">{}"#, data(replay, title)), 1)
}

/// What `model.js` calls a `Replay`.
fn data(replay: &Replay, title: &str) -> String {
    let Replay { board, base, slides, verdict, is_ours } = replay;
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
        "illegal": matches!(verdict, Verdict::Illegal(_)),
        "verdict": verdict.display(*base).to_string(),
        "mark": replay.illegal_mark().map(|mark| json!({ "from": mark.from, "at": mark.at })),
        "outline": ROOK_OUTLINE,
    });
    // Only `<` can end a script element early.
    data.to_string().replace('<', "\\u003c")
}

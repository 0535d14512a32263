//! Colours the text of `nrooks explain`, and lays it out for a terminal of 80 columns.

use std::fmt::Display;

use textwrap::core::display_width;

/// The width at which an explanation's text is wrapped. It is one less than a terminal's 80
/// columns, because a line that fills the terminal may wrap.
const WIDTH: usize = 79;
const GAP: usize = 4;

/// The style of a piece of text in the terminal. The count for a row or column with several rooks
/// is yellow and that for an empty one is blue, because colour-blind readers can tell those two
/// colours apart.
#[derive(Clone, Copy)]
pub(super) enum Style {
    Bold,
    Dim,
    Crowded,
    Empty,
}

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub color: bool,
}

impl Paint {
    pub(super) fn on(self, style: Style, text: impl Display) -> String {
        let code = match style {
            Style::Bold => "1",
            Style::Dim => "2",
            Style::Crowded => "1;33",
            Style::Empty => "1;34",
        };
        if self.color { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }
}

pub(super) fn wrapped(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}

pub(super) fn indented(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  "))
}

/// Lays out two blocks of lines side by side, or one above the other if they are too wide.
pub(super) fn beside([left, right]: [Vec<String>; 2]) -> String {
    let width = |lines: &[String]| lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let start = width(&left) + GAP;
    let lines: Vec<String> = if start + width(&right) <= WIDTH {
        let line = |block: &[String], at: usize| block.get(at).cloned().unwrap_or_default();
        let joined = (0..left.len().max(right.len())).map(|at| {
            let left = line(&left, at);
            format!("{left}{}{}", " ".repeat(start - display_width(&left)), line(&right, at))
        });
        joined.collect()
    } else {
        [left, vec![String::new()], right].concat()
    };
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

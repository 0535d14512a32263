//! Recognises lines that are not part of a board: the labels and captions of a pasted problem
//! statement or LeetCode panel, interpreter prompts and imports.

use crate::common::text::lines::{is_space, lines, span, strip_word, trim};

pub(super) const LIST_STARTS: [&str; 3] = ["[[", "[(", "{{"];

pub(super) const INPUT: [&str; 3] = ["input", "输入", "最后执行的输入"];
pub(super) const PRINTED: [&str; 2] = ["stdout", "标准输出"];
const ANSWER: [&str; 4] = ["output", "expected", "输出", "预期结果"];
const EXPLANATION: [&str; 2] = ["explanation", "解释"];

pub(super) fn is_statement(sample: &str) -> bool {
    let words = |line| {
        std::iter::once(line)
            .chain(str::match_indices(line, " Input").map(move |(at, _)| &line[at..]))
    };
    let has_label = |line| words(line).any(|text| after_label(text, &INPUT).is_some());
    lines(sample)
        .any(|(_, line)| !line.trim_start().starts_with(['#', '/', '%']) && has_label(line))
}

/// Whether `sample` has the line `rooks =`, which LeetCode's panels put above the list.
pub(super) fn is_panel(sample: &str) -> bool {
    lines(sample).any(|(_, line)| trim(line).strip_prefix("rooks").map(trim) == Some("="))
}

/// Whether `line` could be the caption of a button or a tab, such as `View less` or `Case 2`. Any
/// other line with a digit or a mark in it might say something about the board.
pub(super) fn is_caption(line: &str) -> bool {
    let is_case = line.strip_prefix("Case").is_some_and(|rest| trim(rest).parse::<u32>().is_ok());
    is_case || line.chars().all(|c| c.is_alphabetic() || is_space(c))
}

pub(super) fn is_import(line: &str) -> bool {
    ["import ", "from ", "use ", "using "].iter().any(|word| line.starts_with(word))
        && !line.contains(['[', '('])
}

/// Whether `line` is an interpreter prompt that holds no list of rooks, such as `>>> rooks` or
/// `In [2]: rooks`. The list is then in the interpreter's answer below.
pub(super) fn is_prompt_with_no_list(line: &str) -> bool {
    let typed =
        line.strip_prefix(">>>").or_else(|| Some(line.strip_prefix("In [")?.split_once("]:")?.1));
    typed.is_some_and(|typed| !typed.contains(['[', '{', '=']) && !typed.contains("(("))
}

/// Whether `line` starts with one of the labels that follow a board, such as `Output:`.
pub(super) fn is_answer(line: &str) -> bool {
    [&ANSWER[..], &EXPLANATION, &PRINTED].iter().any(|labels| after_label(line, labels).is_some())
        || strip_word(line, "expected")
            .is_some_and(|rest| rest.starts_with(" =") && !rest.contains('['))
}

/// If `line` starts with one of `labels`, returns the text after the label. A label may be written
/// as `Input:`, as `- **Input 2:**`, or as `Input` alone on its line.
pub(super) fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let is_markup = |c| is_space(c) || matches!(c, '*' | '>');
    let word = line.trim_start_matches(|c| is_markup(c) || c == '-');
    let rest = labels.iter().find_map(|label| strip_word(word, label))?;
    let is_alone = !word.starts_with(char::is_lowercase)
        && rest.chars().all(|c| is_markup(c) || c.is_ascii_digit());
    let rest = &rest[span(rest, |c| is_markup(c) || c.is_ascii_digit())..];
    if is_alone {
        Some(rest)
    } else {
        Some(rest.strip_prefix([':', '：'])?.trim_start_matches(is_markup))
    }
}

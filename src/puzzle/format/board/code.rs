//! Recognises the syntax around the numbers when a list of rooks is pasted from source code, in any
//! common language.
//!
//! Each `_len` function returns how many bytes the reader may skip at the start of a text. Those
//! bytes never include a rook.

use crate::common::text::lines::{is_blank, is_space, span};
use crate::common::text::scan::closer_of;
use crate::puzzle::format::json::split_key;

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The length of the declaration that starts `line`, such as `int rooks[5][2] =`, `rooks :=`,
/// `rooks <-` or `Out[3]:`.
pub(super) fn declaration_len(line: &str) -> Option<usize> {
    if line.starts_with(|c: char| closer_of(c).is_some() || c.is_ascii_digit()) {
        return None;
    }
    let mut depth = 0;
    let mut label = None;
    for (at, c) in line.char_indices() {
        let rest = &line[at + c.len_utf8()..];
        match c {
            '[' | '(' | '{' if starts_two_numbers(rest) => break,
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth -= 1,
            '=' if depth == 0 => return if rest.starts_with('=') { label } else { Some(at + 1) },
            '<' if depth == 0 && rest.starts_with('-') => return Some(at + 2),
            ':' if depth == 0 && rest.chars().next().is_none_or(is_blank) => label = Some(at + 1),
            _ => {}
        }
    }
    label
}

fn starts_two_numbers(text: &str) -> bool {
    let inside = &text[..span(text, |c| !"[](){}".contains(c))];
    inside.split([',', ' ']).filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).count()
        > 1
}

/// The length of the text that leads up to an opening bracket, such as `vec!`, `np.array`,
/// `new int[][]` or `rooks=`. It is 0 if `text` starts with the bracket.
pub(super) fn constructor_len(text: &str) -> Option<usize> {
    // Brackets such as those in `[][2]int` are part of a type only if a brace follows. If none
    // does, the first of them opens the list.
    let mut first_dimension = None;
    let mut at = 0;
    loop {
        let rest = &text[at..];
        let next = rest.chars().next();
        at += match next {
            Some('{') => return Some(at),
            Some('(')
                if at > 0
                    && (rest.starts_with("().") || leads_to_brace(rest.strip_prefix("()"))) =>
            {
                2
            }
            Some('[') => match dimension_len(rest, text[..at].ends_with(is_name_char)) {
                Some(bytes) => {
                    first_dimension.get_or_insert(at);
                    bytes
                }
                None => return first_dimension.or(Some(at)),
            },
            Some('(') => return first_dimension.or(Some(at)),
            Some('<') => generics_len(rest)?,
            Some('.') if at > 0 && rest[1..].starts_with(char::is_alphabetic) => 1,
            Some('!' | '&' | '@' | ':' | '=') => 1,
            Some(c) if is_name_char(c) && !c.is_numeric() => span(rest, is_name_char),
            Some(c) if at > 0 && is_space(c) => c.len_utf8(),
            Some(_) if at > 0 && leads_to_brace(Some(rest)) => span(rest, is_blank),
            _ => return first_dimension,
        };
    }
}

fn leads_to_brace(text: Option<&str>) -> bool {
    text.is_some_and(|text| text.trim_start_matches(is_blank).starts_with('{'))
}

/// The length in bytes of the array dimension that starts `text`, such as `[]`, `[5]`, `[,]` or
/// `[...]`. Two numbers count as a dimension only after a name, as in `int[5, 2]`. Elsewhere
/// `[5, 2]` is a rook.
fn dimension_len(text: &str, follows_name: bool) -> Option<usize> {
    let inside = span(&text[1..], |c| c.is_ascii_digit() || ",. ".contains(c));
    let is_pair = !follows_name && starts_two_numbers(&text[1..]);
    (text[1 + inside..].starts_with(']') && !is_pair).then_some(inside + 2)
}

fn generics_len(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    })?;
    Some(end + 1)
}

/// The length of the start of a numeric cast in pasted code, such as `np.int64(`, if one number and
/// the closing bracket follow it.
pub(super) fn cast_len(text: &str) -> Option<usize> {
    let name = span(text, |c| is_name_char(c) || c == '.');
    let inside = text[name..].strip_prefix('(')?;
    let number = span(inside, |c| c.is_ascii_digit() || matches!(c, '.' | '-'));
    let is_cast = ["int", "float"].iter().any(|kind| text[..name].contains(kind));
    (is_cast && number > 0 && inside[number..].starts_with(')')).then_some(name + 1)
}

/// If `text` starts with a label such as `row:`, `"row":` or `row=`, returns the name in the label
/// and the length of the whole label.
pub(super) fn label(text: &str) -> Option<(&str, usize)> {
    let (name, bytes) = split_key(text)?;
    let bytes = bytes + span(&text[bytes..], is_space);
    let is_label = text[bytes..].starts_with([':', '=']) && !text[bytes..].starts_with("::");
    is_label.then_some((name, bytes + 1))
}

/// Strips the type suffix from a literal such as `3u32`, `3_i64` or `3LL`.
pub(super) fn without_suffix(literal: &str) -> &str {
    const SUFFIXES: [&str; 17] = [
        "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "ULL", "LL", "UL",
        "L", "U", "u", "n",
    ];
    if literal.bytes().all(|byte| byte.is_ascii_digit()) {
        return literal;
    }
    SUFFIXES
        .iter()
        .find_map(|suffix| literal.strip_suffix(suffix))
        .map_or(literal, |rest| rest.trim_end_matches('_'))
}

/// Whether the code before an opening bracket, such as `cbind` or `row = c`, takes all the rooks'
/// rows and then all their columns, instead of a pair for each rook. Without this check, a board of
/// two rooks would be misread as two valid pairs.
pub(super) fn transposes(constructor: &str) -> bool {
    let name = constructor.rsplit('.').next().unwrap_or(constructor);
    ["cbind", "zip", "column_stack", "transpose"].contains(&name)
        || label(constructor).is_some_and(|(name, _)| super::names::axis_named(name).is_some())
            && constructor.ends_with(['c', '=', ' '])
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(|c| !is_name_char(c)).find(|word| !word.is_empty()).unwrap_or("")
}

//! Reads a row of a list of factors that has no header. The row holds a factor's name, and then
//! either two numbers or a definition such as `10:15`.
//!
//! The numbers may be followed by a type or a unit, or by SALib's group and distribution.

use super::node::{Node, Result};
use super::words::{salib, types_in};
use crate::common::text::number::{is_number, whole};

/// The SALib library's names for distributions. They identify SALib's rows in a list of factors
/// with no header: in `x 0 1 2 unif`, the `2` is the factor's group. Without such a name after it,
/// a third number could be a default or a step, so the row is refused.
const SALIBS_KINDS: [&str; 7] =
    ["unif", "logunif", "norm", "lognorm", "truncnorm", "triang", "weibull"];

/// Gives headings to the `cells` of one row in a list of factors that has no header. For example,
/// `speed,10,15` gets `name`, `min` and `max`. Cells that do not define the factor, such as a unit,
/// are left out. `text` is the text of the whole list.
pub(super) fn fields(text: &str, cells: &[Node]) -> Result<Vec<(&'static str, Node)>> {
    let first = cells.iter().position(|cell| is_number(cell.text()) || cell.text().contains(':'));
    let Some(first @ 1..) = first else {
        return Err(cells[0].fault("expected a factor's name, and then its bounds"));
    };
    let (words, values) = cells.split_at(first);
    let numbers = values.iter().take_while(|cell| is_number(cell.text())).count();
    let mut fields = match (numbers, values) {
        (0, [spelling]) => vec![("range", spelling.clone())],
        (2, [_, _] | [_, _, _] | [_, _, _, _]) => pair(values)?,
        (3, [_, _, group, kind])
            if whole(group.text()).is_ok() && SALIBS_KINDS.contains(&kind.text()) =>
        {
            pair(values)?
        }
        (3.., _) => {
            return Err(values[0].fault("nothing says which two of these numbers are the bounds"));
        }
        _ => return Err(values[0].fault("expected a lower and an upper bound")),
    };
    fields.push(("name", name(text, words)?));
    Ok(fields)
}

fn pair(values: &[Node]) -> Result<Vec<(&'static str, Node)>> {
    let (numbers, rest) = values.split_at(2);
    // A single word after the numbers is the factor's type if it names a type. Otherwise the word
    // is taken for a unit or a group.
    let is_type = |&(at, word): &(usize, &Node)| {
        at == 1
            || types_in(word.text()).is_some() && rest.len() == 1
            || ["log", "int"].contains(&word.text())
    };
    if let Some(flag) = rest
        .iter()
        .find(|cell| ["true", "false", "yes", "no"].contains(&&*cell.text().to_lowercase()))
    {
        return Err(flag.fault("cannot tell what this flag is for, with no header above it"));
    }
    let (mut fields, mut headings) = (Vec::new(), ["min", "max"]);
    for (_, word) in rest.iter().enumerate().filter(is_type) {
        headings = salib(word.text()).map_err(|cause| word.fault(cause))?;
        fields.push(("type", word.clone()));
    }
    if rest.len() == 1 && headings[0] != "min" {
        let cause =
            "cannot tell whether the two numbers are bounds or this distribution's parameters";
        return Err(rest[0].fault(cause));
    }
    fields.extend(headings.into_iter().zip(numbers.iter().cloned()));
    Ok(fields)
}

/// Joins `words` into the factor's name. In a list whose cells are separated by spaces, a name of
/// several words arrives as several cells.
fn name(text: &str, words: &[Node]) -> Result<Node> {
    for (before, word) in words.iter().zip(&words[1..]) {
        let is_spaced = text[before.at..word.at].trim_end_matches(' ') == before.text();
        let is_type = types_in(word.text()).is_some_and(|types| types != [""]);
        if is_type || !is_spaced {
            return Err(word.fault("cannot tell what this column is, with no header above it"));
        }
    }
    Ok(Node::plain(words[0].at, words.iter().map(Node::text).collect::<Vec<_>>().join(" ")))
}

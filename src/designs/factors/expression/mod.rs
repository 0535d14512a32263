//! Conditions on a run as people write them, such as `bore + 4 <= outer and metal != "Pd"`.
//!
//! An expression is parsed into a tree (`syntax`), its names and types are resolved (`meaning`),
//! and the result is evaluated (`condition`, `amount`). It can do nothing but compute with a run's
//! values.

mod amount;
mod condition;
mod meaning;
mod syntax;

use crate::common::text::{Advice, Place, ReadError, Result};
use crate::designs::latin::{Constraint, Space};
use meaning::Scope;
use syntax::{Mistake, Phrase};
pub(crate) use syntax::{as_name, as_text};

/// The most characters in one expression.
const MAX_LENGTH: usize = 4000;

/// Reads `text` as a condition on the factors of `space`, and returns a constraint for each of its
/// parts that are joined by `and`.
///
/// ```
/// use nrooks::factors::parse_constraints;
/// use nrooks::latin::{Factor, Sampler, Space};
///
/// let space = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)]);
/// let constraints = parse_constraints("a^2 + b^2 <= 1 and a < b", &space)?;
/// let values = space.within(constraints)?.sample(10, &Sampler::default())?;
/// assert!(values.chunks(2).all(|run| run[0].hypot(run[1]) <= 1.0 && run[0] < run[1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the text is not such a condition, has over 4,000 characters, or nests over 32 deep. The error
/// points at the place.
pub fn parse_constraints(text: &str, space: &Space) -> Result<Vec<Constraint>> {
    read(text, space, "the constraint", |tree| Scope::of_factors(space).constraints(tree))
}

/// Reads `text` as an event, which is a condition on the runs of a study. `space` has its factors
/// and its results.
pub(crate) fn parse_event(text: &str, space: &Space) -> Result<Constraint> {
    read(text, space, "the condition", |tree| Scope::of_finished_runs(space).event(tree))
}

/// Parses `text` and resolves it. An error calls the text `name`.
fn read<T>(
    text: &str,
    space: &Space,
    name: &str,
    resolve: impl FnOnce(&Phrase) -> std::result::Result<T, Mistake>,
) -> Result<T> {
    let too_long = text.char_indices().nth(MAX_LENGTH).map(|(offset, _)| {
        Mistake::new(offset, format!("an expression may have at most {MAX_LENGTH} characters"))
    });
    let tree = too_long.map_or_else(|| syntax::parse(text), Err);
    tree.and_then(|tree| resolve(&tree))
        .map_err(|mistake| explained(&mistake, text, space).in_file(name))
}

fn explained(mistake: &Mistake, text: &str, space: &Space) -> ReadError {
    let error = Place::START.after(&text[..mistake.offset]).error(&mistake.cause);
    let lacks_quotes = |name: &&String| {
        let is_at_fault = |(start, _): (usize, &str)| {
            let is_quoted = text[..start].ends_with(syntax::QUOTES);
            !is_quoted && (start..=start + name.len()).contains(&mistake.offset)
        };
        as_name(name) != **name && text.match_indices(name.as_str()).any(is_at_fault)
    };
    let advice = space.names().iter().find(lacks_quotes).map(|name| {
        Advice::plain(format!("a name such as this one goes in quotes: {}", as_name(name)))
    });
    error.quoting(text, Place::START).advise(advice)
}

//! Parses a list of study sizes, which are numbers of runs, as people type it: `20,30,50`,
//! `20..100+20`, or a mix.

use crate::common::text::quoted;
use crate::designs::latin::MAX_STAGES;

/// A list of study sizes, which are numbers of runs. The alias makes clap parse the list from one
/// argument, where a field written as `Vec` would take one size from each argument.
pub type Sizes = Vec<usize>;

const EXPECTED: &str = "expected a size, or a rising list such as 20,30,50 or 20..100+20";

/// Parses a list of numbers of runs, such as `20,30,50` or `20..100+20` (20 to 100 in steps of 20).
///
/// A range yields at most `MAX_STAGES + 1` numbers, so that a huge range cannot fill the memory.
/// That is still one too many, so a later check refuses the list.
pub fn parse_sizes(text: &str) -> Result<Sizes, String> {
    let mut sizes = Vec::new();
    for (index, item) in text.split(',').map(str::trim).enumerate() {
        if index > 0 && item.len() == 3 && item.starts_with('0') {
            return Err("commas part the sizes of a list, so write thousands without one".into());
        }
        let number = |text: &str| text.trim().parse::<usize>().map_err(|_| EXPECTED.to_owned());
        let Some((first, rest)) = item.split_once("..") else {
            sizes.push(number(item)?);
            continue;
        };
        let (last, step) = rest.split_once('+').unwrap_or((rest, "1"));
        let first = number(first)?;
        let last = number(last)?;
        let step = number(step)?;
        if step == 0 || last.checked_sub(first).is_none_or(|span| span % step > 0) {
            return Err(format!("in {}, steps of {step} do not lead to {last}", quoted(item)));
        }
        sizes.extend((first..=last).step_by(step).take(MAX_STAGES + 1));
    }
    Ok(sizes)
}

//! How users spell their factors.

use crate::latin::Factor;

/// Which columns are factors, and their bounds. Bounds are never taken from the data.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Every column of numbers but an id, from 0 to 1 unless bounds are given.
    Numeric(Option<Factor>),
    /// Those with these headers, or these numbers from 1.
    Named(Vec<(String, Factor)>),
}

/// Reads `NAME=LO:HI[:log]`.
pub fn parse_named_factor(text: &str) -> Result<(String, Factor), String> {
    let (name, bounds) = text.rsplit_once('=').ok_or("expected NAME=LO:HI or NAME=LO:HI:log")?;
    Ok((name.trim().to_owned(), parse_factor(bounds)?))
}

/// Reads `LO:HI[:log]`.
pub fn parse_factor(text: &str) -> Result<Factor, String> {
    let number = |text: &str| text.trim().parse().map_err(|_| format!("`{text}` is not a number"));
    let factor = match text.split(':').collect::<Vec<_>>()[..] {
        [low, high] => Factor::linear(number(low)?, number(high)?),
        [low, high, "log"] => Factor::log(number(low)?, number(high)?),
        _ => return Err("expected the bounds as LO:HI or LO:HI:log".to_owned()),
    };
    factor.map_err(|error| error.to_string())
}

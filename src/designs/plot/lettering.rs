//! Estimates the width of a text. The viewer picks the font, so the estimates allow for a wide
//! font.

use unicode_width::UnicodeWidthChar;

use crate::common::text::escape;
use crate::common::text::quote::shortened;

/// The width of `text` in a font of this `size`.
pub(super) fn width(text: &str, size: f64) -> f64 {
    size * escape(text).chars().map(ems).sum::<f64>()
}

/// `text`, cut short if it is wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> String {
    let cut = |chars| shortened(text, chars);
    let fits = |text: &String| width(text, size) <= room;
    let longest_cut = || (1..text.chars().count()).map(cut).take_while(fits).last();
    Some(text.to_owned()).filter(fits).or_else(longest_cut).unwrap_or_else(|| cut(0))
}

/// About the greatest width of a character in common fonts, as a multiple of the font's size.
fn ems(character: char) -> f64 {
    match character {
        _ if " !'(),-./:;Ifijlrt".contains(character) => 0.42,
        _ if "mwMW%@…".contains(character) => 1.0,
        'a'..='z' | '0'..='9' | '_' => 0.64,
        _ if character.is_ascii() => 0.84,
        _ => match character.width() {
            Some(0) => 0.0,
            Some(1) if character.is_lowercase() => 0.95,
            _ => 1.25,
        },
    }
}

//! Makes a user's text safe to show in a message.

/// Spells out control and invisible characters, so that input cannot steer a terminal.
#[must_use]
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        let invisible = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}'..='\u{ffff}');
        if c.is_control() || invisible {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Puts a piece of the input in backticks, and cuts it short if it is long.
#[must_use]
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 24))
}

/// Returns the first `chars` characters of `text`, followed by an ellipsis if the text is longer.
#[must_use]
pub fn shortened(text: &str, chars: usize) -> String {
    text.char_indices()
        .nth(chars)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Quotes `word` so that a POSIX shell reads it as one word, whatever characters it holds.
#[must_use]
pub fn for_shell(word: &str) -> String {
    if !word.is_empty() && word.chars().all(char::is_alphanumeric) {
        return word.to_owned();
    }
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default();
    quoted.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}

//! Splits source code roughly into tokens, which is enough to detect a solution's language and
//! whether it declares a given function.

/// The opening and the closing delimiter of each kind of comment in a language.
pub type Comments = &'static [[&'static str; 2]];

/// The words and punctuation of a source file, without its comments, and with one space around
/// each.
pub struct Code(String);

impl Code {
    pub fn new(mut text: &str, comments: Comments) -> Self {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut tokens = String::from(" ");
        loop {
            text = text.trim_start();
            let Some(first) = text.chars().next() else { return Self(tokens) };
            if let Some([open, close]) = comments.iter().find(|[open, _]| text.starts_with(open)) {
                text = text[open.len()..].split_once(close).map_or("", |(_, after)| after);
                continue;
            }
            let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
            let token;
            (token, text) = text.split_at(word.max(first.len_utf8()));
            tokens.extend([token, " "]);
        }
    }

    /// Whether the code contains `piece`, however either of them is spaced.
    pub fn has(&self, piece: &str) -> bool {
        self.0.contains(&Self::new(piece, &[]).0)
    }

    /// How many times the code contains `piece`.
    pub fn occurrences(&self, piece: &str) -> usize {
        self.0.matches(&Self::new(piece, &[]).0).count()
    }

    /// How many of `pieces` the code contains.
    pub fn count(&self, pieces: &[&str]) -> usize {
        pieces.iter().filter(|piece| self.has(piece)).count()
    }
}

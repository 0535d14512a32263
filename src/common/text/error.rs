//! Errors in an input text: what went wrong, at which line and column, and advice on how to mend
//! it.

use std::fmt::{self, Write as _};
use std::{error, io};

use unicode_width::UnicodeWidthStr;

use super::lines::lines;
use super::quote::escape;
use super::{Mark, Remedy};

/// The result of reading an input.
pub type Result<T> = std::result::Result<T, ReadError>;

/// A position in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The number of the line in the text, counted from 1.
    pub line: u64,
    /// The position within the line, in characters counted from 1.
    pub column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Returns the line and column at the end of `text`, given that `text` starts at this position.
    /// The text must not end between the CR and the LF of a line ending.
    pub(crate) fn after(mut self, text: &str) -> Self {
        let mut previous = 0;
        for byte in text.bytes() {
            match byte {
                b'\n' if previous == b'\r' => {}
                b'\n' | b'\r' => self = Self { line: self.line + 1, column: 1 },
                0x80..0xc0 => {}
                _ => self.column += 1,
            }
            previous = byte;
        }
        self
    }

    pub(crate) fn error(self, cause: impl fmt::Display) -> ReadError {
        ReadError::new(cause).at(self)
    }
}

/// A note, a warning or a line of help for the user. It may suggest an option for the user to give,
/// such as `--header yes`.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The words of a message for the user, such as "to replace it all the same". An option that
    /// the message suggests is not part of these words, and is printed after them.
    pub text: String,
    /// The option that the message suggests to the user, such as `--header yes`, if any.
    pub remedy: Option<Remedy>,
    /// Whether the message is a warning, which means that the result may not be what the user
    /// wants.
    pub is_warning: bool,
}

impl Advice {
    pub(crate) fn plain(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), remedy: None, is_warning: false }
    }

    pub(crate) fn warning(text: impl fmt::Display) -> Self {
        Self { is_warning: true, ..Self::plain(text) }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Returns two suggestions for the user, `--decimal point` and `--decimal comma`. Either
    /// settles whether the comma or point in a number such as `1,250` marks decimals or thousands.
    pub(crate) fn on_marks() -> [Self; 2] {
        [Mark::Point, Mark::Comma].map(|mark| {
            let text = format!("if a {} marks decimals and any other mark thousands", mark.name());
            Self::plain(text).with(Remedy::Decimal(mark))
        })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, ", use {remedy}"))
    }
}

/// Why an input could not be read, or could not be used as was asked.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    cause: String,
    place: Option<Place>,
    /// An excerpt of the input line that has the error, in two parts: the text before the error's
    /// column, and the text from that column on.
    excerpt: Option<[String; 2]>,
    advice: Vec<Advice>,
    /// The sheet and cell at fault, if the input is a workbook. A line and column would not help,
    /// because the user never sees the text that the sheet was converted to.
    in_sheet: Option<String>,
    /// The name of the file that has the error, if that is not the main input but another file,
    /// such as the `.toml` file that is saved beside a study's table.
    file: Option<String>,
}

impl ReadError {
    #[doc(hidden)]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: escape(&cause.to_string()), ..Details::default() }))
    }

    pub(crate) fn advise(mut self, advice: impl IntoIterator<Item = Advice>) -> Self {
        self.0.advice.extend(advice);
        self
    }

    /// Adds `advice` to the error ahead of all its other advice, because it names the likeliest
    /// cause.
    pub(crate) fn advise_first(mut self, advice: Advice) -> Self {
        self.0.advice.insert(0, advice);
        self
    }

    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.0.cause = format!("{part}: {}", self.0.cause);
        self
    }

    /// Makes the error point at a workbook's sheet or cell, given as `spot`, and no longer at a
    /// line and column.
    pub(crate) fn in_sheet(mut self, spot: &str) -> Self {
        self.0.place = None;
        self.0.excerpt = None;
        self.0.in_sheet = Some(escape(spot));
        self
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.to_owned());
        self
    }

    /// Stores a short excerpt of the line at fault, if `text` holds that line. `origin` is the line
    /// and column in the input at which `text` starts.
    pub(crate) fn quoting(mut self, text: &str, origin: Place) -> Self {
        const CONTEXT: usize = 32;
        let Some(place) = self.0.place.filter(|&place| place >= origin) else { return self };
        let mut lines = lines(text).map(|(_, line)| line).chain([""]);
        let Some(line) = usize::try_from(place.line - origin.line).ok().and_then(|n| lines.nth(n))
        else {
            return self;
        };
        let first_column = if place.line == origin.line { origin.column } else { 1 };
        let spot = usize::try_from(place.column - first_column).unwrap_or(usize::MAX);
        let hidden = spot.saturating_sub(CONTEXT);
        let mut chars = line.chars().skip(hidden).map(|c| if c == '\t' { ' ' } else { c });
        let mut before: String = chars.by_ref().take(spot - hidden).collect();
        let mut after: String = chars.by_ref().take(CONTEXT).collect();
        if hidden > 0 || first_column > 1 {
            before.insert(0, '…');
        }
        after.extend(chars.next().map(|_| '…'));
        self.0.excerpt = Some([escape(&before), escape(&after)]);
        self
    }

    /// Makes this error's advice suggest `--factors-sheet` where it suggested `--sheet`. This is
    /// for an error in the workbook that lists a study's factors, whose sheet is chosen with that
    /// option.
    pub(crate) fn about_list(mut self) -> Self {
        for remedy in self.0.advice.iter_mut().flat_map(|advice| &mut advice.remedy) {
            if let Remedy::Sheet(name) = remedy {
                *remedy = Remedy::ListSheet(name.clone());
            }
        }
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Returns the line and column of the error in the input, if the error has a position.
    #[must_use]
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// The name of the text that has the error, if that is not the main input.
    #[doc(hidden)]
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Returns advice on how to mend the error.
    #[must_use]
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    /// Whether the error has a line and column but no excerpt of that line. This happens when a
    /// streamed input has already dropped the line from memory by the time that the fault is found.
    #[doc(hidden)]
    #[must_use]
    pub fn lacks_excerpt(&self) -> bool {
        self.0.place.is_some() && self.0.excerpt.is_none()
    }

    /// Formats the error for a terminal: the cause, then the position in the input called `name`,
    /// then the line with a caret under the fault.
    // The `annotate-snippets` crate does not serve here. It counts columns in the text that it is
    // given, and the error holds only an excerpt of a line that may be gigabytes long.
    #[must_use]
    pub fn report(&self, name: &str) -> String {
        let cause = &self.0.cause;
        let name = escape(self.0.file.as_deref().unwrap_or(name));
        if let Some(spot) = &self.0.in_sheet {
            return format!("{cause}\n  --> {name}, {spot}");
        }
        let Some(Place { line, column }) = self.0.place else { return format!("{name}: {cause}") };
        let mut report = format!("{cause}\n  --> {name}, line {line}, column {column}");
        if let Some([before, after]) = &self.0.excerpt {
            let _ = write!(report, "\n   | {before}{after}\n   | {}^", " ".repeat(before.width()));
        }
        report
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(format_args!("cannot be read: {error}"))
    }
}

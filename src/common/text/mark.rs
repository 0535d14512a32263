//! What stands between the whole part of a number and its decimals.

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// As in `0.5`.
    Point,
    /// As in `0,5`.
    Comma,
}

impl Mark {
    pub(crate) fn of(cell: &str) -> Self {
        if cell.contains(',') { Self::Comma } else { Self::Point }
    }

    pub(crate) fn symbol(self) -> char {
        if self == Self::Comma { ',' } else { '.' }
    }

    /// Returns the text of `number` with this decimal mark in place of the other mark.
    pub(crate) fn put_in(self, number: &str) -> String {
        match self {
            Self::Point => number.replace(',', "."),
            Self::Comma => number.replace('.', ","),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Comma { "comma" } else { "point" }
    }
}

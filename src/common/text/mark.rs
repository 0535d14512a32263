//! What stands between the whole part of a number and its decimals.

/// The character that separates the whole part of a number from its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A decimal point, as in `0.5`.
    Point,
    /// A decimal comma, as in `0,5`.
    Comma,
}

impl Mark {
    pub(crate) fn of(cell: &str) -> Self {
        if cell.contains(',') { Self::Comma } else { Self::Point }
    }

    pub(crate) fn symbol(self) -> char {
        if self == Self::Comma { ',' } else { '.' }
    }

    /// Rewrites `number` to use this decimal mark: a comma becomes a point, or a point becomes a
    /// comma.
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

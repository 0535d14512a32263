//! Pieces of English that many messages share.

use std::fmt;

/// `1 move`, `3 moves`.
pub fn counted<N>(count: N, noun: &str) -> impl fmt::Display
where
    N: fmt::Display + PartialEq + From<u8>,
{
    let ending = if count == N::from(1) { "" } else { "s" };
    fmt::from_fn(move |f| write!(f, "{count} {noun}{ending}"))
}

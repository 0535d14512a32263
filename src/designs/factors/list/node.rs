//! The contents of a list of factors, whatever its syntax: a tree of texts, lists and maps.

use std::fmt::Display;

use crate::common::text::number::is_number;
use crate::common::text::quoted;

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The byte offset at which this value starts in the text of the list of factors.
    pub at: usize,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// A table cell or an unquoted value, kept as it was typed so that `3.10` keeps its digits.
    Plain(String),
    /// A value that JSON, TOML or YAML marks as a string, usually by quotes.
    Quoted(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// An error in a list of factors: what is wrong, and at which byte offset in the text.
pub(super) struct ListFault {
    pub at: usize,
    pub cause: String,
}

impl ListFault {
    pub(super) fn of_factor(self, name: &str) -> Self {
        Self { cause: format!("factor {}: {}", quoted(name), self.cause), ..self }
    }
}

pub(super) type Result<T> = std::result::Result<T, ListFault>;

/// One value from a factor's entry in a list of factors, with the column heading or map key that it
/// stands under.
#[derive(Clone, Copy)]
pub(super) struct ListField<'a> {
    pub heading: &'a str,
    pub cell: &'a Node,
}

impl Node {
    pub(super) fn plain(at: usize, text: impl Into<String>) -> Self {
        Self { at, content: Content::Plain(text.into()) }
    }

    pub(super) fn fault(&self, cause: impl Display) -> ListFault {
        ListFault { at: self.at, cause: cause.to_string() }
    }

    pub(super) fn scalar(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(text) | Content::Quoted(text) => Some(text),
            Content::List(_) | Content::Map(_) => None,
        }
    }

    /// The node's text, which is empty if the node is a list or a map.
    pub(super) fn text(&self) -> &str {
        self.scalar().unwrap_or_default()
    }

    pub(super) fn single(&self) -> Result<&str> {
        self.scalar().ok_or_else(|| self.fault("expected one value here, not a list or a map"))
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub(super) fn entries(&self) -> &[(Self, Self)] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name.text() == key).map(|(_, value)| value)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = ListField<'_>> {
        self.entries().iter().map(|(key, cell)| ListField { heading: key.text(), cell })
    }

    pub(super) fn is_plain_number(&self) -> bool {
        matches!(&self.content, Content::Plain(text) if is_number(text))
    }

    pub(super) fn is_blank(&self) -> bool {
        let blanks = ["", "-", "–", "~", "na", "nan", "n/a", "null"];
        self.items().is_empty()
            && self.entries().is_empty()
            && blanks.iter().any(|blank| self.text().eq_ignore_ascii_case(blank))
    }

    /// Finds the first text or key, at any depth in this node, for which `is_wanted` is true.
    pub(super) fn find(&self, is_wanted: &impl Fn(&str) -> bool) -> Option<&Self> {
        let keyed = self.entries().iter().flat_map(|(key, value)| [key, value]);
        let inner = || self.items().iter().chain(keyed).find_map(|node| node.find(is_wanted));
        self.scalar().is_some_and(is_wanted).then_some(self).or_else(inner)
    }
}

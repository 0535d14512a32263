//! A table with a header and no runs, for a new design to extend.

use std::collections::HashSet;

use super::Table;
use super::ids::Ids;
use crate::latin::{Domain, Space};
use crate::sheet::Separator;
use crate::text::decode::Encoding;
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::quoted;

impl Table {
    /// Its columns are `run`, the factors, and `others`, with `separator` between them.
    pub fn fresh(
        factors: Vec<(String, Domain)>,
        others: &[String],
        separator: char,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let space = Space::from_iter(factors);
        let names = [&["run".to_owned()], space.names(), others].concat();
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| name.trim().is_empty() || !seen.insert(*name))
        {
            let cause =
                format!("each column needs a name of its own, and {} is none", quoted(name));
            return Err(ReadError::new(cause));
        }
        let mut table = Self::unread(String::new(), Encoding::PLAIN);
        table.separator = Separator::Char(separator);
        let cells: Vec<String> = names.iter().map(|name| table.protect(name, "")).collect();
        table.text = cells.join(&separator.to_string()) + "\n";
        (table.head, table.width, table.headers) = (0..table.text.len(), names.len(), vec![names]);
        (table.ids, table.columns) = (Some(Ids::default()), (1..=space.names().len()).collect());
        table.space = space;
        table.tell_of_factors("factors", notes);
        Ok(table)
    }
}

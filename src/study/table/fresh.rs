//! A table with a header and no runs, for a new design to extend.

use std::collections::HashSet;

use super::Table;
use super::ids::Ids;
use crate::latin::{Domain, Space};
use crate::sheet::Separator;
use crate::study::StageColumn;
use crate::text::decode::Encoding;
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::quoted;

impl Table {
    /// Its columns are `run`, `stage` if it `is_staged`, the factors, and `others`.
    pub fn fresh(
        factors: Vec<(String, Domain)>,
        others: &[String],
        is_staged: bool,
        separator: char,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let space = Space::from_iter(factors);
        let is_taken = space.names().iter().chain(others).any(|name| StageColumn::is_named(name));
        let stage = (is_staged && !is_taken).then_some(StageColumn::NAME);
        let own: Vec<String> = ["run"].into_iter().chain(stage).map(str::to_owned).collect();
        let names = [&own, space.names(), others].concat();
        let columns = own.len()..own.len() + space.names().len();
        let stages = (0..names.len())
            .find(|at| is_staged && !columns.contains(at) && StageColumn::is_named(&names[*at]));
        if is_staged && stages.is_none() {
            notes.push(Advice::plain("a factor is named `stage`, so no column holds the stages"));
        }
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
        (table.ids, table.columns) = (Some(Ids::default()), columns.collect());
        table.stages = stages.map(|column| (column, StageColumn::default()));
        table.space = space;
        table.tell_of_factors("factors", notes);
        Ok(table)
    }
}

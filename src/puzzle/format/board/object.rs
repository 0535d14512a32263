//! Reads boards that are JSON objects: a single object, one object on each line, or an array of
//! objects.

use super::rooks::Rooks;
use super::{list, names};
use crate::common::text::error::Result;
use crate::common::text::lines::is_fence;
use crate::common::text::scan::Open;
use crate::common::text::source::Source;
use crate::puzzle::format::{coordinate, json};

/// Reads the boards of an input that is written as JSON objects, one board at a time.
#[derive(Default)]
pub(super) struct Objects {
    array: Option<Open>,
}

impl Objects {
    /// Moves to the next board, and says whether there is one.
    pub(super) fn seek(&mut self, source: &mut Source) -> Result<bool> {
        loop {
            source.skip_trivia()?;
            match (self.array, source.peek()?) {
                (Some(array), _) if source.closes(array)? => self.array = None,
                (None, Some('[')) => self.array = source.open_bracket()?,
                (None, Some('`')) if is_fence(source.glimpse()?) => source.skip_rest_of_line()?,
                (_, next) => return Ok(next.is_some()),
            }
        }
    }

    /// Reads a board, and the comma or the end of the line after it.
    pub(super) fn read(&mut self, source: &mut Source) -> Result<Rooks> {
        let rooks = read(source)?;
        if let Some(array) = self.array {
            self.array = (!source.closes_after_item(array)?).then_some(array);
        } else {
            source.skip_while(|c| matches!(c, ',' | ';'))?;
            source.skip_line_trivia()?;
            if source.peek()? != Some('{') {
                source.expect_line_end()?;
            }
        }
        Ok(rooks)
    }
}

/// Whether `text` starts with a JSON object that describes a whole board, and not a single rook.
pub(super) fn starts(text: &str) -> bool {
    json::first_key(text)
        .is_some_and(|key| names::axis_named(key).is_none() || text.contains("rooks"))
}

pub(super) fn read(source: &mut Source) -> Result<Rooks> {
    let mut rooks = None;
    let mut size = None;
    let start = json::object(source, &["rooks", "size", "slides"], |source, key| {
        let place = source.place();
        match (key, source.peek()?) {
            ("rooks", _) => rooks = Some(list::read_value(source)?),
            ("size", _) if source.eat_str("null")? => {}
            ("size", _) => size = Some((coordinate::size(source)?, place)),
            // A plan can be read as a board too. Each slide counts as progress, because a long list
            // of slides would otherwise pass the limit on text that holds no data.
            (_, Some('[')) => json::array(source, |source| {
                source.made_progress();
                json::skip_value(source)
            })?,
            _ => json::skip_value(source)?,
        }
        Ok(())
    })?;
    let rooks = rooks.ok_or_else(|| start.error("this object has no `rooks` key"))?;
    Ok(Rooks { size, ..rooks })
}

//! Where each rook was written, in about a byte a rook.
//!
//! A shared cell shows only once the whole board is read, when its text has streamed past.

use crate::common::text::error::Place;

/// Steps below this go down that many lines. Others go right, by their excess over it.
const RIGHT: u8 = 16;
/// The step to a place that is kept whole.
const JUMP: u8 = 0;

#[derive(Debug, Default)]
pub(super) struct Places {
    steps: Vec<u8>,
    jumps: Vec<Place>,
    last: Option<Place>,
}

impl Places {
    #[inline]
    pub(super) fn push(&mut self, place: Place) {
        let step = self.last.replace(place).and_then(|last| {
            if place.line == last.line {
                u8::try_from(place.column - last.column).ok()?.checked_add(RIGHT)
            } else {
                let lines = u8::try_from(place.line - last.line).ok()?;
                (lines < RIGHT && place.column == last.column).then_some(lines)
            }
        });
        if step.is_none() {
            self.jumps.push(place);
        }
        self.steps.push(step.unwrap_or(JUMP));
    }

    /// Pushes `first` and the same column of the lines below it, `count` in all.
    pub(super) fn push_lines(&mut self, first: Place, count: usize) {
        if let Some(below) = count.checked_sub(1) {
            self.push(first);
            self.steps.resize(self.steps.len() + below, 1);
            self.last = Some(Place { line: first.line + below as u64, ..first });
        }
    }

    pub(super) fn of(&self, rook: usize) -> Place {
        let mut jumps = self.jumps.iter().copied();
        self.steps.iter().take(rook + 1).fold(Place::START, |place, &step| match step {
            JUMP => jumps.next().unwrap_or(place),
            1..RIGHT => Place { line: place.line + u64::from(step), ..place },
            _ => Place { column: place.column + u64::from(step - RIGHT), ..place },
        })
    }
}

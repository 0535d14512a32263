//! Records where in the text each rook was written, in about one byte for each rook.
//!
//! An error such as two rooks on one cell is found only after the whole board is read. By then the
//! text is gone, so the error needs this record to name a line and a column.

use crate::common::text::error::Place;

/// The position of each rook in the text is stored as one byte, an offset from the rook before it.
/// A byte from 1 to `RIGHT - 1` means that many lines further down. A byte of `RIGHT` or more means
/// `byte - RIGHT` columns further right.
const RIGHT: u8 = 16;
/// The byte that is stored for a rook whose position in the text cannot be given as a one-byte
/// offset from the rook before it. That position is stored in full, in `jumps`.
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

    /// Records the positions of `count` rooks that are written on consecutive lines of the text,
    /// starting at `first` and all in the same column.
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

//! What must hold of any input, besides that it causes no panic and no hang.

use nrooks::Base;
use nrooks::format::board::{Form, Options, Reader};
use nrooks::text::ReadError;

/// Reads every board, under options that vary with the input.
pub fn read_boards(bytes: &[u8], form: Option<Form>) {
    let header = [None, None, Some(true), Some(false)][bytes.len() % 4];
    let base = [None, None, Some(Base::One)][bytes.len() % 3];
    let row_names = bytes.len().is_multiple_of(11).then_some(true);
    let read = || {
        let mut reader =
            Reader::open(bytes, Options { form, header, row_names, base, size: None })?;
        while let Some(parsed) = reader.next_board(&mut Vec::new())? {
            assert!(parsed.board.verify(parsed.board.plan().slides()).is_minimal());
        }
        Ok(())
    };
    read().unwrap_or_else(|error| check_report(&error));
}

/// A message is short, and cannot steer a terminal.
pub fn check_report(error: &ReadError) {
    let report = error.report("input");
    assert!(report.len() < 2000 && !report.contains(|c: char| c.is_control() && c != '\n'));
}

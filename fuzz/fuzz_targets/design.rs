#![no_main]

use nrooks::latin::{ExtendOptions, Factor, Placement};
use nrooks::study::{Options, Selection, Study, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let factor =
        [Factor::linear(-100.0, 1000.0), Factor::log(1e-4, 1e3)][bytes.len() % 2].clone().unwrap();
    let selection = match bytes.len() % 5 {
        0 => Selection::Named(vec![("2".to_owned(), factor)]),
        _ => Selection::Numeric(Some(factor)),
    };
    let header = [None, Some(true), Some(false)][bytes.len() % 3];
    let table = match Table::read(bytes, &Options { selection, header }, &mut Vec::new()) {
        Ok(table) => table,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    let (design, mut written) = (Study::of_table(&table).design, Vec::new());
    let extension = design.extend(design.runs() + 3, ExtendOptions::default()).unwrap();
    table.write_extended(&mut written, &extension).unwrap();
    assert!(written.starts_with(bytes) || bytes.starts_with(b"\x1f\x8b"));
    if let Ok(repair) = design.repair(Placement::Nearest) {
        table.write_repaired(&mut written, &repair).unwrap();
    }
});

#![no_main]

use nrooks::latin::{ExtendOptions, Factor, Placement};
use nrooks::study::{Mark, Options, Selection, Study, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let factor =
        [Factor::linear(-100.0, 1000.0), Factor::log(1e-4, 1e3)][bytes.len() % 2].clone().unwrap();
    let selection = match bytes.len() % 5 {
        0 => Selection::Named(vec![("2".to_owned(), factor)]),
        1 => Selection::Named(vec![("a".to_owned(), factor)]),
        _ => Selection::Numeric(Some(factor)),
    };
    let header = [None, Some(true), Some(false)][bytes.len() % 3];
    let decimal = [Some(Mark::Point), Some(Mark::Comma)].get(bytes.len() % 7).copied().flatten();
    let row_names = bytes.len().is_multiple_of(11).then_some(true);
    let table = match Table::read(
        bytes,
        &Options { selection, header, row_names, decimal },
        &mut Vec::new(),
    ) {
        Ok(table) => table,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    let (study, mut written, notes) = (Study::of_table(&table), Vec::new(), &mut Vec::new());
    if let Ok(checked) = study.check(None, notes) {
        assert!(!checked.text().contains(|c: char| c.is_control() && c != '\n'));
        assert!(checked.json().to_string().ends_with('}'));
    }
    let extension = study.extend(study.design.runs() + 3, ExtendOptions::default(), notes).unwrap();
    table.write_extended(&mut written, &extension).unwrap();
    assert!(written.starts_with(bytes) || bytes.starts_with(b"\x1f\x8b"));
    if let Ok(repair) = study.repair(Placement::Nearest, notes) {
        table.write_repaired(&mut written, &repair).unwrap();
    }
});

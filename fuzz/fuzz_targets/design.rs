#![no_main]

use std::ops::ControlFlow;

use nrooks::latin::{Factor, Placement};
use nrooks::study::{Changes, Mark, Options, Request, Selection, Study, Table, parse_factor};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let factor = [Factor::linear(-100.0, 1000.0), Factor::log(1e-4, 1e3)][bytes.len() % 2]
        .clone()
        .unwrap()
        .into();
    let selection = match bytes.len() % 5 {
        0 => Selection::Named(vec![("2".to_owned(), factor)]),
        1 => Selection::Named(vec![("a".to_owned(), factor)]),
        2 => Selection::Named(vec![("a".to_owned(), parse_factor("choice:x:y z:1").unwrap())]),
        _ => Selection::Numeric(Some(factor)),
    };
    let header = [None, Some(true), Some(false)][bytes.len() % 3];
    let decimal = [Some(Mark::Point), Some(Mark::Comma)].get(bytes.len() % 7).copied().flatten();
    let row_names = bytes.len().is_multiple_of(11).then_some(true);
    let is_added = bytes.len() % 13 == 1;
    let changes = (bytes.len() % 13 < 4).then(|| Changes {
        failed: vec!["1".to_owned()],
        keeps_outside: true,
        was: Vec::from_iter(is_added.then(|| ("a".to_owned(), "1".to_owned()))),
    });
    let may_repair = changes.is_none();
    let table = match Table::read(
        bytes,
        &Options { selection, header, row_names, decimal, changes },
        &mut Vec::new(),
    ) {
        Ok(table) => table,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    let counted = table.count();
    let (study, mut written, notes) =
        (Study::of_table(&table, &counted), Vec::new(), &mut Vec::new());
    if let Ok(checked) = study.check(None, notes) {
        assert!(!checked.text().contains(|c: char| c.is_control() && c != '\n'));
        assert!(checked.json().to_string().ends_with('}'));
    }
    let (to, go_on) = (study.design.runs() + 3, |_| ControlFlow::Continue(()));
    let grown = study.extend(&[to], &Request::default(), go_on, notes).unwrap();
    table.write_extended(&mut written, &grown).unwrap();
    let is_packed = matches!(bytes, [0x1f, 0x8b, ..] | [b'P', b'K', ..] | [0xd0, 0xcf, ..]);
    assert!(written.starts_with(bytes) || is_packed || is_added);
    _ = table.write_workbook(&mut Vec::new(), &written);
    if may_repair && let Ok(repair) = study.repair(Placement::Nearest, notes) {
        table.write_repaired(&mut written, &repair).unwrap();
    }
});

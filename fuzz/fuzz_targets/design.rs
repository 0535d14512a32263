#![no_main]

use nrooks::latin::{Criterion, Domain, Placement, Sampler};
use nrooks::study::{Bounds, Changes, Factors, Failed, Record, Setup};
use nrooks::table::{self, Edited, Layout, Mark, Replaced};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let factor: Domain = ["-100:1000", "1e-4:1e3:log"][bytes.len() % 2].parse().unwrap();
    let factors = match bytes.len() % 5 {
        0 => Factors::from_iter([("2", factor)]),
        1 => Factors::from_iter([("a", factor)]),
        2 => Factors::from_iter([("a", "choice:x:y z:1".parse().unwrap())]),
        _ => Factors::Numeric(Bounds::Given(factor)),
    };
    let header = [None, Some(true), Some(false)][bytes.len() % 3];
    let decimal = [Some(Mark::Point), Some(Mark::Comma)].get(bytes.len() % 7).copied().flatten();
    let row_names = bytes.len().is_multiple_of(11).then_some(true);
    let is_added = bytes.len() % 13 == 1;
    let changes = (bytes.len() % 13 < 4).then(|| Changes {
        constraints: Vec::new(),
        failed: vec![Failed::Typed("1".to_owned())],
        keeps_outside: Some(true),
        done: None,
        was: Vec::from_iter(is_added.then(|| ("a".to_owned(), "1".to_owned()))),
    });
    let (layout, notes) = (Layout { sheet: None, header, row_names, decimal }, &mut Vec::new());
    let setup = Setup { factors, changes, records: Vec::new() };
    let study = match table::read(bytes, &setup, &layout, notes) {
        Ok(study) => study,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    if let Ok(report) = study.check(None, notes) {
        assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'));
        assert!(serde_json::to_string(&study.json(&report)).is_ok());
    }
    _ = Replaced::read(bytes, &[], &study).map(|old| old.first_lost_result(&[]));
    let (plain, mut written) = (Sampler::default().criterion(Criterion::None), Vec::new());
    let outcome = match study.extend(&[study.rows().len() + 3], &plain, notes) {
        // It may ask which runs were made, and which failed.
        Err(error) if error.to_string().starts_with("the factors change") => return,
        Err(error) if error.to_string().contains("where a number belongs") => return,
        outcome => outcome.unwrap(),
    };
    assert!(Record::read(outcome.record.to_string().as_bytes(), "").unwrap().is_some());
    let edited = Edited::new(&study, &outcome.edit, None).unwrap();
    _ = edited.write_as(Some("a.xlsx".as_ref()), None, &mut Vec::new());
    _ = edited.write_as(Some("a.tsv".as_ref()), None, &mut Vec::new());
    match edited.write(&mut written) {
        Err(error) if error.to_string().contains("as a formula") => return,
        result => result.unwrap(),
    }
    let is_packed = matches!(bytes, [0x1f, 0x8b, ..] | [b'P', b'K', ..] | [0xd0, 0xcf, ..]);
    assert!(written.starts_with(bytes) || is_packed || is_added);
    if setup.changes.is_none()
        && let Ok(outcome) = study.repair(Placement::Nearest, notes)
    {
        Edited::new(&study, &outcome.edit, None).unwrap().write(&mut written).unwrap();
    }
});

#![no_main]

use nrooks::latin::{Criterion, Sampler};
use nrooks::study::Record;
use nrooks::table::{self, Layout};

const TABLE: &[u8] = include_bytes!("../../tests/fixtures/records/study.csv");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let record = match Record::read(bytes, "record") {
        Ok(Some(record)) => record,
        Ok(None) => return,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    assert!(Record::read(record.to_string().as_bytes(), "again").unwrap().is_some());
    let notes = &mut Vec::new();
    let study = match table::read(TABLE, &record.into(), &Layout::default(), notes) {
        Ok(study) => study,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    _ = (study.check(None, notes), study.check_stages(&[], notes));
    if let Ok(outcome) = study.extend(&[24], &Sampler::default().criterion(Criterion::None), notes)
    {
        assert!(Record::read(outcome.record.to_string().as_bytes(), "next").unwrap().is_some());
    }
});

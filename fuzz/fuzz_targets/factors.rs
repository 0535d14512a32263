#![no_main]

use nrooks::factors::{ListOptions, read_list};
use nrooks::latin::{Precision, Sampler, Space};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let space = match read_list(bytes, ListOptions::default(), &mut Vec::new()) {
        Ok(factors) => Space::from_iter(factors),
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    if let Ok(values) = space.sample(1 + bytes.len() % 9, &Sampler::default().effort(0.001)) {
        assert!(space.design(&values, Precision::Exact).unwrap().check().unwrap().is_latin());
    }
});

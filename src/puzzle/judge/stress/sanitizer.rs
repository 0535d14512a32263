//! Of the fifty lines of a sanitizer's report, a learner needs its kind and its place.

/// The learner's code is in a file of this name, and all other frames are the library's or the driver's.
const OWN_FILE: &str = "pasted.";

/// How far a report has come.
#[derive(Default)]
pub enum SanitizerReport {
    #[default]
    NotBegun,
    SeekingPlace,
    Told,
}

impl SanitizerReport {
    /// What to show in place of the next line of a program's messages.
    pub fn condense(&mut self, line: String) -> Option<String> {
        match self {
            Self::NotBegun => {
                let Some((_, fault)) = line.split_once("==ERROR: AddressSanitizer: ") else {
                    let is_rule = line.len() == 65 && line.bytes().all(|byte| byte == b'=');
                    return (!is_rule && line != "AddressSanitizer:DEADLYSIGNAL").then_some(line);
                };
                *self = Self::SeekingPlace;
                let kind = fault.split(" on ").next().unwrap_or(fault);
                Some(format!("AddressSanitizer: {kind}"))
            }
            Self::SeekingPlace => {
                let (_, place) = line.trim_end_matches(')').rsplit_once(OWN_FILE)?;
                let (_, number) = place.split_once(':')?;
                number.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
                *self = Self::Told;
                Some(format!("at {OWN_FILE}{place}"))
            }
            Self::Told => None,
        }
    }
}

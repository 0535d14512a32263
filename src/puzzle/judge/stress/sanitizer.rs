//! Cuts a sanitizer's report of some fifty lines down to the two that a learner needs: the kind of
//! error, and its place in the learner's code.

/// The start of the name of the file that holds the learner's code. Stack frames in any other file
/// belong to the library or the driver.
const OWN_FILE: &str = "pasted.";

/// How much of a sanitizer's report has been read so far.
#[derive(Default)]
pub enum SanitizerReport {
    #[default]
    NotBegun,
    SeekingPlace,
    Told,
}

impl SanitizerReport {
    /// Takes the next line of a program's messages, and returns what to show in its place. `None`
    /// drops the line.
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

//! Cuts an `AddressSanitizer` report of some fifty lines down to the two that a learner needs: the
//! kind of memory error, and where in the learner's code it happened.

/// The start of the name of our temporary copy of the solution's source file. Stack frames in any
/// other file belong to a library or to our wrapper code.
const OWN_FILE: &str = "pasted.";

/// How much of an `AddressSanitizer` error report has been read so far from a program's output.
#[derive(Default)]
pub enum SanitizerReport {
    #[default]
    NotBegun,
    SeekingPlace,
    Told,
}

impl SanitizerReport {
    /// Takes the next line of a program's output, and returns what to show in its place, so that an
    /// `AddressSanitizer` report is cut to two lines. `None` drops the line.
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

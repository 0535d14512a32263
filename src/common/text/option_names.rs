//! The names that users give to the values of an option, in the command and in Python.

/// The values that one command-line or Python option accepts. Each entry holds a value's names, the
/// value, and its help text. The names are separated by spaces, with the main name first.
pub type Names<T> = &'static [(&'static str, T, &'static str)];

/// The values of a yes-or-no option such as `--header`.
pub const ANSWERS: Names<bool> = &[("yes", true, ""), ("no", false, "")];

/// Looks up the option value called `name`. If there is none, the error lists the valid names.
pub fn value<T: Copy>(names: Names<T>, name: &str) -> Result<T, String> {
    let found = names.iter().find(|(known, ..)| known.split(' ').any(|known| known == name));
    let all = || names.iter().flat_map(|(known, ..)| known.split(' ')).collect::<Vec<_>>();
    found.map(|&(_, value, _)| value).ok_or_else(|| format!("one of {:?}, not {name:?}", all()))
}

//! The source file of a solution to test: its text, its language, and whether it holds a function
//! to call or a `main` to run.

use std::path::{self, Path, PathBuf};

use super::adapt::without_lines;
use super::code::Code;
use super::language::Language;
use super::table::LANGUAGES;
use crate::common::terminal::report::{Failure, Result};
use crate::common::text::for_shell;

const AS_A_PROGRAM: &str = "in another language, write a program that reads a board and prints the \
    count, and put its command after `--`, as in `nrooks stress -- ruby solve.rb`";

/// The languages that LeetCode has and nrooks does not support. Each comes with its file
/// extensions, and a fragment of the function's declaration by which it is recognised.
const UNSUPPORTED: [(&str, &[&str], &str); 9] = [
    ("PHP", &["php"], "function minMoves($"),
    ("Swift", &["swift"], "func minMoves(_ rooks: [["),
    ("Dart", &["dart"], "minMoves(List<List<int>"),
    ("Ruby", &["rb"], "def min_moves(rooks)"),
    ("Scala", &["scala", "sc"], "def minMoves(rooks: Array["),
    ("Elixir", &["ex", "exs"], "@spec min_moves("),
    ("Erlang", &["erl"], "min_moves(Rooks)"),
    ("Racket", &["rkt"], "(min-moves rooks"),
    ("Cangjie", &["cj"], "func minMoves(rooks: Array<"),
];

pub struct Source {
    /// The name of the solution's source file, as it is shown in messages to the user.
    pub name: String,
    /// The folder that holds the solution's source file, and so any headers and modules that its
    /// author wrote for it.
    pub folder: PathBuf,
    pub text: String,
    pub language: &'static Language,
    pub code: Code,
}

impl Source {
    /// Detects the language of `text` by how it declares the solution's function. If several
    /// languages fit, the file's extension decides, and after that the presence of a `main`.
    pub fn new(name: String, path: Option<&Path>, text: &str) -> Result<Self> {
        if text.contains('\0') {
            let path = if name.contains('/') { name.clone() } else { format!("./{name}") };
            let help = format!("to run it as it is, write `nrooks stress -- {}`", for_shell(&path));
            return Err(Failure::new(format!("{name} is not source code")).help(help));
        }
        let text = as_typed(text);
        let whole = path::absolute(path.unwrap_or("-".as_ref())).unwrap_or_default();
        let folder = whole.parent().unwrap_or(&whole).to_owned();
        let extension = Path::new(&name).extension().unwrap_or_default().to_ascii_lowercase();
        let is_named =
            |language: &Language| language.extensions.iter().any(|known| *known == extension);
        let fits = LANGUAGES.into_iter().rev().filter_map(|language| {
            let code = Code::new(&text, language.comments);
            let has_function = language.function_in(&code).is_some();
            let signatures = if has_function { code.count(language.signatures) } else { 0 };
            let has_main = code.count(language.mains) > 0;
            let fit = (signatures > 0, is_named(language), signatures, has_main);
            (signatures > 0 || has_main || has_function && is_named(language))
                .then_some((fit, language, code))
        });
        let named = LANGUAGES.into_iter().find(|language| is_named(language));
        let best = fits.max_by_key(|(fit, ..)| *fit);
        let has_signature = matches!(best, Some(((true, ..), ..)));
        if let Some(other) =
            unsupported(&Code::new(&text, &[]), extension.to_str().filter(|_| !has_signature))
        {
            return Err(Failure::new(format!("{name} is {other}, which is not supported"))
                .help(AS_A_PROGRAM));
        }
        match (best, named) {
            (Some(((true, ..) | (_, true, ..), language, code)), _)
            | (Some((_, language, code)), None) => Ok(Self { name, folder, text, language, code }),
            (_, Some(Language { functions, .. })) => Err(Failure::new(format!(
                "{name} has no function `{}`, and no `main` that reads a board",
                functions[0]
            ))),
            (None, None) => {
                let known = LANGUAGES.map(|language| language.name).join(", ");
                Err(Failure::new(format!(
                    "{name} holds no solution in any of these languages: {known}"
                ))
                .help(AS_A_PROGRAM))
            }
        }
    }

    /// The name of the function that solves the puzzle, if the source has one.
    pub fn function(&self) -> Option<&'static str> {
        self.language.function_in(&self.code)
    }

    /// Advises keeping one solution, if the file has two and the compiler's `messages` object to
    /// something being defined twice.
    pub fn two_solutions_hint(&self, messages: &[String]) -> Option<String> {
        const OBJECTIONS: [&str; 5] =
            ["duplicate", "redefinition", "redeclar", "already", "conflicting"];
        let messages = messages.concat().to_lowercase();
        OBJECTIONS.iter().find(|objection| messages.contains(*objection))?;
        let is_repeated = |piece: &&str| self.code.occurrences(piece) > 1;
        let function = self.function()?;
        let mut declarations =
            self.language.signatures.iter().filter(|piece| piece.contains(function));
        let repeated = Some("class Solution")
            .filter(is_repeated)
            .or_else(|| declarations.any(is_repeated).then_some(function))?;
        Some(format!("the file holds more than one solution; keep one `{repeated}`"))
    }

    pub fn has_main(&self) -> bool {
        self.code.count(self.language.mains) > 0
    }
}

fn unsupported(code: &Code, extension: Option<&str>) -> Option<&'static str> {
    // A declaration in Python can look just like Ruby's, except that a colon or an arrow follows.
    let is_python =
        |piece: &str| code.has(&format!("{piece}:")) || code.has(&format!("{piece} ->"));
    let declares = |piece: &str| code.has(piece) && !(piece.starts_with("def") && is_python(piece));
    let declared = UNSUPPORTED.iter().rfind(|(.., piece)| declares(piece));
    let named = || {
        UNSUPPORTED
            .iter()
            .find(|(_, all, _)| extension.is_some_and(|extension| all.contains(&extension)))
    };
    declared.or_else(named).map(|&(name, ..)| name)
}

/// Undoes what copying from a web page adds: odd spaces, and the fences of a code block.
fn as_typed(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    without_lines(&text.replace(['\u{200b}', '\u{feff}'], ""), &["```"])
}

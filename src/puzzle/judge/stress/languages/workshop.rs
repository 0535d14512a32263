//! Builds a solution from its source file, in a temporary folder that is deleted before `nrooks`
//! exits.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use super::code::Code;
use super::diagnosis;
use super::language::Recipe;
use super::source::Source;
use super::tools;
use crate::common::terminal::progress;
use crate::common::terminal::report::{self, Failure, Result};
use crate::common::text::escape;
use crate::puzzle::judge::stress::call::Call;
use crate::puzzle::judge::stress::excerpt::Excerpt;
use crate::puzzle::judge::stress::fault::{Failing, FaultKind};
use crate::puzzle::judge::stress::function::Function;
use crate::puzzle::judge::stress::limits::Limits;
use crate::puzzle::judge::stress::process::{self, Ending};
use crate::puzzle::judge::stress::process_tree::Scratch;
use crate::puzzle::judge::stress::program::{Expect, Program, Protocol};
use crate::puzzle::judge::stress::solution::Solution;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_mins(5), memory: u64::MAX };

pub struct Workshop {
    source: Source,
    scratch: Scratch,
    /// The path of each compiler or interpreter, keyed by the word that stands for it in the
    /// language's build and run commands, such as `python3|python|py`.
    tools: HashMap<&'static str, PathBuf>,
    sanitizer_flags: Vec<&'static str>,
    /// How the solution was built, once it has been.
    built: Option<Prepared>,
}

/// A recipe for which the solution's source has been written into the build folder.
#[derive(Clone)]
struct Prepared {
    recipe: &'static Recipe,
    /// The code that we put at the start of the source's first line. Messages leave it out.
    prelude: String,
}

impl Workshop {
    pub fn open(source: Source) -> Result<Self> {
        let scratch = Scratch::new().map_err(cannot_write)?;
        let Source { name, language, .. } = &source;
        for (name, text) in language.drivers {
            let path = scratch.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path)).map_err(cannot_write)?;
            fs::write(path, text).map_err(cannot_write)?;
        }
        copy_modules(&source, &source.code, scratch.path());

        let Recipe { build, run, .. } = language.as_function[0];
        let mut tools = HashMap::new();
        for names in [build, run].map(first_word).into_iter().filter(|word| !word.starts_with("./"))
        {
            let tool =
                tools.get(names).cloned().or_else(|| tools::find(names)).ok_or_else(|| {
                    let tool = names.split('|').next().unwrap_or(names);
                    Failure::new(format!(
                        "{name} is {}, which needs `{tool}` on the path",
                        language.name
                    ))
                })?;
            tools.insert(names, tool);
        }
        let compiler = &tools[first_word(build)];
        let flags =
            build.contains("$SANITIZE").then(|| tools::sanitizer_flags(compiler, scratch.path()));
        if flags == Some(None) {
            report::note(format!(
                "{} has no AddressSanitizer that works here, so a write past an array may pass, though LeetCode rejects it",
                escape(&compiler.to_string_lossy())
            ));
        }
        Ok(Self {
            source,
            scratch,
            tools,
            sanitizer_flags: flags.flatten().unwrap_or_default(),
            built: None,
        })
    }

    /// Builds the solution as a whole program if its source has a `main` that reads a board, and
    /// otherwise as a function for our wrapper code to call.
    pub fn build(&mut self, protocol: Protocol, limits: Limits) -> Result<Solution> {
        let name = self.source.name.clone();
        let callable = self.source.function().filter(|_| protocol.expect == Expect::Count);
        if !self.source.has_main() {
            let cause = format!("`--expect steps` needs a program, and {name} has no `main`");
            return if callable.is_some() {
                self.build_function()
            } else {
                Err(Failure::new(cause))
            };
        }
        let program = self.build_program(protocol);
        let Some(callable) = callable else { return program.map(Solution::Program) };
        // The function is called instead if `main` does no more than try an example, or is hidden
        // by `#ifdef`.
        let function = match program {
            Ok(program) if program.reads_input(limits)? => return Ok(Solution::Program(program)),
            Ok(_) => self.build_function()?,
            Err(failure) => self.build_function().map_err(|_| failure)?,
        };
        report::note(format!("no `main` of {name} reads a board, so `{callable}` is called"));
        Ok(function)
    }

    fn build_function(&mut self) -> Result<Solution> {
        let built = self.first_that_builds(false)?;
        Ok(Solution::Function(Function::new(self.call(&built, built.recipe.run, ""))))
    }

    fn build_program(&mut self, protocol: Protocol) -> Result<Program> {
        let built = self.first_that_builds(true)?;
        let call = |command| self.call(&built, command, "");
        let mut program = Program::new(call(built.recipe.run), protocol);
        program.host =
            built.recipe.host.map(|host| call(host).with_variable("NROOKS_BATCH", "1".into()));
        Ok(program)
    }

    fn first_that_builds(&mut self, is_program: bool) -> Result<Prepared> {
        let Source { text, language, code, .. } = &self.source;
        let recipes = if is_program { language.as_program } else { language.as_function };
        let (prelude, text) = (language.adapt)(text, code, is_program);
        let attempt = |recipe: &'static Recipe| {
            let path = self.scratch.path().join(recipe.file);
            fs::write(path, [&*prelude, &text].concat()).map_err(cannot_write)?;
            let prepared = Prepared { recipe, prelude: prelude.clone() };
            self.compile(&prepared, "").map(|()| prepared)
        };
        let built = recipes[1..].iter().fold(attempt(&recipes[0]), |built, recipe| {
            built.or_else(|failure| attempt(recipe).map_err(|_| failure))
        })?;
        self.built = Some(built.clone());
        Ok(built)
    }

    /// Runs the recipe's build command, with `strict_flags` in place of `$STRICT`.
    fn compile(&self, prepared: &Prepared, strict_flags: &str) -> Result<()> {
        let Source { name, language, .. } = &self.source;
        let build = self.call(prepared, prepared.recipe.build, strict_flags);
        let built = progress::during("building", || {
            process::run(&build, b"", BUILD_LIMITS, |output| Excerpt::read(output))
        })?;
        let problem = match built.ending {
            Ending::Exited(status) if status.success() => return Ok(()),
            Ending::Exited(_) => "does not compile as",
            _ => "takes too long to compile as",
        };
        let headline = escape(&format!("{name} {problem} {}", language.name));
        let said = [built.judged, built.messages];
        let gloss =
            said.iter().find_map(|said| build.missing_library(said).or_else(|| build.gloss(said)));
        let said = said.map(|said| build.shown(&said)).concat();
        let hint = self
            .source
            .two_solutions_hint(&said)
            .or(gloss)
            .or_else(|| self.old_release(&said))
            .map(|hint| format!("hint: {hint}"));
        Err(Failure::over_lines([headline].into_iter().chain(said).chain(hint)))
    }

    /// Returns the hints for `failing`. `guess` is the common mistake that the solution's answers
    /// match, if any. This adds causes that are particular to the language, and drops the guess if
    /// it finds a mistake that is always harmful.
    ///
    /// This may rebuild the solution with other flags, so do not test the solution afterwards.
    pub fn hints(
        &self,
        solution: &mut Solution,
        failing: &Failing,
        guess: Option<String>,
        limits: Limits,
    ) -> Vec<String> {
        solution.stop();
        let cause = match failing.fault.kind {
            FaultKind::Crash => self.old_release(&failing.fault.messages()),
            FaultKind::WrongAnswer if self.sanitizer_flags.is_empty() => None,
            FaultKind::WrongAnswer => diagnosis::unset_variable(failing),
            _ => return Vec::new(),
        };
        if let Some(strict) = &self.source.language.strict
            && let Some(messages) = self.run_strictly(strict.flags, solution, failing, limits)
            && messages.iter().any(|line| line.contains(strict.error))
        {
            let guess = guess.filter(|_| strict.can_be_harmless);
            return guess.into_iter().chain([strict.hint.to_owned()]).collect();
        }
        Vec::from_iter(guess.or(cause))
    }

    /// Runs the solution on the failing board with `flags` in place of `$STRICT`, and returns what
    /// it prints as it fails.
    fn run_strictly(
        &self,
        flags: &str,
        solution: &Solution,
        failing: &Failing,
        limits: Limits,
    ) -> Option<Vec<String>> {
        let built = self.built.as_ref()?;
        if built.recipe.build.contains("$STRICT") {
            self.compile(built, flags).ok()?;
        }
        let call = self.call(built, built.recipe.run, flags);
        let mut strict = match solution {
            Solution::Program(program) => Solution::Program(Program::new(call, program.protocol)),
            Solution::Function(_) => Solution::Function(Function::new(call)),
        };
        Some(strict.attempt(&failing.board, limits).ok()?.fault?.messages())
    }

    fn old_release(&self, messages: &[String]) -> Option<String> {
        let release = self.source.language.release.as_ref()?;
        release.hint(self.tools.get(first_word(release.ask))?, messages)
    }

    /// Makes one of the recipe's commands ready to run in the build folder.
    fn call(&self, prepared: &Prepared, command: &str, strict_flags: &str) -> Call {
        let Source { name, language, .. } = &self.source;
        let Prepared { recipe, prelude } = prepared;
        let folder = self.scratch.path();
        let renames = [
            ("file://".to_owned(), ""),
            (folder.join("").display().to_string(), ""),
            (prelude.clone(), ""),
            (format!("./{}", recipe.file), recipe.file),
            (recipe.file.to_owned(), name),
        ];
        // Without these variables, Go would write its cache and .NET its settings into the home
        // folder.
        let cache = env::var_os("GOCACHE").unwrap_or_else(|| folder.join("cache").into());
        let call = Call::new(self.words(&command.replace("$STRICT", strict_flags)))
            .within(folder, &renames)
            .with_variable("GOCACHE", cache)
            .with_variable("DOTNET_CLI_HOME", folder.into())
            .with_glosses(language.glosses, language.libraries);
        let set =
            |call: Call, &[name, value]: &[&'static str; 2]| call.with_variable(name, value.into());
        language.variables.iter().fold(call, set)
    }

    /// Splits a build or run `command` into arguments, expands its `$` placeholders, and replaces
    /// the program's name by its full path.
    fn words(&self, command: &str) -> Vec<OsString> {
        let word = |word: &str| match (word, word.strip_prefix("./")) {
            ("$SANITIZE", _) => self.sanitizer_flags.iter().map(Into::into).collect(),
            ("$BESIDE", _) => vec![self.source.folder.clone().into()],
            (_, Some(built)) => vec![self.scratch.path().join(built).into()],
            _ => vec![self.tools.get(word).map_or_else(|| word.into(), Into::into)],
        };
        command.split_whitespace().flat_map(word).collect()
    }
}

fn first_word(command: &str) -> &str {
    command.split(' ').next().unwrap_or(command)
}

/// Copies the modules that `code` imports from the learner's folder to `into`, and then the modules
/// that those import. This is for tools that cannot be given a search path.
fn copy_modules(source: &Source, code: &Code, into: &Path) {
    let language = source.language;
    for path in
        fs::read_dir(&source.folder).into_iter().flatten().flatten().map(|entry| entry.path())
    {
        let (Some(name), Some(stem)) = (path.file_name(), path.file_stem()) else { continue };
        let is_imported = |start: &&str| code.has(&format!("{start} {}", stem.display()));
        if language.extensions.iter().any(|known| path.extension() == Some(known.as_ref()))
            && language.imports.iter().any(is_imported)
            && !into.join(name).exists()
            && let Ok(text) = fs::read_to_string(&path)
            && fs::write(into.join(name), &text).is_ok()
        {
            copy_modules(source, &Code::new(&text, language.comments), into);
        }
    }
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn cannot_write(error: io::Error) -> Failure {
    Failure::writing(format_args!("in {}", env::temp_dir().display()), &error)
}

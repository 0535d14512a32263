//! Builds a learner's file, in a folder that does not outlive the command.

use std::ffi::OsString;
use std::time::Duration;
use std::{env, fs, io};

use nrooks::text::escape;

use super::source::Source;
use super::table::Recipe;
use crate::progress;
use crate::report::{self, Failure, Result};
use crate::stress::call::Call;
use crate::stress::excerpt::Excerpt;
use crate::stress::family::Scratch;
use crate::stress::function::Function;
use crate::stress::process::{self, Ending};
use crate::stress::program::{Expect, Program, Protocol};
use crate::stress::solution::Solution;

const BUILD_TIMEOUT: Duration = Duration::from_mins(5);

pub struct Workshop {
    source: Source,
    scratch: Scratch,
}

impl Workshop {
    pub fn open(source: Source) -> Result<Self> {
        let scratch = Scratch::new().map_err(cannot_write)?;
        for (name, text) in source.language.drivers {
            fs::write(scratch.path().join(name), text).map_err(cannot_write)?;
        }
        Ok(Self { source, scratch })
    }

    /// The file as a program if it has a `main` that reads a board, and otherwise as a function.
    pub fn build(&self, protocol: Protocol, timeout: Duration) -> Result<Solution> {
        let Source { name, language, .. } = &self.source;
        let can_call = self.source.has_function() && protocol.expect == Expect::Count;
        let function = || self.first_that_builds(false).map(Function::new).map(Solution::Function);
        if !self.source.has_main() {
            let cause = format!("`--expect steps` needs a program, and {name} has no `main`");
            return if can_call { function() } else { Err(Failure::new(cause)) };
        }
        let program = self.first_that_builds(true).map(|call| Program { call, protocol });
        let function = match program {
            Ok(program) if !can_call || program.reads_input(timeout)? => {
                return Ok(Solution::Program(program));
            }
            Err(failure) if !can_call => return Err(failure),
            // A `main` may only try an example, or be hidden by `#ifdef`.
            Ok(_) => function()?,
            Err(failure) => function().map_err(|_| failure)?,
        };
        report::note(format!(
            "no `main` of {name} reads a board, so `{}` is called",
            language.function
        ));
        Ok(function)
    }

    fn first_that_builds(&self, is_program: bool) -> Result<Call> {
        let language = self.source.language;
        let recipes = if is_program { language.as_program } else { language.as_function };
        let first = self.follow(&recipes[0], is_program);
        recipes[1..].iter().fold(first, |built, recipe| {
            built.or_else(|failure| self.follow(recipe, is_program).map_err(|_| failure))
        })
    }

    /// Returns the way to run what was built.
    fn follow(&self, recipe: &Recipe, is_program: bool) -> Result<Call> {
        let Source { name, text, language, code } = &self.source;
        let (prelude, text) = (language.adapt)(text, code, is_program);
        let folder = self.scratch.path();
        fs::write(folder.join(recipe.file), [&*prelude, &text].concat()).map_err(cannot_write)?;

        let renames = [
            ("file://".to_owned(), ""),
            (folder.join("").display().to_string(), ""),
            (prelude, ""),
            (format!("./{}", recipe.file), recipe.file),
            (recipe.file.to_owned(), name),
        ];
        let call = |command| {
            let call = Call::new(self.words(command)?).within(folder, &renames);
            // Go would otherwise fill a cache in the home folder.
            let cache = env::var_os("GOCACHE").unwrap_or_else(|| folder.join("cache").into());
            Ok(call.with_variable("GOCACHE", cache).with_glosses(language.glosses))
        };
        let (build, run): (Result<Call>, _) = (call(recipe.build), call(recipe.run));
        let (build, run) = (build?, run?);

        let built = progress::during("building", || {
            process::run(&build, b"", BUILD_TIMEOUT, |output| Excerpt::read(output))
        })?;
        let problem = match built.ending {
            Ending::Exited(status) if status.success() => return Ok(run),
            Ending::Exited(_) => "does not compile as",
            Ending::TimedOut | Ending::Flooded => "takes too long to compile as",
        };
        let headline = escape(&format!("{name} {problem} {}", language.name));
        let gloss = build.gloss(&built.messages).map(|gloss| format!("hint: {gloss}"));
        let said = [built.judged, built.messages].map(|said| build.shown(&said)).concat();
        Err(Failure::over_lines([headline].into_iter().chain(said).chain(gloss)))
    }

    /// The words of `command`, with the whole path of its tool.
    fn words(&self, command: &str) -> Result<Vec<OsString>> {
        let (tools, arguments) = command.split_once(' ').unwrap_or((command, ""));
        let tool = match tools.strip_prefix("./") {
            Some(built) => Some(self.scratch.path().join(built)),
            None => {
                tools.split('|').find_map(|tool| std::path::absolute(which::which(tool).ok()?).ok())
            }
        };
        let tool = tool.ok_or_else(|| {
            let Source { name, language, .. } = &self.source;
            let tool = tools.split('|').next().unwrap_or(tools);
            Failure::new(format!("{name} is {}, which needs `{tool}` on the path", language.name))
        })?;
        Ok([tool.into()].into_iter().chain(arguments.split_whitespace().map(Into::into)).collect())
    }
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn cannot_write(error: io::Error) -> Failure {
    Failure::writing(format_args!("in {}", env::temp_dir().display()), &error)
}

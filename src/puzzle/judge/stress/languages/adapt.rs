//! Edits a solution's text, in the few cases where a driver cannot do what is needed. Every line
//! keeps its line number.

use super::code::Code;

/// A prelude to put at the start of the first line, and the edited text that follows the prelude.
pub type Adapted = (String, String);

/// `is_program` says that the file's own `main` is to run.
pub type Adapt = fn(text: &str, code: &Code, is_program: bool) -> Adapted;

/// Empties the lines that start with one of `starts`.
pub fn without_lines(text: &str, starts: &[&str]) -> String {
    let stays = |line: &&str| !starts.iter().any(|start| line.trim_start().starts_with(start));
    text.lines().flat_map(|line| [Some(line).filter(stays).unwrap_or(""), "\n"]).collect()
}

pub fn unchanged(text: &str, _: &Code, _: bool) -> Adapted {
    (String::new(), text.to_owned())
}

/// Removes crate-level attributes and doc comments, which Rust does not allow in an included file.
pub fn rust(text: &str, _: &Code, _: bool) -> Adapted {
    (String::new(), without_lines(text, &["#![", "//!"]))
}

/// Adds the usual imports, and removes `package` lines and `public` before a class. A class that is
/// public or in a package would need a file of its own name.
pub fn java(text: &str, _: &Code, _: bool) -> Adapted {
    const IMPORTS: &str = "import java.util.*; import java.util.concurrent.atomic.*; \
        import java.util.function.*; import java.util.stream.*; import java.io.*; \
        import java.math.*; import nrooks.Driver.*; ";
    let text = without_lines(text, &["package ", "import javafx.util."]);
    let text = text.replace("public class", "class").replace("public final class", "final class");
    (IMPORTS.to_owned(), text)
}

/// If the solution declares a namespace, imports it globally so that the driver can see the
/// solution's class.
pub fn csharp(text: &str, _: &Code, _: bool) -> Adapted {
    let names = text
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("namespace ")?.split([';', '{']).next());
    (names.take(1).flat_map(|name| ["global using ", name, "; "]).collect(), text.to_owned())
}

pub fn kotlin(text: &str, _: &Code, _: bool) -> Adapted {
    let imports = "import java.util.*; import kotlin.math.*; ";
    (imports.to_owned(), without_lines(text, &["package ", "@file:"]))
}

/// Puts the solution in package `main`, and imports the standard packages that it uses without
/// importing them. Go refuses an unused import, so no others are added.
pub fn go(text: &str, code: &Code, is_program: bool) -> Adapted {
    const PACKAGES: &str = "bytes cmp container/heap container/list errors fmt maps math math/big \
        math/bits math/rand os runtime/debug slices sort strconv strings sync time unicode";
    let is_missing = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let declarations = [format!("{name}\""), format!("{name} :="), format!("var {name}")];
        code.has(&format!("{name}.")) && !declarations.iter().any(|piece| code.has(piece))
    };
    let imports =
        PACKAGES.split(' ').filter(is_missing).flat_map(|path| ["import \"", path, "\"; "]);
    let text = without_lines(text, &["package ", "//go:build"]);
    let text = if is_program { text } else { text.replace("func main(", "func _(") };
    (["package main; "].into_iter().chain(imports).collect(), text)
}

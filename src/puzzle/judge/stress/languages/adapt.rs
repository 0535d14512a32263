//! Edits a solution's source before it is built, in the few cases where our wrapper code around it
//! cannot do what is needed. Every line keeps its line number.

use super::code::Code;

/// A solution's source, edited so that it builds. The first string is code to insert at the start
/// of line 1, such as imports. The second is the edited source itself.
pub type Adapted = (String, String);

/// A function that edits a solution's source so that it builds in one language. `is_program` is set
/// if the file's own `main` is to run, and not our wrapper code.
pub type Adapt = fn(text: &str, code: &Code, is_program: bool) -> Adapted;

/// Returns `text` with every line blanked that starts, after any indentation, with one of `starts`.
/// The other lines keep their line numbers.
pub fn without_lines(text: &str, starts: &[&str]) -> String {
    let stays = |line: &&str| !starts.iter().any(|start| line.trim_start().starts_with(start));
    text.lines().flat_map(|line| [Some(line).filter(stays).unwrap_or(""), "\n"]).collect()
}

pub fn unchanged(text: &str, _: &Code, _: bool) -> Adapted {
    (String::new(), text.to_owned())
}

/// Prepares a Rust solution for building, by removing crate-level attributes and crate-level doc
/// comments, which Rust does not allow in an included file.
pub fn rust(text: &str, _: &Code, _: bool) -> Adapted {
    (String::new(), without_lines(text, &["#![", "//!"]))
}

/// Prepares a Java solution for building. It adds the usual imports, and removes `package` lines
/// and `public` before a class. A class that is public or in a package would need a file of its own
/// name.
pub fn java(text: &str, _: &Code, _: bool) -> Adapted {
    const IMPORTS: &str = "import java.util.*; import java.util.concurrent.atomic.*; \
        import java.util.function.*; import java.util.stream.*; import java.io.*; \
        import java.math.*; import nrooks.Driver.*; ";
    let text = without_lines(text, &["package ", "import javafx.util."]);
    let text = text.replace("public class", "class").replace("public final class", "final class");
    (IMPORTS.to_owned(), text)
}

/// Prepares a C# solution for building. If it declares a namespace, that is imported globally so
/// that our wrapper code can see the solution's class.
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

/// Puts a Go solution in package `main`, and adds imports for the standard packages that it uses
/// but does not import. Go refuses an unused import, so no others are added.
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

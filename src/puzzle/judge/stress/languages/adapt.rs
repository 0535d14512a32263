//! The few changes to a solution's text that its driver cannot make. Every line keeps its number.

use super::code::Code;

/// What goes at the start of the first line, and the text that follows it.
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

/// What speaks of a whole crate may not be included in one.
pub fn rust(text: &str, _: &Code, _: bool) -> Adapted {
    (String::new(), without_lines(text, &["#![", "//!"]))
}

/// A class that is public or in a package would need a file of its own name.
pub fn java(text: &str, _: &Code, _: bool) -> Adapted {
    const IMPORTS: &str = "import java.util.*; import java.util.concurrent.atomic.*; \
        import java.util.function.*; import java.util.stream.*; import java.io.*; \
        import java.math.*; import nrooks.Driver.*; ";
    let text = without_lines(text, &["package ", "import javafx.util."]);
    let text = text.replace("public class", "class").replace("public final class", "final class");
    (IMPORTS.to_owned(), text)
}

/// The driver must see into a namespace.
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

/// Go refuses an import that is not used, so each is added only where it is.
pub fn go(text: &str, code: &Code, is_program: bool) -> Adapted {
    const PACKAGES: &str = "bytes cmp container/heap container/list errors fmt maps math math/big \
        math/bits math/rand os runtime/debug slices sort strconv strings sync time unicode";
    let is_missing = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let own = [format!("{name}\""), format!("{name} :="), format!("var {name}")];
        code.has(&format!("{name}.")) && !own.iter().any(|piece| code.has(piece))
    };
    let imports =
        PACKAGES.split(' ').filter(is_missing).flat_map(|path| ["import \"", path, "\"; "]);
    let text = without_lines(text, &["package ", "//go:build"]);
    let text = if is_program { text } else { text.replace("func main(", "func _(") };
    (["package main; "].into_iter().chain(imports).collect(), text)
}

//! Keeps the first and the last lines of a program's output, in bounded memory.
//!
//! Both ends are needed. A compiler or Java puts the error message first, Python puts it last, and
//! Node puts it in between.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::sanitizer::SanitizerReport;
use crate::common::text::escape;
use crate::common::wording::counted;

const HEAD_LINES: usize = 16;
const TAIL_LINES: usize = 24;
const KEPT_BYTES: u64 = 4096;
const CHARS_AT_EACH_END: usize = 100;

#[derive(Default)]
pub struct Excerpt {
    /// The lines kept from a program's output, each with how many times in a row it was printed.
    /// When there are too many lines, the oldest one after the first `HEAD_LINES` is dropped.
    kept: VecDeque<(String, u64)>,
    left_out: u64,
    sanitizer: SanitizerReport,
}

impl Excerpt {
    pub fn read(mut stream: impl BufRead) -> io::Result<Self> {
        let mut excerpt = Self::default();
        while let Some(line) = next_line(&mut stream)? {
            excerpt.push(line);
        }
        Ok(excerpt)
    }

    pub fn push(&mut self, line: String) {
        let Some(line) = self.sanitizer.condense(line) else { return };
        match self.kept.back_mut() {
            _ if line.is_empty() => {}
            Some((last, times)) if *last == line => *times += 1,
            _ => self.kept.push_back((line, 1)),
        }
        if self.kept.len() > HEAD_LINES + TAIL_LINES {
            self.left_out += self.kept.remove(HEAD_LINES).map_or(0, |(_, times)| times);
        }
    }

    pub fn mentions(&self, piece: &str) -> bool {
        self.kept.iter().any(|(line, _)| line.contains(piece))
    }

    /// The lines kept from a program's output, passed through `rewrite` and made safe for a
    /// terminal. Every place where text was left out is marked.
    pub fn lines(&self, rewrite: impl Fn(&str) -> String) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, (line, times)) in self.kept.iter().enumerate() {
            if index == HEAD_LINES && self.left_out > 0 {
                lines.push(format!("… {} left out", counted(self.left_out, "line")));
            }
            let line = escape(&both_ends(&rewrite(line).replace('\t', "    ")));
            lines.push(line);
            if *times > 1 {
                lines.push(format!("… and {}", counted(times - 1, "more time")));
            }
        }
        lines
    }
}

/// Shortens a long line of a program's output by cutting out its middle. The end is kept because a
/// C++ error message says what went wrong only after a very long name.
fn both_ends(line: &str) -> String {
    let head = line.char_indices().nth(CHARS_AT_EACH_END);
    match head.zip(line.char_indices().nth_back(CHARS_AT_EACH_END - 1)) {
        Some(((head, _), (tail, _))) if head < tail => {
            format!("{}…{}", &line[..head], &line[tail..])
        }
        _ => line.to_owned(),
    }
}

/// Reads the next line, and returns at most its first `KEPT_BYTES` bytes, without trailing white
/// space. Returns `None` at the end of the stream.
pub fn next_line(stream: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let read = stream.by_ref().take(KEPT_BYTES).read_until(b'\n', &mut line)?;
    if read > 0 && !line.ends_with(b"\n") {
        stream.skip_until(b'\n')?;
    }
    Ok((read > 0).then(|| String::from_utf8_lossy(line.trim_ascii_end()).into_owned()))
}

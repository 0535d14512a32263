//! Detects that a file has changed.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::SystemTime;

/// A file's modification time and a hash of its bytes, kept to detect later that the file has
/// changed. The time alone would not do, since a file system's clock may tick more slowly than a
/// program saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    modified: SystemTime,
    hash: u64,
}

impl Stamp {
    /// Returns the modification time and the hash of the file at `path`, or `None` if there is no
    /// regular file there.
    #[must_use]
    pub fn of(path: &Path) -> Option<Self> {
        let modified = path.metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok()?;
        // A file that is writable but not readable cannot be hashed, so only its time is compared.
        Some(Self { modified, hash: hash_of(path).unwrap_or(0) })
    }
}

fn hash_of(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = DefaultHasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}

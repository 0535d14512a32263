//! Endless and oversized input ends in an error.

use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};
use nrooks::format::board::Options;

use crate::{assert_mentions, read, read_with};

struct Endless(io::Cursor<Vec<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

fn refusal(start: &str, forever: &[u8]) -> String {
    let input = start.as_bytes().chain(Endless(io::Cursor::new(forever.repeat(1000))));
    read_with(input, Options::default()).unwrap_err().to_string()
}

#[test]
fn endless_text() {
    for (start, forever, limit) in [
        ("", " ", "64 MiB"),
        ("[[0,0],", "\n", "64 MiB"),
        ("{\"name\":\"", "a", "64 MiB"),
        ("[[0,0],[", "1", "1024 bytes"),
        ("0,0\n1,", "1", "256 KiB"),
        ("", "\0", "256 KiB"),
        ("", ".", "256 KiB"),
        ("", "[", "limit of 64"),
        ("{\"a\":", "[", "limit of 64"),
        ("2\n", "1 1\n", "more follow"),
    ] {
        assert_mentions(&refusal(start, forever.as_bytes()), &[limit]);
    }
}

#[test]
fn endless_rooks() {
    assert_mentions(&refusal("", b"0 0\n"), &["limit of 100000000 rooks"]);
}

#[test]
fn gzip_that_expands_without_end_or_is_cut_off() {
    let gzip = |bytes: &[u8]| {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(bytes).unwrap();
        gzip.finish().unwrap()
    };
    assert_mentions(&refusal("", &gzip(&vec![b' '; 1 << 20])), &["64 MiB"]);
    let whole = gzip(b"0,0\n1,0\n1,1\n");
    for end in 2..whole.len() {
        assert!(read(&whole[..end]).is_err(), "{end}");
    }
}

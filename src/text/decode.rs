//! Bytes to text and back.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::{Advice, ReadError, Result};

/// The bytes of `input`, decompressed if they are gzipped.
pub(crate) fn unpack<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let (is_gzip, bytes) = (start == b"\x1f\x8b", Cursor::new(start).chain(input));
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) })
}

/// Whether this is the start of a zip file or of an old Office file.
pub(crate) fn is_container(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

/// How a text was saved.
#[derive(Debug)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    pub bom: Vec<u8>,
}

impl Encoding {
    pub(crate) const PLAIN: Self = Self { charset: UTF_8, bom: Vec::new() };

    pub(crate) fn can_hold(&self, text: &str) -> bool {
        !self.charset.encode(text).2
    }

    /// The encoding that `start` shows, and `start` and `rest` as UTF-8.
    ///
    /// A BOM decides. The two guesses, UTF-16 with none and Windows-1252, stay since such files
    /// opened in the first release.
    pub(crate) fn decode<S: AsRef<[u8]>, R: Read>(
        start: S,
        is_whole: bool,
        rest: R,
    ) -> Result<(Self, impl Read + use<S, R>)> {
        let bytes = start.as_ref();
        let (mut charset, bom) = match bytes {
            _ if is_container(bytes) => return Err(no_text("a workbook or an archive")),
            [0x93, b'N', b'U', b'M', ..] => return Err(no_text("a binary NumPy file")),
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(no_text("UTF-32")),
            [1..0x80, 0, ..] => (UTF_16LE, 0),
            [0, 1..0x80, ..] => (UTF_16BE, 0),
            _ => encoding_rs::Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)),
        };
        let mut skipped = 0;
        if charset == UTF_8
            && str::from_utf8(bytes).is_err_and(|cut| is_whole || cut.error_len().is_some())
        {
            (charset, skipped) = (WINDOWS_1252, bom);
        }
        let encoding = Self { charset, bom: bytes[..bom].to_vec() };
        let mut start = Cursor::new(start);
        start.set_position(skipped as u64);
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(charset))
            .build_with_buffer(start.chain(rest), vec![0; 1 << 16])?;
        Ok((encoding, text))
    }

    /// The bytes that `text` was decoded from. `encoding_rs` itself writes no UTF-16.
    pub(crate) fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        match self.charset {
            charset if charset == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            charset if charset == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            charset => charset.encode(text).0,
        }
    }
}

fn no_text(kind: &str) -> ReadError {
    ReadError::new(format!("this is {kind}, which cannot be read"))
        .advise([Advice::plain("save it as CSV or plain text, in UTF-8")])
}

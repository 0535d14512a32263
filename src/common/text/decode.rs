//! Decompresses bytes, detects their encoding, and converts them to text and back.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::{Advice, ReadError, Result};

/// The bytes of `input`, decompressed if they are gzipped.
pub(crate) fn unpack<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let is_gzip = start == b"\x1f\x8b";
    let bytes = Cursor::new(start).chain(input);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) })
}

/// Whether `start` is the first bytes of a zip file, such as an `.xlsx` workbook, or of an old
/// Office file, such as an `.xls` workbook.
pub(crate) fn is_container(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

/// The character set that a text was saved in, and its byte order mark, if any.
#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    pub bom: Vec<u8>,
}

impl Encoding {
    pub(crate) const PLAIN: Self = Self { charset: UTF_8, bom: Vec::new() };

    pub(crate) fn can_hold(&self, text: &str) -> bool {
        !self.charset.encode(text).2
    }

    pub(crate) fn name(&self) -> &'static str {
        self.charset.name()
    }

    /// Detects a text's encoding from the bytes at its `start`. `is_whole` says that those bytes
    /// are the whole text.
    pub(crate) fn of(start: &[u8], is_whole: bool) -> Result<Self> {
        check_is_text(start)?;
        let (charset, bom) =
            encoding_rs::Encoding::for_bom(start).unwrap_or_else(|| (detected(start, is_whole), 0));
        Ok(Self { charset, bom: start[..bom].to_vec() })
    }

    /// Returns a reader that converts `bytes` from this encoding to UTF-8.
    pub(crate) fn decode<R: Read>(&self, bytes: R) -> Result<impl Read + use<R>> {
        let mut builder = DecodeReaderBytesBuilder::new();
        Ok(builder.encoding(Some(self.charset)).build_with_buffer(bytes, vec![0; 1 << 16])?)
    }

    /// Decodes `bytes`, which are a whole text, and leaves out any byte order mark.
    pub(crate) fn decode_whole<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.charset.decode_with_bom_removal(bytes).0
    }

    /// Converts `text` back to this encoding. UTF-16 is handled here because `encoding_rs` cannot
    /// write it.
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

fn detected(bytes: &[u8], is_whole: bool) -> &'static encoding_rs::Encoding {
    // The detector is slow, so it sees only this many bytes on each side of the first byte that is
    // not ASCII.
    const SAMPLE: usize = 1 << 16;
    let first = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(first + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[first.saturating_sub(SAMPLE)..end], is_whole && end == bytes.len());
    // Without a Western hint, a header as short as `T (°C);d (µm)` is taken for Chinese.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// Refuses a file that cannot be read as text, such as an archive, a binary `.npy` file or UTF-32.
/// The file is recognised by its first bytes, and refused with an error that names the kind.
fn check_is_text(start: &[u8]) -> Result<()> {
    let kind = match start {
        _ if is_container(start) => "a workbook or an archive",
        [0x93, b'N', b'U', b'M', ..] => "a binary NumPy file",
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32",
        [1..0x80, 0, ..] => "UTF-16LE with no byte order mark",
        [0, 1..0x80, ..] => "UTF-16BE with no byte order mark",
        _ => return Ok(()),
    };
    Err(ReadError::new(format!("this is {kind}, which cannot be read"))
        .advise([Advice::plain("save it as CSV or plain text, in UTF-8")]))
}

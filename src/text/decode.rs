//! Bytes to text and back: gzip, UTF-8, UTF-16 and Windows-1252.

use std::io::{self, Cursor, Read, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::error::{Advice, ReadError, Result};
use super::limits::{MAX_ROW_BYTES, MAX_TABLE_BYTES};

const CHUNK_BYTES: usize = 256 << 10;

/// The bytes of a text, decompressed and past any byte order mark.
struct Unpacked<'a> {
    bytes: Box<dyn Read + 'a>,
    /// UTF-8 here also stands for Windows-1252, which only an invalid byte can reveal.
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

impl<'a> Unpacked<'a> {
    fn open(input: impl Read + 'a) -> Result<Self> {
        let mut bytes: Box<dyn Read + 'a> = Box::new(input);
        let mut start = read_start(&mut bytes)?;
        if start.starts_with(b"\x1f\x8b") {
            bytes = Box::new(MultiGzDecoder::new(Cursor::new(start).chain(bytes)));
            start = read_start(&mut bytes)?;
        }
        let refuse = |kind| {
            let advice = Advice::plain("save it as CSV or plain text, in UTF-8");
            Err(ReadError::new(format_args!("this is {kind}, which cannot be read"))
                .advise([advice]))
        };
        let (encoding, bom_len) = match start[..] {
            [b'P', b'K', 3, 4] | [0xd0, 0xcf, 0x11, 0xe0] => {
                return refuse("a workbook or an archive");
            }
            [0x93, b'N', b'U', b'M'] => return refuse("a binary NumPy file"),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return refuse("UTF-32"),
            [1..0x80, 0, ..] => (UTF_16LE, 0),
            [0, 1..0x80, ..] => (UTF_16BE, 0),
            _ => Encoding::for_bom(&start).unwrap_or((UTF_8, 0)),
        };
        let bytes = Box::new(Cursor::new(start.split_off(bom_len)).chain(bytes));
        Ok(Self { bytes, encoding, bom: start })
    }
}

fn read_start(bytes: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// A whole text, and how to write more of it as it was written.
#[derive(Debug)]
pub(crate) struct Text {
    pub content: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

impl Text {
    pub(crate) fn read(input: impl Read) -> Result<Self> {
        let Unpacked { mut bytes, mut encoding, bom } = Unpacked::open(input)?;
        let mut all = Vec::new();
        while bytes.by_ref().take(4 * MAX_ROW_BYTES as u64).read_to_end(&mut all)?
            == 4 * MAX_ROW_BYTES
        {
            if memchr::memchr2(b'\n', b'\r', &all[all.len() - 4 * MAX_ROW_BYTES..]).is_none() {
                // A row is too long, which the reader of rows will say with its place.
                break;
            } else if all.len() as u64 > MAX_TABLE_BYTES {
                let limit = MAX_TABLE_BYTES >> 30;
                return Err(ReadError::new(format_args!(
                    "the table is past the limit of {limit} GiB"
                )));
            }
        }
        if encoding == UTF_8 {
            match String::from_utf8(all) {
                Ok(content) => return Ok(Self { content, encoding, bom }),
                Err(not_utf8) => (all, encoding) = (not_utf8.into_bytes(), WINDOWS_1252),
            }
        }
        let content = encoding.decode_without_bom_handling_and_without_replacement(&all);
        let content = content.ok_or_else(|| ReadError::new("this is not valid UTF-16"))?;
        Ok(Self { content: content.into_owned(), encoding, bom })
    }

    pub(crate) fn write_start(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.bom)
    }

    /// Any part of the content comes out as the bytes that it came from.
    pub(crate) fn write(&self, out: &mut impl Write, part: &str) -> io::Result<()> {
        if self.encoding == UTF_16LE {
            part.encode_utf16().try_for_each(|unit| out.write_all(&unit.to_le_bytes()))
        } else if self.encoding == UTF_16BE {
            part.encode_utf16().try_for_each(|unit| out.write_all(&unit.to_be_bytes()))
        } else {
            out.write_all(&self.encoding.encode(part).0)
        }
    }
}

/// Decodes a stream a chunk at a time.
pub(crate) struct Decoder<'a> {
    bytes: Box<dyn Read + 'a>,
    utf16: Option<encoding_rs::Decoder>,
    /// The start of a character that the last chunk cut off, and then the next chunk.
    pending: Vec<u8>,
}

impl<'a> Decoder<'a> {
    pub(crate) fn open(input: impl Read + 'a) -> Result<Self> {
        let Unpacked { bytes, encoding, .. } = Unpacked::open(input)?;
        let utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        Ok(Self { bytes, utf16, pending: Vec::new() })
    }

    /// Appends the next chunk to `text`, and says whether it was the last.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let read = self.bytes.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.pending)?;
        let last = read < CHUNK_BYTES;
        let used = match &mut self.utf16 {
            Some(decoder) => {
                text.reserve(2 * self.pending.len() + 8);
                decoder.decode_to_string(&self.pending, text, last).1
            }
            None => append_utf8_or_1252(&self.pending, last, text),
        };
        self.pending.drain(..used);
        Ok(last)
    }
}

/// Reads bytes that are not UTF-8 as Windows-1252. Returns how many bytes it used.
fn append_utf8_or_1252(bytes: &[u8], last: bool, text: &mut String) -> usize {
    if let Ok(valid) = str::from_utf8(bytes) {
        text.push_str(valid);
        return bytes.len();
    }
    let mut used = 0;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        used += chunk.valid().len();
        let may_continue = !last && used + chunk.invalid().len() == bytes.len();
        if !may_continue {
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            used += chunk.invalid().len();
        }
    }
    used
}

//! A text that is held whole, so that it can be written back byte for byte.

use std::io::{self, Read};

use super::decode::{Encoding, unpack};
use super::error::{ReadError, Result};
use super::limits::{MAX_ROW_BYTES, MAX_WHOLE_BYTES};

pub(crate) fn read(input: impl Read) -> Result<(String, Encoding)> {
    const CHUNK: usize = 4 * MAX_ROW_BYTES;
    let (mut input, mut bytes, mut text) = (unpack(input)?, Vec::new(), String::new());
    // A chunk with no line end holds a row that is too long, which its reader says with the place.
    while input.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)? == CHUNK
        && memchr::memchr2(b'\n', b'\r', &bytes[bytes.len() - CHUNK..]).is_some()
    {
        if bytes.len() as u64 > MAX_WHOLE_BYTES {
            let limit = MAX_WHOLE_BYTES >> 30;
            return Err(ReadError::new(format!("the table is past the limit of {limit} GiB")));
        }
    }
    let (encoding, mut decoded) = Encoding::decode(&bytes, true, io::empty())?;
    decoded.read_to_string(&mut text)?;
    if text.contains('\u{fffd}') && encoding.encode(&text) != &bytes[encoding.bom.len()..] {
        return Err(ReadError::new("this is not valid UTF-16"));
    }
    Ok((text, encoding))
}

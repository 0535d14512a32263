//! Reads a whole text into memory and keeps its encoding, so that the text can be written back byte
//! for byte.

use std::borrow::Cow;
use std::io::Read;

use super::decode::{Encoding, unpack};
use super::error::{Advice, ReadError, Result};
use super::limits::{MAX_WHOLE_BYTES, MAX_WHOLE_LINES, MAX_WHOLE_ROW_BYTES};

/// Reads all of `input`, and decodes it as text.
pub fn decoded(input: impl Read) -> Result<String> {
    read(input).map(|(text, _)| text)
}

pub(crate) fn read(input: impl Read) -> Result<(String, Encoding)> {
    let mut bytes = bytes(unpack(input)?)?;
    let encoding = Encoding::of(&bytes, true)?;
    let Cow::Owned(text) = encoding.decode_whole(&bytes) else {
        // The bytes are already UTF-8, so they can become the string without a copy.
        bytes.drain(..encoding.bom.len());
        return Ok((String::from_utf8(bytes).map_err(ReadError::new)?, encoding));
    };
    // Refuses a text that does not encode back to the same bytes, because writing it would change
    // the file.
    let again = encoding.encode(&text);
    let bytes = &bytes[encoding.bom.len()..];
    if again != bytes {
        let same = again.iter().zip(bytes).take_while(|(a, b)| a == b).count();
        let lines = memchr::memchr_iter(b'\n', &bytes[..same]).count();
        let cause = format!("line {} is not valid {}, as the rest is", lines + 1, encoding.name());
        return Err(ReadError::new(cause).advise([Advice::plain("save the file again, in UTF-8")]));
    }
    Ok((text, encoding))
}

/// Reads all of `input` as it is, within the limits on a table.
pub(crate) fn bytes(mut input: impl Read) -> Result<Vec<u8>> {
    const CHUNK: usize = 4 * MAX_WHOLE_ROW_BYTES;
    let past = |limit| Err(ReadError::new(format!("the table is past the limit of {limit}")));
    let mut bytes = Vec::new();
    let mut lines = 0;
    loop {
        let start = bytes.len();
        let read = input.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)?;
        let [feeds, returns] =
            [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, &bytes[start..]).count());
        lines += feeds.max(returns);
        if bytes.len() as u64 > MAX_WHOLE_BYTES {
            return past(format!("{} GiB", MAX_WHOLE_BYTES >> 30));
        } else if lines > MAX_WHOLE_LINES {
            return past(format!("{MAX_WHOLE_LINES} lines"));
        } else if read < CHUNK || feeds + returns == 0 {
            // Either the input has ended, or a whole chunk has no line end. Such a chunk holds a
            // row that is too long, and the table's reader will report that row with its position.
            return Ok(bytes);
        }
        // The vector grows by one chunk at a time, because doubling could ask for twice the memory
        // that the text needs.
        bytes.reserve_exact(CHUNK + 32);
    }
}

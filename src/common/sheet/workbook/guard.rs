//! Refuses a workbook that is too large, before any of it is parsed.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::common::text::error::{ReadError, Result};
use crate::common::text::limits::MAX_WHOLE_BYTES;

pub(super) fn too_large() -> ReadError {
    let limit = MAX_WHOLE_BYTES >> 30;
    ReadError::new(format!("unpacked, this workbook is past the limit of {limit} GiB"))
}

/// Reads all the bytes of a workbook. Refuses a workbook that is over the size limit, packed or
/// unpacked.
pub(super) fn read(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(MAX_WHOLE_BYTES).read_to_end(&mut bytes)? as u64 == MAX_WHOLE_BYTES {
        return Err(too_large());
    }
    // A file that is not a zip archive cannot grow by being unpacked. If the file is damaged, the
    // workbook's parser will say so.
    let Ok(mut zip) = ZipArchive::new(Cursor::new(&bytes)) else { return Ok(bytes) };
    let stated = (0..zip.len()).filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()));
    if stated.fold(0, u64::saturating_add) > MAX_WHOLE_BYTES {
        return Err(too_large());
    }
    for index in 0..zip.len() {
        let Ok(part) = zip.by_index(index) else { continue };
        let stated = part.size();
        if io::copy(&mut part.take(stated + 1), &mut io::sink())? > stated {
            return Err(ReadError::new("this workbook is damaged: a part is larger than it says"));
        }
    }
    Ok(bytes)
}

//! A cursor over streamed text. The cursor knows its line and column, and only a window of the
//! text, of bounded size, is held in memory.

use std::io::{Cursor, Read};

use super::decode::{Encoding, unpack};
use super::error::{Place, ReadError, Result};
use super::limits::{MAX_BYTES, MAX_IDLE_BYTES};

/// How many bytes of streamed text are held in memory before any text that was already parsed is
/// dropped. This lets an error in a small input quote any of its lines.
const KEPT_BYTES: usize = 1 << 20;

pub(crate) struct Source<'a> {
    /// The reader that supplies the input as UTF-8, or `None` once the input has ended.
    decoded: Option<Box<dyn Read + 'a>>,
    chunk: Vec<u8>,
    window: String,
    /// The line and column in the input at which `window`, the part of the text that is held in
    /// memory, starts.
    origin: Place,
    cursor: Position,
    /// Where the cursor stood when more input was last read into the buffer. The next such read may
    /// drop the text before this position from memory.
    checkpoint: Position,
    bytes_read: u64,
    idle_bytes: u64,
}

#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    place: Place,
}

impl<'a> Source<'a> {
    pub(crate) fn open(input: impl Read + 'a) -> Result<Self> {
        let mut input = unpack(input)?;
        let mut head = Vec::new();
        let is_whole = input.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut head)? < KEPT_BYTES;
        let start = Position { offset: 0, place: Place::START };
        Ok(Self {
            decoded: Some(Box::new(
                Encoding::of(&head, is_whole)?.decode(Cursor::new(head).chain(input))?,
            )),
            chunk: vec![0; 1 << 16],
            window: String::new(),
            origin: Place::START,
            cursor: start,
            checkpoint: start,
            bytes_read: 0,
            idle_bytes: 0,
        })
    }

    /// Returns the buffered text from the cursor on, after reading more input if that is needed to
    /// make the text longer than `bytes` bytes. The text is shorter only if the input ends sooner.
    #[inline]
    pub(crate) fn ahead(&mut self, bytes: usize) -> Result<&str> {
        if self.window.len() - self.cursor.offset <= bytes {
            self.refill(bytes)?;
        }
        Ok(self.loaded())
    }

    /// Returns the text from the cursor on that [`Self::ahead`] has already loaded, without reading
    /// more.
    #[inline]
    pub(crate) fn loaded(&self) -> &str {
        &self.window[self.cursor.offset..]
    }

    pub(crate) fn place(&self) -> Place {
        self.cursor.place
    }

    /// Moves the cursor forward over `bytes` bytes of the loaded text.
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        let mut passed = &self.loaded()[..bytes];
        if self.window[..self.cursor.offset].ends_with('\r') {
            passed = passed.strip_prefix('\n').unwrap_or(passed);
        }
        self.advance_to(bytes, self.place().after(passed));
    }

    /// Moves the cursor forward over `bytes` bytes of the loaded text, when the caller already
    /// knows the line and column, `place`, at which the cursor will stand.
    pub(crate) fn advance_to(&mut self, bytes: usize, place: Place) {
        self.cursor = Position { offset: self.cursor.offset + bytes, place };
    }

    /// Records that the parser has found data in the input. This restarts the count of bytes read
    /// without data, which is limited so that an endless stream of blanks is refused.
    pub(crate) fn made_progress(&mut self) {
        self.idle_bytes = 0;
    }

    /// Adds an excerpt of the line at fault to `error`, if that line of the streamed input is still
    /// in memory.
    pub(crate) fn quote(&self, error: ReadError) -> ReadError {
        error.quoting(&self.window, self.origin)
    }

    #[cold]
    fn refill(&mut self, bytes: usize) -> Result<()> {
        if self.decoded.is_some() {
            self.drop_old_text();
        }
        while self.window.len() - self.cursor.offset <= bytes {
            let Some(decoded) = &mut self.decoded else { break };
            // The decoder never splits a character, as long as the buffer has room for a whole
            // character.
            let read = decoded.read(&mut self.chunk)?;
            self.window.push_str(str::from_utf8(&self.chunk[..read]).map_err(ReadError::new)?);
            self.decoded.take_if(|_| read == 0);
            self.bytes_read += read as u64;
            self.idle_bytes += read as u64;
        }
        let limit = if self.bytes_read > MAX_BYTES {
            format!("{} GiB", MAX_BYTES >> 30)
        } else if self.idle_bytes > MAX_IDLE_BYTES {
            format!("{} MiB with no data", MAX_IDLE_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(self.place().error(format!("the input is past the limit of {limit}")))
    }

    fn drop_old_text(&mut self) {
        if self.window.len() > KEPT_BYTES {
            let Position { mut offset, place } = self.checkpoint;
            // If the checkpoint is between a CR and its LF, drop the LF too, because the line break
            // has already been counted.
            if offset < self.cursor.offset
                && self.window.as_bytes()[offset.saturating_sub(1)..].starts_with(b"\r\n")
            {
                offset += usize::from(offset > 0);
            }
            self.window.drain(..offset);
            self.cursor.offset -= offset;
            self.origin = place;
        }
        self.checkpoint = self.cursor;
    }
}

/// Adds an excerpt of the faulty line to an `error` that [lacks it], by reading `input` again from
/// the start. This is needed when the first reading had already dropped that line from memory.
///
/// [lacks it]: ReadError::lacks_excerpt
pub fn recover_excerpt(error: ReadError, input: impl Read) -> ReadError {
    const STRIDE: usize = 4096;
    let (Some(place), Ok(mut source)) = (error.place(), Source::open(input)) else { return error };
    while source.place() <= place {
        source.made_progress();
        match source.ahead(2 * STRIDE).map(|text| text.floor_char_boundary(STRIDE)) {
            Ok(0) | Err(_) => break,
            Ok(bytes) => source.advance(bytes),
        }
    }
    source.quote(error)
}

//! The line codec. It takes telnet's commands out of the bytes, and passes the rest to a line editor.
//!
//! A bad line is an item and never an error, any split of the bytes gives the same items, and no
//! input makes a buffer grow.

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::commands::{Signal, Telnet};
use super::editor::{self, Editor, MAX_LINE};
use crate::session::Input;

/// The read buffer, for lines that people type.
const SMALL_READ: usize = 64;

/// The read buffer while an over-long line is being thrown away.
const LARGE_READ: usize = 8 * 1024;

/// This many bytes with no item count toward the rate limit as a line would.
const BYTES_A_NOISE: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Input(Input),
    /// An option was asked for or offered, and these bytes turn it down.
    Negotiation([u8; 3]),
    /// Needs no answer, but counts toward the rate limit.
    Noise,
    /// A subnegotiation that does not end.
    Overrun,
    Eof,
}

#[derive(Debug, Default)]
pub struct LineCodec {
    telnet: Telnet,
    editor: Editor,
    stage: Stage,
    /// Bytes read since the last item other than `Noise`.
    silent_bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Open,
    /// The unfinished last line has been given, and `Eof` is next.
    Ending,
    Ended,
}

impl LineCodec {
    fn feed(&mut self, byte: u8) -> Option<Item> {
        match self.telnet.feed(byte)? {
            Signal::Answer(bytes) => Some(Item::Negotiation(bytes)),
            _ if self.stage == Stage::Ended => None,
            Signal::Data(editor::END_OF_INPUT) if self.editor.is_empty() => Some(self.end()),
            Signal::Data(byte) => self.editor.feed(byte).map(Item::Input),
            Signal::AreYouThere => Some(Item::Input(Input::AreYouThere)),
            Signal::Eof => Some(self.end()),
            Signal::Ignored => Some(Item::Noise),
            Signal::Overrun => Some(Item::Overrun),
        }
    }

    fn end(&mut self) -> Item {
        if self.editor.is_empty() {
            self.stage = Stage::Ended;
            Item::Eof
        } else {
            self.stage = Stage::Ending;
            Item::Input(self.editor.take_line())
        }
    }
}

impl Decoder for LineCodec {
    type Item = Item;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Item>> {
        if self.stage == Stage::Ending {
            return Ok(Some(self.end()));
        }
        for (count, &byte) in (1..).zip(source.iter()) {
            self.silent_bytes = self.silent_bytes.wrapping_add(1);
            let item =
                self.feed(byte).or(self.silent_bytes.is_multiple_of(BYTES_A_NOISE).then_some(Item::Noise));
            if let Some(item) = item {
                if item != Item::Noise {
                    self.silent_bytes = 0;
                }
                source.advance(count);
                return Ok(Some(item));
            }
        }
        let next_read = if self.silent_bytes > MAX_LINE { LARGE_READ } else { SMALL_READ };
        source.clear();
        source.reserve(next_read);
        if source.capacity() > 2 * next_read {
            *source = BytesMut::with_capacity(next_read);
        }
        Ok(None)
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Item>> {
        Ok(self.decode(source)?.or_else(|| (self.stage != Stage::Ended).then(|| self.end())))
    }
}

#[cfg(test)]
mod tests;

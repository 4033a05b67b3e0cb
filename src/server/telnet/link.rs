//! A player's socket: reading items, writing replies, and closing so that the goodbye is seen.

use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::StreamExt;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::bytes::{Buf, Bytes};
use tokio_util::codec::FramedRead;

use super::codec::{Item, LineCodec};
use super::commands::{TIMING_MARK, TIMING_MARK_ANSWER};
use crate::protocol::{LineEnd, Reply};
use crate::server::link::{End, Link, Received, Transport, configure_socket, has_hung_up};
use crate::session::{Farewell, Input};

const DRAIN_TIME: Duration = Duration::from_secs(1);
const DRAIN_BYTES: u64 = 1 << 20;

/// Up to this much unread output fits in any client's receive buffer, so a reset loses none of it.
const SURELY_DELIVERED: usize = 8 * 1024;

pub struct TelnetLink {
    lines: FramedRead<TcpStream, LineCodec>,
    /// What the socket has not taken yet.
    unsent: Bytes,
    /// Bytes sent that the client may not have read.
    backlog: usize,
}

impl TelnetLink {
    pub fn new(stream: TcpStream) -> Self {
        configure_socket(&stream);
        // Without it, telnet's Synch leaves a stray byte in the line.
        let _ = SockRef::from(&stream).set_out_of_band_inline(true);
        // The codec sizes the read buffer.
        Self {
            lines: FramedRead::with_capacity(stream, LineCodec::default(), 0),
            unsent: Bytes::new(),
            backlog: 0,
        }
    }

    /// Makes one attempt to write what is unsent, and closes without waiting. It writes to the socket directly,
    /// since tokio has not yet learned that a new socket is writable.
    pub fn close_at_once(self) {
        let _ = SockRef::from(self.lines.get_ref()).send(&self.unsent);
    }

    /// Adds to the next write.
    fn queue(&mut self, bytes: &[u8]) {
        self.unsent = [&self.unsent, bytes].concat().into();
    }

    /// After Ctrl-C, telnet hides all output until its timing mark is answered, so that goes first.
    fn answer_timing_mark(&mut self) {
        if self.lines.read_buffer().starts_with(&TIMING_MARK) {
            self.lines.read_buffer_mut().advance(TIMING_MARK.len());
            self.queue(&TIMING_MARK_ANSWER);
        }
    }
}

impl Link for TelnetLink {
    type Frame = String;

    const TRANSPORT: Transport = Transport::Telnet;

    /// UTF-8 never holds telnet's escape byte, so the text needs no quoting.
    fn encode(reply: &Reply) -> String {
        reply.render(LineEnd::CrLf)
    }

    async fn receive(&mut self) -> Result<Received, End> {
        match self.lines.next().await {
            Some(Ok(Item::Input(input))) => {
                if input == Input::Interrupt {
                    self.answer_timing_mark();
                }
                Ok(Received::Input(input))
            }
            Some(Ok(Item::Negotiation(answer))) => {
                self.queue(&answer);
                Ok(Received::Noise)
            }
            Some(Ok(Item::Noise)) => Ok(Received::Noise),
            Some(Ok(Item::Overrun)) => Err(End::Farewell(Farewell::Protocol)),
            Some(Ok(Item::Eof)) | None => Err(End::Closed),
            Some(Err(_)) => Err(End::Broken),
        }
    }

    /// A single byte does not count, since it is usually the LF of a CRLF.
    fn has_buffered_input(&self) -> bool {
        self.lines.read_buffer().len() > 1
    }

    fn has_hung_up(&mut self) -> bool {
        has_hung_up(self.lines.get_ref())
    }

    fn send(&mut self, text: String) -> usize {
        let size = text.len();
        // An error comes again at the flush, which reports it.
        let written = if self.unsent.is_empty() {
            self.lines.get_ref().try_write(text.as_bytes()).unwrap_or(0)
        } else {
            0
        };
        self.backlog = self.backlog.saturating_add(written);
        if written < size {
            self.queue(&text.as_bytes()[written..]);
        }
        size
    }

    fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    async fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            self.lines.get_ref().writable().await?;
            match self.lines.get_ref().try_write(&self.unsent) {
                Ok(written) => {
                    self.backlog = self.backlog.saturating_add(written);
                    self.unsent.advance(written);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        self.unsent = Bytes::new();
        Ok(())
    }

    fn note_pause(&mut self) {
        self.backlog = 0;
    }

    /// Closing with input unread resets the connection, and the client loses its goodbye. So this first
    /// discards input for a moment. If the client has not closed by then, it is reset, since some netcats
    /// would wait for ever. A client with much output still unread is not reset, since it would lose that.
    async fn close(&mut self) {
        let stream = self.lines.get_mut();
        let drain = async {
            stream.shutdown().await?;
            tokio::io::copy(&mut stream.take(DRAIN_BYTES), &mut tokio::io::sink()).await
        };
        if timeout(DRAIN_TIME, drain).await.is_err() && self.backlog <= SURELY_DELIVERED {
            self.abort();
        }
    }

    fn abort(&mut self) {
        let _ = self.lines.get_ref().set_zero_linger();
    }
}

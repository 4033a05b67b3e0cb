//! A player's socket: reading items, writing with a deadline, and closing so that the goodbye is seen.

use std::io::{self, ErrorKind};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Framed;

use super::codec::{Item, LineCodec, Output, TIMING_MARK, TIMING_MARK_ANSWER};
use crate::screen::Reply;

const WRITE_DEADLINE: Duration = Duration::from_secs(10);

/// What a client that never reads can hold in the kernel.
const SEND_BUFFER: usize = 32 * 1024;

const DRAIN_TIME: Duration = Duration::from_secs(1);
const DRAIN_BYTES: u64 = 1 << 20;

/// Up to this much unread output fits in the buffers of any client.
const SURELY_DELIVERED: usize = 8 * 1024;

pub struct Wire {
    framed: Framed<TcpStream, LineCodec>,
    /// Bytes sent that the client may not have read.
    backlog: usize,
}

impl Wire {
    pub fn new(stream: TcpStream) -> Self {
        // These fail only on a socket that is dead already, which the first read reports.
        let socket = SockRef::from(&stream);
        let _ = socket.set_tcp_nodelay(true);
        let _ = socket.set_send_buffer_size(SEND_BUFFER);
        // Without it, telnet's Synch leaves a stray byte in the line.
        let _ = socket.set_out_of_band_inline(true);
        // The codec sizes the read buffer, and the write buffer exists only while it is full.
        Self { framed: Framed::with_capacity(stream, LineCodec::default(), 0), backlog: 0 }
    }

    /// Cancel safe.
    pub fn next(&mut self) -> impl Future<Output = Option<io::Result<Item>>> {
        self.framed.next()
    }

    /// Whether another item may be ready without a read. One byte may be just the LF of a CRLF.
    pub fn has_more(&self) -> bool {
        self.framed.read_buffer().len() > 1
    }

    /// Adds to the next write.
    pub fn queue(&mut self, output: impl Into<Output>) {
        // Encoding cannot fail, and every queue is followed by a flush.
        let _ = self.framed.start_send_unpin(output.into());
    }

    pub fn queued(&self) -> usize {
        self.framed.write_buffer().len()
    }

    /// After Ctrl-C, telnet hides all output until its timing mark is answered, so that goes first.
    pub fn answer_timing_mark(&mut self) {
        if self.framed.read_buffer().starts_with(&TIMING_MARK) {
            self.framed.read_buffer_mut().advance(TIMING_MARK.len());
            self.queue(Output::Telnet(TIMING_MARK_ANSWER));
        }
    }

    /// A person who pauses has read what came before.
    pub fn note_pause(&mut self) {
        self.backlog = 0;
    }

    /// Writes what the socket takes now, and returns whether that was everything.
    pub fn try_flush(&mut self) -> io::Result<bool> {
        while !self.framed.write_buffer().is_empty() {
            match self.framed.get_ref().try_write(self.framed.write_buffer()) {
                Ok(written) => {
                    self.backlog = self.backlog.saturating_add(written);
                    self.framed.write_buffer_mut().advance(written);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        *self.framed.write_buffer_mut() = BytesMut::new();
        Ok(true)
    }

    /// Fails with `TimedOut` if the client does not take it all in time. Cancel safe.
    pub async fn flush(&mut self) -> io::Result<()> {
        let write_all = async {
            while !self.try_flush()? {
                self.framed.get_ref().writable().await?;
            }
            Ok(())
        };
        timeout(WRITE_DEADLINE, write_all).await?
    }

    /// Closing with input unread resets the connection, and the client loses its goodbye. So this
    /// reads on for a moment. Then it resets after all, since some netcats wait for ever otherwise;
    /// but not on the reader of a long script, who would lose what is still on its way.
    pub async fn close(&mut self) {
        if self.flush().await.is_err() {
            return self.reset();
        }
        let stream = self.framed.get_mut();
        let drain = async {
            stream.shutdown().await?;
            tokio::io::copy(&mut stream.take(DRAIN_BYTES), &mut tokio::io::sink()).await
        };
        if timeout(DRAIN_TIME, drain).await.is_err() && self.backlog <= SURELY_DELIVERED {
            self.reset();
        }
    }

    /// For when there is no room to wait: one write, which tokio may not know to be possible yet.
    pub fn close_at_once(self) {
        let _ = SockRef::from(self.framed.get_ref()).send(self.framed.write_buffer());
    }

    /// Makes dropping the socket discard what is unsent.
    pub fn reset(&self) {
        let _ = self.framed.get_ref().set_zero_linger();
    }
}

impl From<Reply> for Output {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply)
    }
}

//! The interface between a visit and its transport, which is telnet, a WebSocket or a channel in tests.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use socket2::SockRef;
use tokio::io::Interest;
use tokio::net::TcpStream;

use crate::protocol::{Reply, Style};
use crate::session::{Farewell, Input};

/// How long a client may take to read a reply.
const WRITE_DEADLINE: Duration = Duration::from_secs(10);

/// The size of the kernel's send buffer, which bounds the memory that a client who never reads can hold.
const SEND_BUFFER: usize = 32 * 1024;

/// Gives a visit its inputs and takes its replies.
pub trait Link: Send + 'static {
    /// A reply in the form that this link sends.
    type Frame: Send + 'static;

    const TRANSPORT: Transport;

    /// The style that it sends in, if it has only one.
    const STYLE: Option<Style> = None;

    /// The address that the visitor reached the page by, if other machines could use it too.
    fn origin(&self) -> Option<&Arc<str>> {
        None
    }

    /// Turns a reply into a frame. It takes no `self`, so that a large reply can be encoded on another thread.
    fn encode(reply: &Reply) -> Self::Frame;

    /// Waits for the next input. Cancel safe.
    fn receive(&mut self) -> impl Future<Output = Result<Received, End>> + Send;

    /// Whether [`Self::receive`] may finish without ever waiting.
    fn has_buffered_input(&self) -> bool;

    /// Whether the client has closed its side, even if some of its input is still unread.
    fn has_hung_up(&mut self) -> bool;

    /// Sends what can go without waiting, keeps the rest for [`Self::flush`], and returns the size in bytes.
    fn send(&mut self, frame: Self::Frame) -> usize;

    fn has_unsent(&self) -> bool;

    /// Writes whatever [`Self::send`] could not. Cancel safe.
    fn flush(&mut self) -> impl Future<Output = io::Result<()>> + Send;

    /// The visitor has paused, as a person does, and so has read all that was sent.
    fn note_pause(&mut self) {}

    /// Closes a flushed link so that the client gets the last reply. It takes at most about a second.
    fn close(&mut self) -> impl Future<Output = ()> + Send;

    /// Makes dropping the link discard what is unsent.
    fn abort(&mut self) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Transport {
    Telnet,
    WebSocket,
}

impl Transport {
    /// As the log and the metrics give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::WebSocket => "websocket",
        }
    }
}

#[derive(Debug)]
pub enum Received {
    Input(Input),
    /// Input that is no line, such as a ping or a telnet option. It only counts toward the rate limit.
    Noise,
}

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The visitor is told why.
    Farewell(Farewell),
    /// The end of input.
    Closed,
    WriteTimeout,
    Broken,
}

impl End {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Farewell(farewell) => farewell.reason(),
            Self::Closed => "closed",
            Self::WriteTimeout => "write_timeout",
            Self::Broken => "reset",
        }
    }
}

/// Errors are ignored: they occur only on a socket that is dead already, and the first read reports that.
pub fn configure_socket(stream: &TcpStream) {
    let _ = stream.set_nodelay(true);
    let _ = SockRef::from(stream).set_send_buffer_size(SEND_BUFFER);
}

pub fn has_hung_up(stream: &TcpStream) -> bool {
    match stream.ready(Interest::READABLE).now_or_never() {
        Some(Ok(readiness)) => readiness.is_read_closed(),
        Some(Err(_)) => true,
        None => false,
    }
}

pub async fn flush_in_time(link: &mut impl Link) -> Result<(), End> {
    match tokio::time::timeout(WRITE_DEADLINE, link.flush()).await {
        Ok(Ok(())) => Ok(()),
        Ok(Err(_)) => Err(End::Broken),
        Err(_) => Err(End::WriteTimeout),
    }
}

/// Sends the last reply and closes, or aborts if the client does not read it in time.
pub async fn flush_and_close(link: &mut impl Link) {
    match flush_in_time(link).await {
        Ok(()) => link.close().await,
        Err(_) => link.abort(),
    }
}

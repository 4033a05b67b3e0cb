//! The link for browsers: a text message in is a line, and a text message out is a reply in JSON.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt, Join, Take};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use crate::protocol::{Reply, Style};
use crate::server::link::{End, Link, Received, Transport, has_hung_up};
use crate::server::telnet::MAX_LINE;
use crate::session::{Farewell, Input};

/// A peer that answers no ping for this long is taken for dead.
const PING_PERIOD: Duration = Duration::from_secs(25);

/// A message up to this size can be answered with `too_long`. A larger one ends the connection.
const MAX_MESSAGE: usize = 4096;

/// Empty fragments add nothing to a message's size, so the bytes read for one are capped too.
const MAX_BYTES_A_MESSAGE: u64 = 4 * MAX_MESSAGE as u64;

/// The socket's write buffer never shrinks, so a long reply goes in fragments of this size.
const FRAGMENT: usize = 16 * 1024;

const CLOSE_DEADLINE: Duration = Duration::from_secs(1);

/// How much input is read and thrown away after a message that ends the connection.
const MAX_DISCARDED_BYTES: u64 = 16 << 20;

pub struct WebSocketLink {
    socket: WebSocketStream<Join<Take<OwnedReadHalf>, OwnedWriteHalf>>,
    origin: Option<Arc<str>>,
    /// Frames that the socket has not been given yet.
    unsent: VecDeque<Message>,
    is_flushed: bool,
    ping_timer: Pin<Box<Sleep>>,
    awaits_pong: bool,
    close_code: CloseCode,
}

impl WebSocketLink {
    /// `early` is whatever came after the handshake and has been read already.
    pub async fn new(stream: TcpStream, early: Vec<u8>, origin: Option<Arc<str>>) -> Self {
        // The default buffers would cost over 100 KB a player.
        let config = WebSocketConfig::default()
            .read_buffer_size(256)
            .write_buffer_size(0)
            .max_write_buffer_size(4 * FRAGMENT)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let (reader, writer) = stream.into_split();
        let stream = tokio::io::join(reader.take(MAX_BYTES_A_MESSAGE), writer);
        Self {
            socket: WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await,
            origin,
            unsent: VecDeque::new(),
            is_flushed: true,
            ping_timer: Box::pin(sleep(PING_PERIOD)),
            awaits_pong: false,
            close_code: CloseCode::Normal,
        }
    }

    fn stream(&self) -> &TcpStream {
        self.socket.get_ref().writer().as_ref()
    }

    fn queue(&mut self, message: Message) {
        self.unsent.push_back(message);
        self.is_flushed = false;
    }

    /// Decides how a failed read ends the connection, and with which of RFC 6455's close codes.
    fn fail(&mut self, error: Error) -> End {
        let (code, end) = match error {
            Error::Capacity(_) => (CloseCode::Size, End::Farewell(Farewell::Protocol)),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => return End::Broken,
            Error::Protocol(_) => (CloseCode::Protocol, End::Closed),
            Error::Utf8(_) => (CloseCode::Invalid, End::Closed),
            _ => return End::Broken,
        };
        self.close_code = code;
        end
    }
}

impl Link for WebSocketLink {
    type Frame = String;

    const TRANSPORT: Transport = Transport::WebSocket;
    const STYLE: Option<Style> = Some(Style::Json);

    fn encode(reply: &Reply) -> String {
        reply.to_json()
    }

    fn origin(&self) -> Option<&Arc<str>> {
        self.origin.as_ref()
    }

    async fn receive(&mut self) -> Result<Received, End> {
        let message = tokio::select! {
            biased;
            message = self.socket.next() => message,
            () = &mut self.ping_timer => {
                if self.awaits_pong {
                    return Err(End::Broken);
                }
                self.awaits_pong = true;
                self.ping_timer.as_mut().reset(Instant::now() + PING_PERIOD);
                self.queue(Message::Ping(Bytes::new()));
                return Ok(Received::Noise);
            }
        };
        let message = message.transpose().map_err(|error| self.fail(error))?;
        self.awaits_pong = false;
        self.socket.get_mut().reader_mut().set_limit(MAX_BYTES_A_MESSAGE);
        match message {
            Some(Message::Text(line)) if line.len() > MAX_LINE => Ok(Received::Input(Input::TooLong)),
            Some(Message::Text(line)) => Ok(Received::Input(Input::Line(line.as_str().to_owned()))),
            Some(Message::Binary(_)) => Ok(Received::Input(Input::BadEncoding)),
            Some(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Ok(Received::Noise),
            Some(Message::Close(_)) | None => Err(End::Closed),
        }
    }

    /// The socket does not say, and a needless yield costs little.
    fn has_buffered_input(&self) -> bool {
        true
    }

    fn has_hung_up(&mut self) -> bool {
        has_hung_up(self.stream())
    }

    fn send(&mut self, json: String) -> usize {
        let (size, mut rest, mut kind) = (json.len(), Bytes::from(json), Data::Text);
        while !rest.is_empty() {
            let fragment = rest.split_to(rest.len().min(FRAGMENT));
            self.queue(Message::Frame(Frame::message(fragment, OpCode::Data(kind), rest.is_empty())));
            kind = Data::Continue;
        }
        size
    }

    fn has_unsent(&self) -> bool {
        !self.is_flushed
    }

    /// A frame leaves the queue only in the step that gives it to the socket, so none is lost to a cancel.
    async fn flush(&mut self) -> io::Result<()> {
        loop {
            self.socket.flush().await.map_err(io::Error::other)?;
            let Some(message) = self.unsent.pop_front() else { break };
            self.socket.start_send_unpin(message).map_err(io::Error::other)?;
        }
        (self.unsent, self.is_flushed) = (VecDeque::new(), true);
        Ok(())
    }

    /// Reads on for a moment, since closing with input unread would reset the connection and lose the goodbye.
    async fn close(&mut self) {
        let handshake = async {
            let _ = self.socket.close(Some(CloseFrame { code: self.close_code, reason: "".into() })).await;
            if self.close_code == CloseCode::Normal {
                while let Some(Ok(_)) = self.socket.next().await {}
            } else {
                // After an error the input can no longer be parsed as frames, so it is read as bytes.
                let stream = self.socket.get_mut();
                let _ = stream.shutdown().await;
                stream.reader_mut().set_limit(MAX_DISCARDED_BYTES);
                let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
            }
        };
        let _ = timeout(CLOSE_DEADLINE, handshake).await;
    }

    fn abort(&mut self) {
        let _ = self.stream().set_zero_linger();
    }
}

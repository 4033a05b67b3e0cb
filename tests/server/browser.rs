//! Clients for the page's address: plain HTTP, and a WebSocket.

use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

pub struct Response {
    pub status: u16,
    /// In lower case.
    pub head: String,
    /// `bytes` as text.
    pub body: String,
    pub bytes: Vec<u8>,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}", self.body))
    }
}

/// `line` is a method and a path, and each of `headers` ends with CRLF. HTTP/1.0 has no chunks to undo.
pub async fn request(address: SocketAddr, line: &str, headers: &str, body: &[u8]) -> Response {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let head =
        format!("{line} HTTP/1.0\r\nHost: {address}\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).await.unwrap();
    let end_of_head = response.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
    let head = String::from_utf8_lossy(&response[..end_of_head]).to_lowercase();
    let bytes = response.split_off(end_of_head + 4);
    Response {
        status: head[9..12].parse().unwrap(),
        head,
        body: String::from_utf8_lossy(&bytes).into_owned(),
        bytes,
    }
}

pub struct Socket(pub WebSocketStream<TcpStream>);

impl Socket {
    /// Sends `preface` before the handshake. A refusal gives its status.
    pub async fn open(
        address: SocketAddr,
        path: &str,
        preface: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        let mut stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        stream.write_all(preface.as_bytes()).await.unwrap();
        let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match client_async(request, stream).await {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(_) => Err(0),
        }
    }

    /// Connects, and reads the greeting.
    pub async fn player(address: SocketAddr) -> Self {
        let mut socket = Self::open(address, "/ws", "", &[]).await.unwrap();
        assert_eq!(socket.next().await["blocks"][0]["code"], "welcome");
        socket
    }

    /// The next object, or null at the end.
    pub async fn next(&mut self) -> Value {
        loop {
            match self.0.next().await {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Value::Null,
            }
        }
    }

    /// Passes over any push before the reply.
    pub async fn say(&mut self, line: &str) -> Value {
        self.0.send(Message::text(line)).await.unwrap();
        loop {
            let object = self.next().await;
            if object["push"] != true || object["prompt"].is_null() {
                return object;
            }
        }
    }
}

/// The first block with this code or type.
pub fn block<'a>(object: &'a Value, name: &str) -> &'a Value {
    let blocks = object["blocks"].as_array().unwrap();
    blocks
        .iter()
        .find(|block| block["code"] == name || block["type"] == name)
        .unwrap_or_else(|| panic!("no {name} in {object}"))
}

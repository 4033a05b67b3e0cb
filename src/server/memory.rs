//! A link with no socket, so that tests can put whole rooms through the real visit.

use std::io;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::link::{End, Link, Received, Transport};
use super::shared::Shared;
use super::visit::Visit;
use crate::protocol::Reply;
use crate::session::Input;

struct MemoryLink {
    lines: UnboundedReceiver<String>,
    replies: UnboundedSender<Reply>,
}

/// The visitor's end. Dropping it hangs up.
pub struct MemoryClient {
    lines: UnboundedSender<String>,
    replies: UnboundedReceiver<Reply>,
}

impl Link for MemoryLink {
    type Frame = Reply;

    const TRANSPORT: Transport = Transport::Telnet;

    fn encode(reply: &Reply) -> Reply {
        reply.clone()
    }

    async fn receive(&mut self) -> Result<Received, End> {
        self.lines.recv().await.map(|line| Received::Input(Input::Line(line))).ok_or(End::Closed)
    }

    fn has_buffered_input(&self) -> bool {
        !self.lines.is_empty()
    }

    fn has_hung_up(&mut self) -> bool {
        self.lines.is_closed()
    }

    fn send(&mut self, reply: Reply) -> usize {
        let _ = self.replies.send(reply);
        0
    }

    fn has_unsent(&self) -> bool {
        false
    }

    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    async fn close(&mut self) {}
}

impl MemoryClient {
    /// Starts a visit from the address that ends in `host`.
    pub fn connect(shared: &Arc<Shared>, host: u8) -> Self {
        let ((lines, incoming), (outgoing, replies)) = (unbounded_channel(), unbounded_channel());
        let admitted =
            shared.admission.admit(shared.admission.count().unwrap(), [192, 0, 2, host].into()).unwrap();
        let link = MemoryLink { lines: incoming, replies: outgoing };
        let mut visit = Visit::new(shared.next_id(), link, admitted, Arc::clone(shared));
        tokio::spawn(async move { visit.run(false).await });
        Self { lines, replies }
    }

    pub fn send(&self, line: &str) {
        let _ = self.lines.send(line.to_owned());
    }

    /// Waits for a reply or a push.
    pub async fn next_reply(&mut self) -> Reply {
        self.replies.recv().await.expect("the visit has ended")
    }

    /// The replies that have come since the last call.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        std::iter::from_fn(|| self.replies.try_recv().ok()).collect()
    }
}

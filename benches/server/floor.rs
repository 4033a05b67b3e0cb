//! The least that a line server can do: one read and one write a turn, with no state.

use std::io::{self, ErrorKind, Read, Write};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

/// With this variable set, the benchmark's executable is the floor.
pub const REPLY_BYTES: &str = "WORDHALL_BENCH_FLOOR_BYTES";

const LISTENER: Token = Token(0);

pub fn serve(reply_bytes: usize) -> io::Result<()> {
    let reply = format!("{:.>reply_bytes$}", "\nfloor> ");
    let mut listener = TcpListener::bind(([127, 0, 0, 1], 0).into())?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    eprintln!("listening address={}", listener.local_addr()?);
    let mut streams: Vec<Option<TcpStream>> = Vec::new();
    let mut buffer = [0; 4096];
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    stream.set_nodelay(true)?;
                    stream.write_all(reply.as_bytes())?;
                    poll.registry().register(&mut stream, Token(streams.len() + 1), Interest::READABLE)?;
                    streams.push(Some(stream));
                }
                continue;
            }
            // Its clients send one line and wait, so one read always takes everything.
            let slot = &mut streams[event.token().0 - 1];
            let Some(stream) = slot else { continue };
            match stream.read(&mut buffer) {
                Ok(1..) if stream.write_all(reply.as_bytes()).is_ok() => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => *slot = None,
            }
        }
    }
}

//! `wordhall play`: the dialogue on stdin and stdout.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;
use std::time::SystemTime;

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::arguments::GameArguments;
use super::{Failure, complain, unless_closed, wants_color};
use crate::protocol::Style;
use crate::server::telnet::{Item, LineCodec};
use crate::session::Dialogue;

pub fn run(arguments: &GameArguments) -> Result<ExitCode, Failure> {
    let library = arguments.library(|warning| complain(warning))?;
    let usual_style = if wants_color(&io::stdout()) { Style::Color } else { Style::Plain };
    let seed = arguments.seed.unwrap_or_else(rand::random);
    let mut dialogue = Dialogue::new(library.into(), seed, arguments.style.unwrap_or(usual_style));
    unless_closed(converse(&mut dialogue))?;
    Ok(ExitCode::SUCCESS)
}

/// Input goes through the server's codec, so that it is bounded and edited in the same way.
fn converse(dialogue: &mut Dialogue) -> io::Result<()> {
    let (mut stdin, mut codec, mut buffer) = (io::stdin().lock(), LineCodec::default(), BytesMut::new());
    show(&dialogue.greeting())?;
    while !dialogue.is_over() {
        let item = match codec.decode(&mut buffer)? {
            None if read_more(&mut stdin, &mut buffer)? => continue,
            None => codec.decode_eof(&mut buffer)?,
            item => item,
        };
        match item {
            Some(Item::Input(input)) => show(&dialogue.hear(input, SystemTime::now()))?,
            Some(Item::Negotiation(_) | Item::Noise | Item::Overrun) => {}
            // Leaves the shell's prompt a line of its own.
            Some(Item::Eof) | None => return show(if io::stdout().is_terminal() { "\n" } else { "" }),
        }
    }
    Ok(())
}

/// Returns false at the end of input.
fn read_more(input: &mut impl BufRead, buffer: &mut BytesMut) -> io::Result<bool> {
    let bytes = input.fill_buf()?;
    let count = bytes.len();
    buffer.extend_from_slice(bytes);
    input.consume(count);
    Ok(count > 0)
}

fn show(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

//! Takes telnet's commands (RFC 854) out of the byte stream, and refuses every option.

use super::editor::{ERASE_CHARACTER, ERASE_LINE, INTERRUPT};

const EOF: u8 = 236;
const SE: u8 = 240;
const BRK: u8 = 243;
const IP: u8 = 244;
const AYT: u8 = 246;
const EC: u8 = 247;
const EL: u8 = 248;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;

pub const TIMING_MARK: [u8; 3] = [IAC, DO, 6];
pub const TIMING_MARK_ANSWER: [u8; 3] = [IAC, WONT, 6];

const MAX_SUBNEGOTIATION: u16 = 4096;

#[derive(Clone, Copy, Debug)]
pub enum Signal {
    /// Editing commands arrive here as the control characters that mean the same.
    Data(u8),
    Answer([u8; 3]),
    AreYouThere,
    Eof,
    Ignored,
    Overrun,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        follows_iac: bool,
    },
}

impl Telnet {
    #[inline]
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) => return Some(Signal::Data(byte)),
            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, None),
            (Self::Command, SB) => (Self::Subnegotiation { length: 0, follows_iac: false }, None),
            (Self::Command, _) => (Self::Data, Some(command(byte))),
            (Self::Option { verb: DO }, _) => (Self::Data, Some(Signal::Answer([IAC, WONT, byte]))),
            (Self::Option { verb: WILL }, _) => (Self::Data, Some(Signal::Answer([IAC, DONT, byte]))),
            // Answering a refusal can start a loop.
            (Self::Option { .. }, _) | (Self::Subnegotiation { follows_iac: true, .. }, SE) => {
                (Self::Data, Some(Signal::Ignored))
            }
            (Self::Subnegotiation { length, .. }, _) if length > MAX_SUBNEGOTIATION => {
                (Self::Data, Some(Signal::Overrun))
            }
            (Self::Subnegotiation { length, follows_iac }, _) => {
                (Self::Subnegotiation { length: length + 1, follows_iac: byte == IAC && !follows_iac }, None)
            }
        };
        *self = next;
        signal
    }
}

fn command(byte: u8) -> Signal {
    match byte {
        IAC => Signal::Data(IAC),
        IP | BRK => Signal::Data(INTERRUPT),
        EC => Signal::Data(ERASE_CHARACTER),
        EL => Signal::Data(ERASE_LINE),
        AYT => Signal::AreYouThere,
        EOF => Signal::Eof,
        _ => Signal::Ignored,
    }
}

//! The link by which a browser joins a room, and its QR code.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::protocol::Message;

#[derive(Debug)]
pub struct JoinLink(String);

impl JoinLink {
    pub fn new(page: &str, code: &str) -> Self {
        Self(format!("{page}/j/{code}"))
    }

    pub fn message(&self) -> Message {
        Message::JoinLink { link: Some(self.0.clone()), qr: None }
    }

    /// Takes up to a millisecond or two.
    pub fn message_with_qr(&self) -> Message {
        let rows = |qr: QrCode| -> Vec<String> {
            let row = |y: i32| (0..qr.size()).map(|x| if qr.get_module(x, y) { '1' } else { '0' }).collect();
            (0..qr.size()).map(row).collect()
        };
        let qr = QrCode::encode_text(&self.0, QrCodeEcc::Medium).ok().map(rows);
        Message::JoinLink { link: Some(self.0.clone()), qr: Some(qr) }
    }

    /// For a server with no page that others can reach.
    pub fn no_link_message() -> Message {
        Message::JoinLink { link: None, qr: Some(None) }
    }
}

/// The room's code, if `text` is a join link. The page turns a link's `/j/` into `/#join/`, so both are copied.
pub fn code_in(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once("/j/").or_else(|| text.rsplit_once("/#join/"))?;
    rest.split(|character: char| !character.is_ascii_alphanumeric()).next().filter(|code| !code.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_is_found_in_a_link_however_it_was_copied() {
        for link in [
            &JoinLink::new("https://words.example.org/j/hall", "CDFH23").0,
            "192.0.2.7:4080/j/CDFH23/",
            "<http://localhost:4080/j/CDFH23?from=chat>",
            "http://localhost:4080/#join/CDFH23",
        ] {
            assert_eq!(code_in(link), Some("CDFH23"), "{link}");
        }
        assert_eq!(["CDFH23", "http://localhost:4080/j/", "http://localhost:4080"].map(code_in), [None; 3]);
    }
}

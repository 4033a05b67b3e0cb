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

    pub fn none() -> Message {
        Message::JoinLink { link: None, qr: Some(None) }
    }
}

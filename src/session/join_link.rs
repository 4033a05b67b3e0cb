//! The link by which a browser joins a room, and its QR code.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::protocol::{Code, Notice};

#[derive(Debug)]
pub struct JoinLink(String);

impl JoinLink {
    pub fn new(page: &str, code: &str) -> Self {
        Self(format!("{page}/j/{code}"))
    }

    pub fn notice(&self) -> Notice {
        Notice::new(Code::JoinLink, format!("To join in a browser: {}", self.0))
            .field("link", self.0.as_str())
    }

    /// Takes up to a millisecond or two.
    pub fn notice_with_qr(&self) -> Notice {
        let rows = |qr: QrCode| -> Vec<String> {
            let row = |y: i32| (0..qr.size()).map(|x| if qr.get_module(x, y) { '1' } else { '0' }).collect();
            (0..qr.size()).map(row).collect()
        };
        self.notice().field("qr", QrCode::encode_text(&self.0, QrCodeEcc::Medium).ok().map(rows))
    }

    pub fn none() -> Notice {
        let text = "There is no page that other machines can reach.\n\
                    For one, start the server with --web 0.0.0.0:4080.";
        Notice::new(Code::JoinLink, text).field("link", None::<&str>).field("qr", None::<&str>)
    }
}

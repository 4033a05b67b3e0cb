//! Reads a file's text, and refuses early whatever is not a list.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::encoding::{self, Text};
use super::error::Cause;

pub const MAX_MIB: u64 = 64;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// Enough of a file to tell what kind it is.
const HEAD_BYTES: u64 = 4096;

pub fn read(path: &Path) -> Result<Text, Cause> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        Err(Cause::Folder)
    } else if metadata.len() > MAX_BYTES {
        Err(Cause::TooLarge)
    } else {
        read_from(file)
    }
}

/// Stops one byte past the limit, since a pipe or a device has no size and may never end.
pub fn read_from(source: impl Read) -> Result<Text, Cause> {
    let mut source = source.take(MAX_BYTES + 1);
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    if let Some(format) = other_format(&bytes) {
        return Err(Cause::OtherFormat(format));
    }
    source.read_to_end(&mut bytes)?;
    if source.limit() == 0 {
        return Err(Cause::TooLarge);
    }
    let text = encoding::decode(&bytes);
    if text.content.trim().is_empty() { Err(Cause::Empty) } else { Ok(text) }
}

fn other_format(head: &[u8]) -> Option<&'static str> {
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some("a spreadsheet, a document or an archive");
    }
    let text = encoding::decode(head).content;
    let start: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let starts_with = |signatures: &[&str]| signatures.iter().any(|signature| start.starts_with(signature));
    if starts_with(&["%pdf-"]) {
        Some("a PDF")
    } else if starts_with(&["{\\rtf"]) {
        Some("a rich text (RTF) document")
    } else if starts_with(&["<!doctype", "<html", "<?xml"]) {
        Some("a web page or XML")
    } else if starts_with(&["{\"", "[\"", "[{"]) {
        Some("JSON")
    } else {
        is_binary(&text).then_some("a binary file")
    }
}

/// About a tenth of compressed data is control codes. A few stray ones only cost their rows.
fn is_binary(text: &str) -> bool {
    let is_foreign = |byte: &u8| byte.is_ascii_control() && !matches!(byte, b'\x07'..=b'\r' | b'\x1b');
    let foreign = text.bytes().filter(is_foreign).count();
    foreign > 2 && foreign * 25 > text.chars().count()
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn refusal(source: impl Read) -> String {
        read_from(source).err().expect("the source is refused").to_string()
    }

    #[test]
    fn other_formats_are_named() {
        for (bytes, name) in [
            (&b"PK\x03\x04\x14"[..], "spreadsheet"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1", "spreadsheet"),
            (b"%PDF-1.7\n", "PDF"),
            (b"{\\rtf1\\ansi heron}", "RTF"),
            (b"\xef\xbb\xbf\n<!DOCTYPE html>", "web page"),
            (b"[\n  \"heron\"\n]", "JSON"),
            (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
            (b"\xef\xbb\xbf \r\n", "empty"),
            (b"", "empty"),
        ] {
            assert!(refusal(bytes).contains(name), "{name}");
        }
    }

    #[test]
    fn an_endless_source_is_refused() {
        assert!(refusal(io::repeat(0)).contains("binary"));
        assert!(refusal(io::repeat(b'a')).contains("64 MiB"));
    }
}

//! Reads a file, and refuses early whatever is not a list.

#![allow(clippy::disallowed_types, reason = "reading files is this module's job")]

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::encoding::{self, Text};
use super::error::Cause;
use super::options::MAX_BYTES;

/// Enough of a file to tell what kind it is.
const HEAD_BYTES: usize = 4096;

/// The text of a plain file.
pub fn read(path: &Path) -> Result<Text, Cause> {
    text_of(&read_bytes(path, MAX_BYTES)?)
}

pub fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Cause> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        Err(Cause::Folder)
    } else if metadata.len() > max_bytes as u64 {
        Err(Cause::TooLarge(max_bytes))
    } else {
        read_bounded(file, max_bytes)
    }
}

/// Stops one byte past the limit, since a pipe or a device has no size and may never end.
fn read_bounded(source: impl Read, max_bytes: usize) -> Result<Vec<u8>, Cause> {
    let mut source = source.take((max_bytes as u64).saturating_add(1));
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut bytes)?;
    // An archive may be a workbook, so it is read to the end.
    if !is_archive(&bytes)
        && let Some(format) = other_format(&bytes)
    {
        return Err(Cause::OtherFormat(format));
    }
    source.read_to_end(&mut bytes)?;
    if source.limit() == 0 { Err(Cause::TooLarge(max_bytes)) } else { Ok(bytes) }
}

/// Decodes `bytes`, unless they are empty or not plain text.
pub fn text_of(bytes: &[u8]) -> Result<Text, Cause> {
    if let Some(format) = other_format(&bytes[..bytes.len().min(HEAD_BYTES)]) {
        return Err(Cause::OtherFormat(format));
    }
    let text = encoding::decode(bytes);
    if text.content.trim().is_empty() { Err(Cause::Empty) } else { Ok(text) }
}

/// Workbooks are zip archives.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn other_format(head: &[u8]) -> Option<&'static str> {
    if is_archive(head) {
        return Some("a spreadsheet, a document or an archive");
    }
    if head.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some("an old or locked spreadsheet or document");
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
        read_bounded(source, MAX_BYTES)
            .and_then(|bytes| text_of(&bytes))
            .err()
            .expect("the source is refused")
            .to_string()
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

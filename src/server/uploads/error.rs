//! How an upload can fail before its file has been judged as a list.

use std::io;

/// Why an upload has no reading.
#[derive(Debug)]
pub enum UploadError {
    /// Other uploads held the memory or the readers for too long.
    Busy,
    /// The reading was stopped at a limit on memory, time or output.
    TooComplex,
    /// The reading panicked.
    Unreadable,
    /// The fault is not the file's, as when the reader program is missing.
    ReaderFailed(io::Error),
}

impl From<io::Error> for UploadError {
    fn from(error: io::Error) -> Self {
        Self::ReaderFailed(error)
    }
}

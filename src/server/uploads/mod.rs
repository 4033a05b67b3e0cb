//! Reads the word lists that teachers upload, within fixed limits on memory and time.
//!
//! A few kilobytes of spreadsheet can ask a parser for gigabytes, in more ways than checks can foresee.
//! So each file is read by a child process that has limits of its own, and uploads have their own queue.
//!
//! `queue` gives an upload its turn, `child` starts the process, `reader` is that process's main function,
//! and `reading` turns the file into a reply.

mod child;
mod error;
mod queue;
mod reader;
mod reading;

pub use error::UploadError;
pub use queue::Uploads;
pub use reader::{READER_SUBCOMMAND, run_reader};
pub use reading::{Choices, List, MAX_FILE_BYTES, MAX_LIST_BYTES, Reading, max_bytes_of};

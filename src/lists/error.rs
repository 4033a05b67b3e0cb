//! Why a whole file is refused.

use std::io;
use std::path::{Path, PathBuf};

use super::Warning;
use super::file::MAX_MIB;

/// A refusal in one line: the file, the cause and the remedy. It never quotes the list.
#[derive(Debug, thiserror::Error)]
// `Debug` escapes any control character in the path.
#[error("{path:?} {cause}")]
pub struct ListError {
    path: PathBuf,
    cause: Cause,
}

impl ListError {
    pub(super) fn new(path: &Path, cause: Cause) -> Self {
        Self { path: path.to_owned(), cause }
    }

    /// Why each row was skipped, if the file was refused for having no usable one.
    pub(crate) fn warnings(&self) -> &[Warning] {
        match &self.cause {
            Cause::NoEntries(warnings) => warnings,
            _ => &[],
        }
    }
}

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("cannot be read: {0}; check its name, its folder and its permissions")]
    Unreadable(#[from] io::Error),
    #[error("is a folder; name the file inside it")]
    Folder,
    #[error("is too large, over {MAX_MIB} MiB; shorten it, or check that it is the right file")]
    TooLarge,
    #[error("is empty; put one word on each line and save it again")]
    Empty,
    #[error("is {0}, not a plain list; save the words as CSV or as plain text (UTF-8)")]
    OtherFormat(&'static str),
    #[error(
        "can be read in two ways at line {0}; add a header such as \"word,hint,topic\" \
         to name the columns, or put one word on each line"
    )]
    Ambiguous(usize),
    #[error("has a header at line {0} that needs exactly one column named \"word\" or \"term\"; rename it")]
    NoSingleWordColumn(usize),
    #[error(
        "has no usable entry; put one word on each line, and run \"wordhall check\" on it \
         to see why a line is skipped"
    )]
    NoEntries(Vec<Warning>),
    #[error("has no word made only of Latin letters; a dictionary needs one such word on each line")]
    NoDictionaryWords,
}

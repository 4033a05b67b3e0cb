//! The SQLite file, as the operating system sees it.
//!
//! Only SQLite may open a file that is in use: closing any descriptor of a file drops every POSIX lock that
//! the process holds on it.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const NAME: &str = "wordhall.db";

/// `None` for a user with no home.
pub fn default_path() -> Option<PathBuf> {
    let data_folder = etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir());
    default_path_from(std::env::var_os("STATE_DIRECTORY"), data_folder)
}

fn default_path_from(state_folders: Option<OsString>, data_folder: Option<PathBuf>) -> Option<PathBuf> {
    // systemd gives a list, if the unit names several.
    let state_folder = std::env::split_paths(&state_folders.unwrap_or_default()).next();
    match state_folder {
        Some(folder) if !folder.as_os_str().is_empty() => Some(folder.join(NAME)),
        _ => Some(data_folder?.join("wordhall").join(NAME)),
    }
}

/// Makes an empty file that only its owner can read, unless there is one. SQLite gives the same permissions
/// to the files that it adds.
pub fn create(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// Makes a folder, and any above it, that only their owner can read.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A file that belongs with the database, such as its `-wal`.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Tells a file from another that has taken its name.
pub type Identity = (u64, u64);

#[cfg(unix)]
pub fn identity(path: &Path) -> io::Result<Identity> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Elsewhere, a file that is open cannot be removed or replaced.
#[cfg(not(unix))]
pub fn identity(path: &Path) -> io::Result<Identity> {
    fs::metadata(path).map(|_| (0, 0))
}

/// The URL by which sqlx opens `path`. `mode` is `ro` or `rw`.
pub fn url(path: &Path, mode: &str) -> String {
    let mut url = "sqlite:".to_owned();
    for byte in path.as_os_str().as_encoded_bytes() {
        // Writing to a string cannot fail.
        let _ = write!(url, "%{byte:02X}");
    }
    format!("{url}?mode={mode}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn the_default_is_in_the_state_folder_or_else_the_data_folder() {
        let path = |state: Option<&str>, data: Option<&str>| {
            default_path_from(state.map(OsString::from), data.map(PathBuf::from))
        };
        assert_eq!(path(Some("/state:/other"), Some("/data")), Some("/state/wordhall.db".into()));
        assert_eq!(path(Some(""), Some("/data")), Some("/data/wordhall/wordhall.db".into()));
        assert_eq!(path(None, Some("/data")), Some("/data/wordhall/wordhall.db".into()));
        assert_eq!(path(None, None), None);
    }
}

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
    let folders = etcetera::choose_base_strategy().ok();
    let in_home = folders.map(|folders| {
        // On Windows, the data folder is %APPDATA% and the cache folder is %LOCALAPPDATA%.
        let local = if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() };
        path_in_home(&folders.data_dir(), &local)
    });
    path_in_state_folder(std::env::var_os("STATE_DIRECTORY")).or(in_home)
}

fn path_in_state_folder(state_folders: Option<OsString>) -> Option<PathBuf> {
    // systemd gives a list, if the unit names several.
    let folder = std::env::split_paths(&state_folders?).next()?;
    (!folder.as_os_str().is_empty()).then(|| folder.join(NAME))
}

/// A roaming folder may be on a network share, where WAL does not work. So a new database is local, though one
/// that is in the roaming folder already stays in use.
fn path_in_home(roaming: &Path, local: &Path) -> PathBuf {
    let [roaming, local] = [roaming, local].map(|folder| folder.join("wordhall").join(NAME));
    if roaming.exists() { roaming } else { local }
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
    fn the_first_state_folder_is_used_if_there_is_one() {
        assert_eq!(path_in_state_folder(Some("/state:/other".into())), Some("/state/wordhall.db".into()));
        assert_eq!([Some("".into()), None].map(path_in_state_folder), [None, None]);
    }

    #[test]
    fn a_new_database_is_local_and_one_that_roams_stays_in_use() {
        let home = tempfile::tempdir().unwrap();
        let [roaming, local] = ["Roaming", "Local"].map(|folder| home.path().join(folder));
        assert_eq!(path_in_home(&roaming, &local), local.join("wordhall/wordhall.db"));
        create_folder(&roaming.join("wordhall")).unwrap();
        create(&roaming.join("wordhall/wordhall.db")).unwrap();
        assert_eq!(path_in_home(&roaming, &local), roaming.join("wordhall/wordhall.db"));
    }
}

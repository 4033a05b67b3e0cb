//! Gives a running server its word list anew when the files change.
//!
//! The files are polled, which works alike on every system and network drive, and through an editor's
//! renames. That happens on a thread of its own, since reading and preparing a long list takes seconds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use tracing::{info, warn};

use super::word_list::ListArguments;
use crate::library::{Library, read_list};
use crate::lists::Options;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// How long the files must stay as they are, so that one half written is not read.
const STILL_TIME: Duration = Duration::from_secs(2);

pub struct Watcher {
    paths: Vec<PathBuf>,
    options: Options,
    /// The files as they were last seen.
    stamps: Vec<Option<Stamp>>,
    /// When the latest change was noticed. `None` once the files have been read since.
    changed_at: Option<Instant>,
}

/// Watching goes on until this is dropped.
pub struct Watching {
    _stop: Sender<()>,
}

/// The metadata that shows whether a file has changed.
#[derive(PartialEq, Eq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// The inode and its ctime. They reveal a replacement that kept the old date, and a change of permissions.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Watcher {
    /// Notes the files as they are now. Call it before they are first read, so that no change is missed.
    /// `None` if there is nothing to watch: the list is built in, or a pipe gives it, and only once.
    pub fn new(arguments: &ListArguments) -> Option<Self> {
        Self::of_files(arguments.words.clone(), arguments.options())
    }

    pub fn start(mut self, library: Arc<Library>) -> io::Result<Watching> {
        let (stop, stopped) = mpsc::channel();
        thread::Builder::new().name("word-list".to_owned()).spawn(move || {
            while stopped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                self.poll(Instant::now(), &library);
            }
        })?;
        Ok(Watching { _stop: stop })
    }

    fn of_files(paths: Vec<PathBuf>, options: Options) -> Option<Self> {
        let stamps = stamps(&paths);
        let can_watch = !paths.is_empty() && stamps.iter().all(Option::is_some);
        can_watch.then_some(Self { paths, options, stamps, changed_at: None })
    }

    fn poll(&mut self, now: Instant, library: &Library) {
        let stamps = stamps(&self.paths);
        if stamps != self.stamps {
            self.stamps = stamps;
            self.changed_at = Some(now);
        } else if self.changed_at.is_some_and(|changed_at| now.duration_since(changed_at) >= STILL_TIME) {
            self.changed_at = None;
            self.reload(library);
        }
    }

    fn reload(&self, library: &Library) {
        let list = read_list(&self.paths, &self.options, |problem| warn!(problem, "word list"));
        // If a file changed while it was read, the next poll sees that and starts the wait again.
        if stamps(&self.paths) != self.stamps {
            return;
        }
        match list {
            Ok(secrets) => {
                library.replace_secrets(secrets);
                info!(words = library.secrets().len(), "word list reloaded");
            }
            Err(error) => warn!(problem = error.to_string().as_str(), "word list not reloaded"),
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Option<Stamp>> {
    paths.iter().map(|path| Stamp::of(path)).collect()
}

impl Stamp {
    /// `None` unless `path` is an ordinary file.
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: {
                use std::os::unix::fs::MetadataExt;
                (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A watched file that starts with `otter`, and a clock that moves only when it is told to.
    struct Watched {
        watcher: Watcher,
        library: Library,
        start: Instant,
        path: PathBuf,
        _folder: TempDir,
    }

    impl Watched {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("words.txt");
            fs::write(&path, "otter").unwrap();
            let watcher = Watcher::of_files(vec![path.clone()], Options::default()).unwrap();
            let library = Library::embedded().with_words(&path, |_| {}).unwrap();
            Self { watcher, library, start: Instant::now(), path, _folder: folder }
        }

        /// Polls at that time, and gives the first word of the list that is then in use.
        fn word_at(&mut self, milliseconds: u64) -> String {
            self.watcher.poll(self.start + Duration::from_millis(milliseconds), &self.library);
            self.library.secrets().get(0).word().to_owned()
        }
    }

    #[test]
    fn a_change_is_used_once_the_file_has_been_still_for_two_seconds() {
        let mut watched = Watched::new();
        fs::write(&watched.path, "her").unwrap();
        assert_eq!([0, 1_500].map(|time| watched.word_at(time)), ["otter", "otter"]);
        fs::write(&watched.path, "heron\n").unwrap();
        assert_eq!([1_750, 3_749, 3_750].map(|time| watched.word_at(time)), ["otter", "otter", "heron"]);
    }

    #[test]
    fn a_file_is_read_once_for_each_change() {
        let mut watched = Watched::new();
        fs::write(&watched.path, "elk").unwrap();
        assert_eq!([0, 2_000].map(|time| watched.word_at(time)), ["otter", "elk"]);
        let in_use = watched.library.secrets();
        watched.word_at(60_000);
        assert!(Arc::ptr_eq(&in_use, &watched.library.secrets()));
    }

    #[test]
    fn an_unusable_or_missing_file_leaves_the_list_until_it_is_mended() {
        let mut watched = Watched::new();
        fs::write(&watched.path, "1066").unwrap();
        assert_eq!([0, 2_000].map(|time| watched.word_at(time)), ["otter", "otter"]);
        fs::remove_file(&watched.path).unwrap();
        assert_eq!([3_000, 5_000].map(|time| watched.word_at(time)), ["otter", "otter"]);
        fs::write(&watched.path, "elk").unwrap();
        assert_eq!([6_000, 8_000].map(|time| watched.word_at(time)), ["otter", "elk"]);
    }

    #[test]
    fn only_ordinary_files_are_watched() {
        assert!(Watcher::of_files(Vec::new(), Options::default()).is_none());
        assert!(Watcher::of_files(vec![std::env::temp_dir()], Options::default()).is_none());
    }
}

//! Everything that players share and only read.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::finder::{Finder, QueryError, difficulty};
use crate::lists::{self, ListError};
use crate::words::{Secret, Secrets, Selection};

/// The secrets and the dictionary. Each part is built when it is first needed.
///
/// ```
/// let library = wordhall::Library::embedded();
/// assert_eq!(library.find("_app_ not et")?[0], "happy");
/// # Ok::<(), wordhall::QueryError>(())
/// ```
#[derive(Debug)]
pub struct Library {
    secrets: OnceLock<Arc<Secrets>>,
    finder: Finder,
}

impl Library {
    /// The built-in secrets and dictionary.
    pub fn embedded() -> Self {
        Self { secrets: OnceLock::new(), finder: Finder::embedded() }
    }

    /// Takes the secrets from a word list, and calls `warn` with a line for each row passed over.
    pub fn with_words(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        let list = lists::read_words(path)?;
        for warning in &list.warnings {
            warn(&warning.to_string());
        }
        Ok(self.with_secrets(list.secrets))
    }

    /// Takes the dictionary from a file, and calls `warn` with a line if entries were skipped.
    pub fn with_dictionary(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        let list = lists::read_dictionary(path)?;
        if list.skipped > 0 {
            warn(&format!("skipped {} dictionary entries that are not just Latin letters", list.skipped));
        }
        Ok(self.with_dictionary_words(list.words))
    }

    /// Every word that meets a `find` query, commonest first. A phrase gives each word's in turn.
    pub fn find(&self, query: &str) -> Result<Vec<&str>, QueryError> {
        self.finder.find(query)
    }

    /// The letter, in lower case, that `best` advises for a query, if any.
    /// This may search for a large part of a second.
    pub fn best(&self, query: &str) -> Result<Option<char>, QueryError> {
        self.finder.best(query)
    }

    pub(crate) fn with_secrets(self, secrets: Vec<Secret>) -> Self {
        Self { secrets: Arc::new(Secrets::new(secrets)).into(), ..self }
    }

    pub(crate) fn with_dictionary_words(self, words: Vec<String>) -> Self {
        Self { finder: Finder::from_words(words), ..self }
    }

    /// Builds every part now, so that no player's turn has to.
    pub(crate) fn prepare(&self) {
        self.finder.prepare();
        self.prepare_list(&self.secrets());
    }

    /// Ranks a list's levels and orders its days now. A long list takes seconds.
    pub(crate) fn prepare_list(&self, secrets: &Secrets) {
        secrets.prepare(|entries| difficulty::measure(entries, self.finder.dictionary()));
    }

    /// The list that new games are dealt from. Ask once for each deal, and do not keep it.
    pub(crate) fn secrets(&self) -> Arc<Secrets> {
        Arc::clone(self.secrets.get_or_init(|| Arc::new(Secrets::embedded())))
    }

    /// The entries of `secrets` that `selection` names. The dictionary decides their levels.
    pub(crate) fn pool<'a>(&self, secrets: &'a Secrets, selection: Selection) -> Cow<'a, [u32]> {
        secrets.pool(selection, |entries| difficulty::measure(entries, self.finder.dictionary())).into()
    }

    pub(crate) fn finder(&self) -> &Finder {
        &self.finder
    }
}

//! Everything that players share and only read.

use std::path::Path;
use std::sync::OnceLock;

use super::list::{self, ListError};
use super::solver::Solver;
use super::{Advice, Dictionary, Position, QueryError, Secret, Secrets, parse_best, parse_find};

/// The secrets and the dictionary. Each part is built when it is first needed.
///
/// ```
/// let library = wordhall::Library::embedded();
/// assert_eq!(library.find("_app_ not et")?[0], "happy");
/// # Ok::<(), wordhall::QueryError>(())
/// ```
#[derive(Debug)]
pub struct Library {
    secrets: OnceLock<Secrets>,
    dictionary: Dictionary,
    /// The evil host's own words, unless the operator gave it a dictionary.
    familiar: Option<Dictionary>,
    solver: Solver,
}

impl Library {
    /// The built-in secrets and dictionary.
    pub fn embedded() -> Self {
        Self {
            secrets: OnceLock::new(),
            dictionary: Dictionary::embedded(),
            familiar: Some(Dictionary::familiar()),
            solver: Solver::default(),
        }
    }

    /// Takes the secrets from a word list, and calls `warn` with a line for each row passed over.
    pub fn with_words(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        let list = list::read_words(path)?;
        list.warnings.iter().for_each(|warning| warn(&warning.to_string()));
        Ok(self.with_secrets(list.secrets))
    }

    /// Takes the dictionary from a file, and calls `warn` with a line if entries were skipped.
    pub fn with_dictionary(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        let list = list::read_dictionary(path)?;
        if list.skipped > 0 {
            warn(&format!("skipped {} dictionary entries that are not just Latin letters", list.skipped));
        }
        Ok(self.with_dictionary_words(list.words))
    }

    /// Every word that meets a `find` query, commonest first. A phrase gives each word's in turn.
    pub fn find(&self, query: &str) -> Result<Vec<&str>, QueryError> {
        let lists = parse_find(query)?.into_iter().map(|word| self.dictionary.find(&word).spellings());
        Ok(lists.reduce(|all, next| [all, next].concat()).unwrap_or_default())
    }

    /// The letter, in lower case, that `best` advises for a query, if any.
    /// This may search for a large part of a second.
    pub fn best(&self, query: &str) -> Result<Option<char>, QueryError> {
        Ok(match self.advise(&parse_best(query)?) {
            Advice::Guess { letter, .. } => Some(letter.lower()),
            Advice::NothingLeft | Advice::NoWords => None,
        })
    }

    pub(crate) fn with_secrets(self, secrets: Vec<Secret>) -> Self {
        Self { secrets: Secrets::new(secrets).into(), ..self }
    }

    pub(crate) fn with_dictionary_words(self, words: Vec<String>) -> Self {
        Self { dictionary: Dictionary::from_words(words), familiar: None, solver: Solver::default(), ..self }
    }

    /// Builds every part now, so that no player's turn has to.
    pub(crate) fn prepare(&self) {
        self.dictionary.prepare();
        self.evil_dictionary().prepare();
        self.secrets().prepare(&self.dictionary);
    }

    pub(crate) fn secrets(&self) -> &Secrets {
        self.secrets.get_or_init(Secrets::embedded)
    }

    pub(crate) fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    pub(crate) fn evil_dictionary(&self) -> &Dictionary {
        self.familiar.as_ref().unwrap_or(&self.dictionary)
    }

    pub(crate) fn advise(&self, position: &Position) -> Advice {
        self.solver.advise(&self.dictionary, position)
    }
}

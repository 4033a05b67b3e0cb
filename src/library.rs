//! The words that all players share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use crate::finder::{Finder, QueryError, difficulty};
use crate::lists::{self, ListError, Options};
use crate::words::{Deck, Letter, Secret, Secrets, Selection, is_anagram, letters};

/// How many entries, evenly spaced, are looked up to tell a list's language.
const LANGUAGE_SAMPLE: usize = 200;

/// A game keeps its word's anagrams, so their number is bounded. No English word has this many.
const MAX_ANAGRAMS: usize = 32;

/// Why a file cannot be the wheel's puzzles.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzlesError {
    /// It is no word list.
    #[error(transparent)]
    List(#[from] ListError),
    /// None of its entries could be played with consonants and vowels from A to Z.
    #[error("{0:?} has no puzzle that is written in the letters A to Z")]
    OtherAlphabet(PathBuf),
}

/// The secrets and the dictionary. Each part is built when it is first needed.
///
/// ```
/// let library = wordhall::Library::embedded();
/// assert_eq!(library.find("_app_ not et")?[0], "happy");
/// # Ok::<(), wordhall::QueryError>(())
/// ```
#[derive(Debug)]
pub struct Library {
    /// The lock is held only to clone or replace the pointer.
    secrets: OnceLock<RwLock<Arc<Secrets>>>,
    puzzles: OnceLock<Secrets>,
    finder: Finder,
}

impl Library {
    /// The built-in secrets and dictionary.
    pub fn embedded() -> Self {
        Self { secrets: OnceLock::new(), puzzles: OnceLock::new(), finder: Finder::embedded() }
    }

    /// Takes the secrets from a word list, and calls `warn` with a line for each row passed over.
    pub fn with_words(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        Ok(self.with_secrets(read_list(&[path.to_owned()], &Options::default(), warn)?))
    }

    /// Takes the wheel's puzzles from a word list, whose topics are their categories. Calls `warn` with a line for
    /// each row passed over.
    pub fn with_puzzles(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, PuzzlesError> {
        let mut puzzles = read_list(&[path.to_owned()], &Options::default(), &warn)?;
        let count = puzzles.len();
        puzzles.retain(|puzzle| puzzle.letters().all(|letter| letter.index().is_some()));
        if puzzles.is_empty() {
            return Err(PuzzlesError::OtherAlphabet(path.to_owned()));
        }
        if puzzles.len() < count {
            warn(&format!("skipped {} puzzles with letters other than A to Z", count - puzzles.len()));
        }
        Ok(self.with_puzzle_list(puzzles))
    }

    /// Takes the dictionary from a file, and calls `warn` with a line if entries were skipped.
    pub fn with_dictionary(self, path: &Path, warn: impl Fn(&str)) -> Result<Self, ListError> {
        let list = lists::read_dictionary(path)?;
        if list.skipped > 0 {
            warn(&format!("skipped {} dictionary entries that are not just Latin letters", list.skipped));
        }
        Ok(Self { finder: Finder::from_scored_words(list.words, &list.scores), ..self })
    }

    /// Every word that meets a `find` query, commonest first. A phrase gives each word's in turn.
    pub fn find(&self, query: &str) -> Result<Vec<&str>, QueryError> {
        self.finder.find(query)
    }

    /// Up to 100 whole answers for a phrase, likeliest first. For any other query, what [`Self::find`] gives.
    ///
    /// ```
    /// let answers = wordhall::Library::embedded().solve("S_LT & _E__ER called rstlne")?;
    /// assert_eq!(answers[0], "salt & pepper");
    /// # Ok::<(), wordhall::QueryError>(())
    /// ```
    pub fn solve(&self, query: &str) -> Result<Vec<String>, QueryError> {
        self.finder.solve(query)
    }

    /// The letter, in lower case, that `best` advises for a query, if any.
    /// This may search for a large part of a second.
    pub fn best(&self, query: &str) -> Result<Option<char>, QueryError> {
        self.finder.best(query)
    }

    /// Fills the library's place in a session or a room that is being read, until it is given the real one.
    pub(crate) fn placeholder() -> Arc<Self> {
        static PLACEHOLDER: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::embedded()));
        Arc::clone(&PLACEHOLDER)
    }

    pub(crate) fn with_secrets(self, secrets: Vec<Secret>) -> Self {
        Self { secrets: RwLock::new(Arc::new(Secrets::new(secrets))).into(), ..self }
    }

    pub(crate) fn with_puzzle_list(self, puzzles: Vec<Secret>) -> Self {
        Self { puzzles: Secrets::new(puzzles).into(), ..self }
    }

    #[cfg(test)]
    pub(crate) fn with_dictionary_words(self, words: Vec<String>) -> Self {
        Self { finder: Finder::from_words(words), ..self }
    }

    /// Builds every part now, so that no player's turn has to.
    pub(crate) fn prepare(&self) {
        self.finder.prepare();
        self.puzzles();
        self.prepare_list(&self.secrets());
    }

    /// Ranks a list's levels and orders its days now. A long list takes seconds.
    pub(crate) fn prepare_list(&self, secrets: &Secrets) {
        secrets.prepare(|entries| difficulty::measure(entries, self.finder.dictionary()));
        self.is_foreign(secrets);
    }

    /// Deals new games from `secrets`. Preparing them may take seconds, so keep this off the I/O threads.
    pub(crate) fn replace_secrets(&self, secrets: Vec<Secret>) {
        let new = Arc::new(Secrets::new(secrets));
        self.prepare_list(&new);
        let mut current = self.current().write().unwrap_or_else(PoisonError::into_inner);
        let old = std::mem::replace(&mut *current, new);
        // Freeing a long list is slow too, and no deal should wait for it.
        drop(current);
        drop(old);
    }

    /// Whether the dictionary lacks most of a list's words, so that searches would mislead its players.
    /// It is measured once for each list, by [`Self::prepare_list`] at the latest.
    pub(crate) fn is_foreign(&self, secrets: &Secrets) -> bool {
        secrets.is_foreign(|entries| {
            let sample = entries.iter().step_by(entries.len().div_ceil(LANGUAGE_SAMPLE).max(1));
            let unknown = sample.clone().filter(|entry| !self.knows(entry.word())).count();
            unknown * 2 > sample.count()
        })
    }

    /// The language in which to speak a list's words, if nobody has named one: English, unless it is foreign.
    pub(crate) fn language_of(&self, secrets: &Secrets) -> Option<Arc<str>> {
        (!self.is_foreign(secrets)).then(|| "en".into())
    }

    /// The list that new games are dealt from. Ask once for each deal, and do not keep it.
    pub(crate) fn secrets(&self) -> Arc<Secrets> {
        Arc::clone(&self.current().read().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn puzzles(&self) -> &Secrets {
        self.puzzles.get_or_init(Secrets::embedded_puzzles)
    }

    pub(crate) fn deal_puzzle(&self, deck: &mut Deck) -> Arc<Secret> {
        deck.deal(self.puzzles(), self.pool(self.puzzles(), Selection::default()))
    }

    /// The entries of `secrets` that `selection` names. The dictionary decides their levels.
    pub(crate) fn pool<'a>(&self, secrets: &'a Secrets, selection: Selection) -> &'a [u32] {
        secrets.pool(selection, |entries| difficulty::measure(entries, self.finder.dictionary()))
    }

    /// The other words that the letters of `secret` spell, in `secrets` or in the dictionary. They matter only when
    /// those letters are the clue, so a secret with a hint has none.
    pub(crate) fn anagrams(&self, secrets: &Secrets, secret: &Secret) -> Vec<Box<str>> {
        if secret.safe_hint().is_some() {
            return Vec::new();
        }
        let wanted = secret.wanted();
        let plain: String = letters(&wanted).map(Letter::lower).collect();
        let in_dictionary = self.finder.find(&format!("anagram {plain}")).unwrap_or_default();
        let found = secrets.with_letters_of(secret).chain(in_dictionary.into_iter().map(str::to_owned));
        found.filter(|other| is_anagram(&wanted, other)).take(MAX_ANAGRAMS).map(Box::from).collect()
    }

    pub(crate) fn finder(&self) -> &Finder {
        &self.finder
    }

    fn current(&self) -> &RwLock<Arc<Secrets>> {
        self.secrets.get_or_init(|| RwLock::new(Arc::new(Secrets::embedded())))
    }

    /// Whether the dictionary has the longest word of `phrase`. Short words belong to many languages.
    fn knows(&self, phrase: &str) -> bool {
        let words = phrase.split(|character: char| character == ' ' || character.is_ascii_punctuation());
        let longest = words.max_by_key(|word| letters(word).count()).unwrap_or_default();
        let word: String = letters(longest).map(Letter::lower).collect();
        let query = format!("{} pattern {word}", word.len());
        word.is_ascii() && self.finder.find(&query).is_ok_and(|found| !found.is_empty())
    }
}

/// Reads the files as one list, and calls `warn` with each warning, after its file's name if there are several.
pub(crate) fn read_list(
    paths: &[PathBuf],
    options: &Options,
    warn: impl Fn(&str),
) -> Result<Vec<Secret>, ListError> {
    let (secrets, reports) = lists::read_files(paths, options)?;
    for (path, report) in paths.iter().zip(reports) {
        let file = if paths.len() > 1 { format!("{path:?}, ") } else { String::new() };
        for warning in report.warnings {
            warn(&format!("{file}{warning}"));
        }
    }
    Ok(secrets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::library_of;

    #[test]
    fn a_list_is_foreign_if_the_dictionary_lacks_most_of_it() {
        let is_foreign = |library: Library| library.is_foreign(&library.secrets());
        let french = ["chien", "la maison", "chat", "fenêtre", "oiseau"];
        assert!(is_foreign(library_of(&french)));
        assert!(is_foreign(library_of(&["кошка", "собака"])));
        assert!(!is_foreign(library_of(&["sea lion", "(to) knit", "café", "zzyzx"])));
        assert!(!is_foreign(Library::embedded()));

        let dictionary = ["chien", "maison", "fenêtre"].map(String::from).to_vec();
        assert!(!is_foreign(library_of(&french).with_dictionary_words(dictionary)));
    }

    #[test]
    fn a_scored_dictionary_lists_the_best_score_first() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "ABACA;9\nAA\nATSEA;50\nAORTA;50\nAREA;30\nARENA;100\nABACA;5\n").unwrap();
        let library =
            Library::embedded().with_dictionary(file.path(), |warning| panic!("{warning}")).unwrap();
        assert_eq!(library.find("a???a").unwrap(), ["arena", "aorta", "atsea", "abaca"]);
        assert_eq!(library.find("a*a").unwrap(), ["arena", "aorta", "atsea", "area", "abaca", "aa"]);
        assert_eq!(library.solve("a?/a???a").unwrap()[0], "aa arena");
    }

    #[test]
    fn a_replaced_list_stays_whole_for_whoever_holds_it() {
        let library = library_of(&["otter"]);
        let held = library.secrets();
        library.replace_secrets(vec![Secret::new("heron", "", "").unwrap()]);
        assert_eq!((held.get(0).word(), library.secrets().get(0).word()), ("otter", "heron"));
    }
}

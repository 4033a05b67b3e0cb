//! The dictionary, and the searches over it: queries, phrases, the solver and the evil host's.
//!
//! | Job | Files |
//! |---|---|
//! | Reading a query | `parser` reads `terms`, `board`s and `wordle` guesses into `parsed`, a `query` a word |
//! | Finding words | `dictionary` has an index, or `shelf`, for each length. A search gives a `subset` of one. |
//! | Filling a phrase | `answers` searches a `lattice` with a bigram `model`, and then reorders by `bonuses` |
//! | Playing hangman | `solver` (with its `search`), `evil` and `difficulty` all split `candidate` words by a guess |

mod answers;
mod board;
mod bonuses;
mod candidate;
mod dictionary;
pub mod difficulty;
mod embedded;
pub mod evil;
mod hunches;
mod lattice;
mod model;
mod parsed;
mod parser;
mod query;
mod query_error;
mod search;
mod shelf;
mod solver;
mod subset;
mod terms;
#[cfg(test)]
mod tests;
mod wordle;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use answers::Answers;
pub use board::Phrase;
pub use dictionary::{Dictionary, WordId};
use model::Model;
pub use parsed::{ParsedQuery, Position, Subject, Tip};
pub use query::Query;
pub use query_error::QueryError;
pub use solver::Advice;
use solver::Solver;

/// A dictionary, with the solver and the phrase model that work on it.
#[derive(Debug)]
pub struct Finder {
    dictionary: Dictionary,
    /// The evil host's own words, unless the operator gave it a dictionary.
    familiar: Option<Dictionary>,
    solver: Solver,
    /// Read at the first phrase, so that neither a greeting nor a single word waits for it.
    model: OnceLock<Model>,
}

impl Finder {
    pub fn embedded() -> Self {
        Self::new(Dictionary::embedded(), Some(Dictionary::familiar()))
    }

    /// A finder for a dictionary that the operator has supplied, in which some words may have scores.
    pub fn from_scored_words(words: Vec<String>, scores: &HashMap<String, i32>) -> Self {
        Self::new(Dictionary::from_words(words, scores), None)
    }

    #[cfg(test)]
    pub fn from_words(words: Vec<String>) -> Self {
        Self::from_scored_words(words, &HashMap::new())
    }

    fn new(dictionary: Dictionary, familiar: Option<Dictionary>) -> Self {
        Self { dictionary, familiar, solver: Solver::default(), model: OnceLock::new() }
    }

    /// Builds the indexes now, so that no player's turn has to.
    pub fn prepare(&self) {
        self.dictionary.prepare();
        self.evil_dictionary().prepare();
    }

    /// Whether [`Self::answers`] has still to read its data, which takes a tenth of a second.
    pub fn lacks_phrases(&self) -> bool {
        self.dictionary.is_embedded() && self.model.get().is_none()
    }

    pub fn prepare_phrases(&self) {
        bonuses::prepare();
        self.model();
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(Model::embedded)
    }

    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    pub fn evil_dictionary(&self) -> &Dictionary {
        self.familiar.as_ref().unwrap_or(&self.dictionary)
    }

    /// Reads a `find` query. It may search the dictionary, to tell a word from a phrase.
    pub fn parse_find(&self, query: &str) -> Result<ParsedQuery, QueryError> {
        parser::parse_find(query, &self.dictionary)
    }

    /// Reads a `best` query, which needs a board or a length.
    pub fn parse_best(&self, query: &str) -> Result<Position, QueryError> {
        parser::parse_best(query, &self.dictionary)
    }

    /// What `find` with no query looks for, in a game.
    pub fn subject_of(&self, position: &Position) -> Subject {
        position.subject(&self.dictionary)
    }

    /// Every word that meets a `find` query, commonest first. A phrase gives each word's in turn.
    pub fn find(&self, query: &str) -> Result<Vec<&str>, QueryError> {
        Ok(match self.parse_find(query)?.subject {
            Subject::Word(word) => self.dictionary.find(&word).spellings(),
            Subject::Phrase(phrase) | Subject::Slashed(phrase) => {
                phrase.words.iter().flat_map(|word| self.dictionary.find(word).spellings()).collect()
            }
        })
    }

    /// Takes milliseconds, and more the first time, so keep it off the I/O threads.
    pub fn answers(&self, phrase: &Phrase) -> Answers {
        if self.dictionary.is_embedded() {
            Answers::ranked(phrase, &self.dictionary, self.model())
        } else {
            Answers::in_order(phrase, &self.dictionary)
        }
    }

    /// The whole answers for a phrase, likeliest first. For any other query, the words that meet it.
    pub fn solve(&self, query: &str) -> Result<Vec<String>, QueryError> {
        Ok(match self.parse_find(query)?.subject {
            Subject::Word(word) => {
                self.dictionary.find(&word).spellings().into_iter().map(str::to_owned).collect()
            }
            Subject::Phrase(phrase) | Subject::Slashed(phrase) => {
                self.answers(&phrase).likeliest.into_iter().map(|answer| answer.text).collect()
            }
        })
    }

    /// The letter, in lower case, that `best` advises for a query, if any.
    pub fn best(&self, query: &str) -> Result<Option<char>, QueryError> {
        Ok(match self.advise(&self.parse_best(query)?) {
            Advice::Guess { letter, .. } => Some(letter.lower()),
            Advice::NothingLeft | Advice::NoWords => None,
        })
    }

    /// May search for a large part of a second, so keep it off the I/O threads.
    pub fn advise(&self, position: &Position) -> Advice {
        let phrase = position.phrase(&self.dictionary);
        match &phrase.words[..] {
            [] => Advice::NoWords,
            [word] if word.apostrophe.is_none() => {
                self.solver.advise(&self.dictionary, word, position.guesses_left)
            }
            words if self.dictionary.is_embedded() => {
                solver::advise_on_answers(&self.dictionary, words, &self.answers(&phrase))
            }
            words => solver::advise_on_words(&self.dictionary, words),
        }
    }
}

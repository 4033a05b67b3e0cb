//! The dictionary, and the searches over it: queries, the solver and the evil host's.

mod candidate;
mod dictionary;
pub mod difficulty;
pub mod evil;
mod query;
mod query_parser;
mod search;
mod shelf;
mod solver;

pub use dictionary::{Dictionary, WordId};
pub use query::{Position, Query};
pub use query_parser::{QueryError, parse_best, parse_find};
pub use solver::Advice;
use solver::Solver;

/// A dictionary, with the solver that remembers its openings.
#[derive(Debug)]
pub struct Finder {
    dictionary: Dictionary,
    /// The evil host's own words, unless the operator gave it a dictionary.
    familiar: Option<Dictionary>,
    solver: Solver,
}

impl Finder {
    pub fn embedded() -> Self {
        Self {
            dictionary: Dictionary::embedded(),
            familiar: Some(Dictionary::familiar()),
            solver: Solver::default(),
        }
    }

    /// Over an operator's dictionary.
    pub fn from_words(words: Vec<String>) -> Self {
        Self { dictionary: Dictionary::from_words(words), familiar: None, solver: Solver::default() }
    }

    /// Builds the indexes now, so that no player's turn has to.
    pub fn prepare(&self) {
        self.dictionary.prepare();
        self.evil_dictionary().prepare();
    }

    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    pub fn evil_dictionary(&self) -> &Dictionary {
        self.familiar.as_ref().unwrap_or(&self.dictionary)
    }

    /// Every word that meets a `find` query, commonest first. A phrase gives each word's in turn.
    pub fn find(&self, query: &str) -> Result<Vec<&str>, QueryError> {
        let lists = parse_find(query)?.into_iter().map(|word| self.dictionary.find(&word).spellings());
        Ok(lists.reduce(|all, next| [all, next].concat()).unwrap_or_default())
    }

    /// The letter, in lower case, that `best` advises for a query, if any.
    pub fn best(&self, query: &str) -> Result<Option<char>, QueryError> {
        Ok(match self.advise(&parse_best(query)?) {
            Advice::Guess { letter, .. } => Some(letter.lower()),
            Advice::NothingLeft | Advice::NoWords => None,
        })
    }

    /// May search for a large part of a second, so keep it off the I/O threads.
    pub fn advise(&self, position: &Position) -> Advice {
        self.solver.advise(&self.dictionary, position)
    }
}

//! The finder's slow searches, as plain data that any thread can run.

use crate::finder::{Advice, Finder, Phrase, Position};
use crate::protocol::Words;

const WHOLE_ANSWERS: usize = 10;

/// For each word of a phrase, which has no further pages.
const MATCHES_PER_WORD: usize = 5;

#[derive(Debug)]
pub enum Lookup {
    /// The best letter for a board.
    Best(Position),
    /// A phrase's whole answers, and each word's own matches.
    Phrase { phrase: Phrase, is_brief: bool },
}

#[derive(Debug)]
pub enum LookedUp {
    Best(Advice),
    Phrase { answers: Vec<String>, words: Vec<Words> },
}

impl Lookup {
    pub fn run(self, finder: &Finder) -> LookedUp {
        match self {
            Self::Best(position) => LookedUp::Best(finder.advise(&position)),
            Self::Phrase { phrase, is_brief } => {
                let likeliest = finder.answers(&phrase).likeliest.into_iter().take(WHOLE_ANSWERS);
                let mut words = Vec::new();
                for word in &phrase.words {
                    let matches = finder.dictionary().find(word);
                    let page = matches.page(None, MATCHES_PER_WORD);
                    let first = page.iter().map(|(word, _)| word.spelling.to_owned()).collect();
                    words.push(Words {
                        words: first,
                        total: matches.len(),
                        remaining: 0,
                        next: None,
                        is_brief,
                    });
                }
                LookedUp::Phrase { answers: likeliest.map(|answer| answer.text).collect(), words }
            }
        }
    }
}

//! A bigram language model with back-off, for the embedded dictionary, and a list of everyday phrases.
//!
//! Chances are held as costs, -100 times their logarithms, so that those of a phrase add up.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use super::embedded::{CONTRACTIONS, EXCLUDED_PAIRS, Entry, PAIRS, PHRASES, SENSITIVE, WORDS};
use super::query::Query;

pub type Cost = u32;

/// A word's number. The words of one shelf have consecutive numbers, in the shelf's order.
pub type Token = u32;

/// What stands before a phrase's first word.
pub const START: Token = 0;
/// A word that is not in the dictionary.
pub const UNKNOWN: Token = 1;

/// After a word with no line in the file of pairs, 60% of phrases go on and 40% end.
const USUAL_BACKOFF: u16 = 22;
const USUAL_END: u16 = 40;

pub struct Model {
    /// Indexed by token.
    words: Vec<Facts>,
    /// Each word's followers in turn, in the order of their tokens.
    pairs: Vec<Follower>,
    /// By the number of letters, and whether there is an apostrophe.
    first_tokens: HashMap<(usize, bool), Token>,
    and: Token,
    excluded_pairs: HashSet<(Token, Token)>,
    phrases: Vec<Vec<Token>>,
}

#[derive(Clone, Debug)]
pub struct Facts {
    pub spelling: &'static str,
    /// The cost of the word, whatever comes before it.
    pub cost: u16,
    /// Added to the cost of a next word that is not among its followers.
    pub backoff: u16,
    /// The cost of the phrase ending after this word.
    pub end: u16,
    /// A real word, but not one to fill a blank with.
    pub is_sensitive: bool,
    followers: Range<u32>,
}

/// A word that is likelier after some other than it is in general.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub token: Token,
    pub cost: Cost,
}

impl Model {
    /// Reads some megabytes, so it is done at the first phrase and off the I/O threads.
    pub fn embedded() -> Self {
        let mut words = vec![Facts::new("^", 0), Facts::new("", 0)];
        let mut first_tokens = HashMap::new();
        for (text, has_apostrophe) in [(WORDS, false), (CONTRACTIONS, true)] {
            let mut width = 0;
            for entry in text.lines().map(Entry::parse) {
                if entry.spelling.len() != width {
                    width = entry.spelling.len();
                    let letters = width - usize::from(has_apostrophe);
                    first_tokens.insert((letters, has_apostrophe), words.len() as Token);
                }
                words.push(Facts::new(entry.spelling, entry.cost));
            }
        }
        let tokens: HashMap<&str, Token> = words.iter().map(|word| word.spelling).zip(0..).collect();
        // A test holds the files to one another, so the fallback is never used.
        let token = |word: &str| tokens.get(word).copied().unwrap_or(UNKNOWN);

        let mut pairs = Vec::new();
        for line in PAIRS.lines() {
            let mut fields = line.split_ascii_whitespace();
            let word = &mut words[token(fields.next().unwrap_or_default()) as usize];
            word.backoff = fields.next().and_then(|field| field.parse().ok()).unwrap_or(USUAL_BACKOFF);
            word.end = fields.next().and_then(|field| field.parse().ok()).unwrap_or(USUAL_END);
            let (start, mut cost) = (pairs.len(), 0);
            for field in fields {
                match field.parse() {
                    Ok(number) => cost = number,
                    Err(_) => pairs.push(Follower { token: token(field), cost }),
                }
            }
            pairs[start..].sort_unstable_by_key(|follower| follower.token);
            word.followers = start as u32..pairs.len() as u32;
        }
        for &sensitive in SENSITIVE.lines().filter_map(|word| tokens.get(word)) {
            words[sensitive as usize].is_sensitive = true;
        }
        let excluded_pairs = (EXCLUDED_PAIRS.lines().filter_map(|pair| pair.split_once(' ')))
            .filter_map(|(first, second)| Some((*tokens.get(first)?, *tokens.get(second)?)))
            .collect();
        let phrases = PHRASES.lines().map(|phrase| words_of(phrase).map(token).collect()).collect();
        Self { words, pairs, first_tokens, and: token("and"), excluded_pairs, phrases }
    }

    pub fn facts(&self, token: Token) -> &Facts {
        &self.words[token as usize]
    }

    /// The token of the first word on the shelf that `word` is looked for on.
    pub fn first_token(&self, word: &Query) -> Option<Token> {
        self.first_tokens.get(&(word.length()?, word.apostrophe.is_some())).copied()
    }

    /// The token of "and", which is how an ampersand is read.
    pub fn and(&self) -> Token {
        self.and
    }

    /// The followers of `token` that are `among` some tokens, in order.
    pub fn followers(&self, token: Token, among: Range<Token>) -> &[Follower] {
        let Range { start, end } = self.facts(token).followers;
        let all = &self.pairs[start as usize..end as usize];
        let place = |token| all.partition_point(|follower| follower.token < token);
        &all[place(among.start)..place(among.end)]
    }

    /// The cost of `second` right after `first`.
    pub fn cost(&self, first: Token, second: Token) -> Cost {
        match self.followers(first, second..second + 1) {
            [follower, ..] => follower.cost,
            [] => Cost::from(self.facts(first).backoff + self.facts(second).cost),
        }
    }

    /// Whether two harmless words are offensive as a pair.
    pub fn is_excluded(&self, first: Token, second: Token) -> bool {
        self.excluded_pairs.contains(&(first, second))
    }

    pub fn phrases(&self) -> &[Vec<Token>] {
        &self.phrases
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Model").finish_non_exhaustive()
    }
}

impl Facts {
    fn new(spelling: &'static str, cost: u16) -> Self {
        Self { spelling, cost, backoff: USUAL_BACKOFF, end: USUAL_END, is_sensitive: false, followers: 0..0 }
    }
}

/// The words of a line of the list of phrases.
pub fn words_of(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split([' ', '-']).map(|word| word.trim_matches('\''))
}

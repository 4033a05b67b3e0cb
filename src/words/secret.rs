//! A word to be guessed, with its hint and topic.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::letter::{Letter, cells, letters, upper};
use super::text::tidy;

pub const MAX_WORD_CHARS: usize = 40;
const MAX_HINT_CHARS: usize = 200;
const MAX_TOPIC_CHARS: usize = 60;
const MAX_ALSO: usize = 16;

/// Stands in a hint for its own answer. Always this long, since Hello Word hides the length.
pub const BLANKED: &str = "___";

/// Why an entry cannot be played. The text never quotes the entry, so it may be logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the word has no letter to guess")]
    NoLetter,
    #[error("the word is over {MAX_WORD_CHARS} characters")]
    LongWord,
    #[error("the hint is over {MAX_HINT_CHARS} characters")]
    LongHint,
    #[error("the topic is over {MAX_TOPIC_CHARS} characters")]
    LongTopic,
    #[error("the word holds a control character or a damaged one")]
    Unprintable,
}

/// A word or phrase that can be won and is safe to print. `Debug` does not show it.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret {
    word: Box<str>,
    hint: Box<str>,
    topic: Box<str>,
    also: Box<[Box<str>]>,
}

impl Secret {
    /// An empty `hint` or `topic` means that there is none.
    pub fn new(word: &str, hint: &str, topic: &str) -> Result<Self, Flaw> {
        if word.trim().chars().any(|character| character.is_control() || character == '\u{fffd}') {
            return Err(Flaw::Unprintable);
        }
        // On a board, an underscore would pass for a hidden letter.
        let word = tidy(&word.to_lowercase().replace('_', " ")).into_owned();
        let (hint, topic) = (tidy(hint), tidy(topic));
        if letters(&word).next().is_none() {
            Err(Flaw::NoLetter)
        } else if word.chars().count() > MAX_WORD_CHARS {
            Err(Flaw::LongWord)
        } else if hint.chars().count() > MAX_HINT_CHARS {
            Err(Flaw::LongHint)
        } else if topic.chars().count() > MAX_TOPIC_CHARS {
            Err(Flaw::LongTopic)
        } else {
            Ok(Self { word: word.into(), hint: hint.into(), topic: topic.into(), also: Box::default() })
        }
    }

    /// Adds other answers that fit the hint. Any that could not be played is left out.
    pub fn with_also<'a>(mut self, answers: impl IntoIterator<Item = &'a str>) -> Self {
        let playable = answers.into_iter().filter_map(|answer| Self::new(answer, "", "").ok());
        self.also = playable.map(|answer| answer.word).take(MAX_ALSO).collect();
        self
    }

    /// The other answers that fit the hint, in lower case.
    #[allow(dead_code, reason = "no game asks for them yet")]
    pub fn also(&self) -> impl Iterator<Item = &str> {
        self.also.iter().map(Box::as_ref)
    }

    /// In lower case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// As it was written; see [`Self::clue`] for what a player is told.
    pub fn hint(&self) -> &str {
        &self.hint
    }

    pub fn topic(&self) -> &str {
        &self.topic
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        letters(&self.word)
    }

    pub fn contains(&self, letter: Letter) -> bool {
        self.letters().any(|own| own == letter)
    }

    /// In capitals, with `_` for each letter that is not `shown`.
    pub fn masked(&self, shown: impl Fn(Letter) -> bool) -> String {
        let mut masked = String::with_capacity(self.word.len());
        for cell in cells(&self.word) {
            match Letter::of_cell(cell) {
                Some(letter) if !shown(letter) => masked.push('_'),
                // Lower-casing took İ apart, and this puts it together again.
                _ if cell == "i\u{307}" => masked.push('İ'),
                _ => cell.chars().for_each(|character| masked.push(upper(character))),
            }
        }
        masked
    }

    pub fn revealed(&self) -> String {
        self.masked(|_| true)
    }

    /// Whether `guess` is this word, give or take case, accents, spaces and punctuation.
    /// Digits may be left out, since a board shows them, but may not be wrong.
    pub fn is(&self, guess: &str) -> bool {
        let is_digit = |character: char| character.is_numeric() && !character.is_alphabetic();
        let digits = |text: &str| text.matches(is_digit).collect::<String>();
        let same_letters =
            letters(guess).eq(self.letters()) || spelled_out(guess).eq(spelled_out(&self.word));
        same_letters && (digits(guess).is_empty() || digits(guess) == digits(&self.word))
    }

    /// The hint without its answer, or one made from the topic or the first letter.
    pub fn clue(&self) -> String {
        if !self.hint.is_empty() {
            self.blanked_in(&self.hint)
        } else if !self.topic.is_empty() && self.blanked_in(&self.topic) == *self.topic {
            format!("The topic is {}", self.topic)
        } else {
            let first: String = self.letters().take(1).map(Letter::upper).collect();
            format!("Its first letter is {first}")
        }
    }

    /// Blanks this word wherever it starts a word of `text`.
    fn blanked_in(&self, text: &str) -> String {
        let text: Vec<&str> = cells(text).collect();
        let mut blanked = String::new();
        let mut at = 0;
        while at < text.len() {
            let starts_word = at == 0 || Letter::of_cell(text[at - 1]).is_none();
            let answer = starts_word.then(|| self.cells_matched(&text[at..])).flatten();
            blanked.push_str(if answer.is_some() { BLANKED } else { text[at] });
            at += answer.unwrap_or(1);
        }
        blanked
    }

    /// How many cells this word takes at the start of `text`, if it is there.
    /// Its punctuation may differ or be missing: "yo yo" and "yoyo" both give "yo-yo" away.
    fn cells_matched(&self, text: &[&str]) -> Option<usize> {
        let (mut at, mut end) = (0, 0);
        for own in cells(&self.word) {
            let next = text.get(at).copied().map(Letter::of_cell);
            match Letter::of_cell(own) {
                Some(letter) if next == Some(Some(letter)) => (at, end) = (at + 1, at + 1),
                Some(_) => return None,
                None if next == Some(None) && at > 0 => at += 1,
                None => {}
            }
        }
        Some(end)
    }
}

/// The letters of `text` as a keyboard without ß, æ, œ or þ spells them.
fn spelled_out(text: &str) -> impl Iterator<Item = Letter> {
    text.nfkc().flat_map(|character| {
        let second = match character {
            'ß' | 'ẞ' => Letter::new('s'),
            'æ' | 'Æ' | 'œ' | 'Œ' => Letter::new('e'),
            'þ' | 'Þ' => Letter::new('h'),
            _ => None,
        };
        Letter::new(character).into_iter().chain(second)
    })
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secret(word: &str) -> Secret {
        Secret::new(word, "", "").unwrap()
    }

    fn clue(word: &str, hint: &str, topic: &str) -> String {
        Secret::new(word, hint, topic).unwrap().clue()
    }

    #[test]
    fn only_letters_are_hidden() {
        assert_eq!(secret("Rock 'n' roll-2").masked(|_| false), "____ '_' ____-2");
    }

    #[test]
    fn capitals_keep_one_cell_a_letter() {
        assert_eq!(secret("Straße").revealed(), "STRAßE");
        assert_eq!(secret("İzmir ılık").revealed(), "İZMIR ILIK");
        assert_eq!(secret("ΟΔΌΣ").word(), "οδός");
    }

    #[test]
    fn a_whole_guess_may_be_typed_plainly() {
        for (word, guess) in [
            ("ice cream", "ICECREAM"),
            ("café", "cafe"),
            ("straße", "strasse"),
            ("straße", "strase"),
            ("cœur", "coeur"),
            ("henry Ⅷ", "HENRY Ⅷ"),
            ("mp3 player", "mp3player"),
        ] {
            assert!(secret(word).is(guess), "{guess}");
        }
        assert!(!secret("mp3").is("mp4"));
        assert!(!secret("cat").is("cats"));
    }

    #[test]
    fn a_hint_loses_its_answer_where_that_starts_a_word() {
        assert_eq!(clue("art", "Art for an artist's party", ""), "___ for an ___ist's party");
        assert_eq!(clue("yo-yo", "A yo yo, or yoyo", ""), "A ___, or ___");
        assert_eq!(clue("café", "A CAFE", ""), "A ___");
        assert_eq!(clue("toy", "Give it to your dog", ""), "Give it to your dog");
    }

    #[test]
    fn a_missing_hint_is_made_without_spoiling() {
        assert_eq!(clue("otter", "", "animals"), "The topic is animals");
        assert_eq!(clue("animal", "", "animals"), "Its first letter is A");
        assert_eq!(clue("3d print", "", ""), "Its first letter is D");
    }

    #[test]
    fn unplayable_entries_are_refused() {
        assert_eq!(Secret::new("1234", "", ""), Err(Flaw::NoLetter));
        assert_eq!(Secret::new(&"é".repeat(41), "", ""), Err(Flaw::LongWord));
        assert_eq!(Secret::new("cat", &"x".repeat(201), ""), Err(Flaw::LongHint));
        assert_eq!(Secret::new("c\x1bat", "", ""), Err(Flaw::Unprintable));
        assert_eq!(Secret::new("caf\u{fffd}", "", ""), Err(Flaw::Unprintable));
    }

    #[test]
    fn debug_output_keeps_the_secret() {
        assert_eq!(format!("{:?}", secret("otter")), "Secret(..)");
    }
}

//! A spelling test: a hint, the number of letters, and three tries at the whole word.

use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::commands::{GIVE_UP, GUESS, after_guess};
use super::dealer::Dealer;
use super::game::{Game, Kind, Listener, NewGame, RaceWord, Step, hint_for, refuse, restore};
use super::progress::Progress;
use crate::protocol::{Block, Message, Misspelling, NotAWord, Outcome, Repeat, Speech, spaced};
use crate::words::{
    Letter, MAX_WORD_CHARS, Marking, Secret, Slip, Spelling, capitals, cells, letters, mark, shuffle,
};

const TRIES: usize = 3;

/// A try may run a little over the longest word, and is kept for a teacher to read.
const MAX_TRY_CHARS: usize = MAX_WORD_CHARS + 10;

pub static KIND: Kind = Kind {
    name: "spell",
    title: "Spell",
    arguments: "[LEVEL] [TOPIC]",
    summary: "Spell the word from its hint, in three tries",
    rules: "Type the whole word. You get three tries, and each shows how far it was right.\n\
            Accents, apostrophes and spaces count. Capitals do not.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: Some(race),
    restore: restore::<Spell>,
    uses_list: true,
    needs_hints: true,
    ranks_by_letters_tried: false,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    let secret = dealer.deal(request)?;
    let anagrams = dealer.library.anagrams(&dealer.library.secrets(), &secret);
    let luck = dealer.deck.random();
    Ok(Spell { secret, luck, anagrams, listener: None, is_race: false, wrong: Vec::new(), is_won: false }
        .into())
}

fn race(word: &RaceWord) -> Box<dyn Game> {
    let RaceWord { secret, luck, anagrams, .. } = word.clone();
    Box::new(Spell {
        secret,
        luck,
        anagrams,
        listener: None,
        is_race: true,
        wrong: Vec::new(),
        is_won: false,
    })
}

#[derive(Clone, Serialize, Deserialize)]
struct Spell {
    secret: Arc<Secret>,
    luck: u64,
    /// The other words that a clue of shuffled letters spells.
    #[serde(default)]
    anagrams: Vec<Box<str>>,
    /// Someone who hears the word needs no shuffled letters.
    #[serde(default)]
    listener: Option<Listener>,
    is_race: bool,
    /// The tries so far, as they were typed.
    wrong: Vec<String>,
    is_won: bool,
}

impl Spell {
    /// The clue for a word with no hint; `None` if it has one, or if no order of its letters will do.
    fn shuffled_letters(&self) -> Option<Vec<String>> {
        if self.secret.safe_hint().is_some() || self.listener.is_some() {
            return None;
        }
        shuffle(&self.secret.wanted(), &self.anagrams, self.luck)
    }

    /// The word itself, for a listener's client to speak.
    fn dictation(&self) -> Option<Message> {
        let language = self.listener.as_ref()?.language.as_deref().map(str::to_owned);
        Some(Message::Say(Speech { word: self.secret.wanted(), language }))
    }

    fn question(&self) -> Message {
        let wanted = self.secret.wanted();
        Message::AskSpelling {
            letters: letters(&wanted).count(),
            tries_left: TRIES - self.wrong.len(),
            game: KIND.name,
            // French puts a space before a question mark, which is no word.
            words: wanted.split(' ').filter(|part| part.contains(char::is_alphanumeric)).count(),
            is_shuffled: self.shuffled_letters().is_some(),
        }
    }

    /// The refusal for a line that is plainly no try at the word.
    fn check(&self, attempt: &str) -> Result<(), Message> {
        let is_one_letter = Letter::parse(attempt).is_some() && letters(&self.secret.wanted()).count() > 1;
        if letters(attempt).next().is_none() || is_one_letter || attempt.chars().count() > MAX_TRY_CHARS {
            Err(Message::NotAWord(NotAWord::NoSpelling))
        } else if self.wrong.iter().any(|wrong| wrong.to_lowercase() == attempt.to_lowercase()) {
            Err(Message::AlreadyGuessed(Repeat::Spelling))
        } else {
            Ok(())
        }
    }

    /// How far the wrong try at `index` was right.
    fn correction(&self, index: usize) -> Message {
        let attempt = &self.wrong[index];
        let (form, Marking { right, slip }) = self.secret.mark(attempt);
        Message::Misspelt(Misspelling {
            attempt: attempt.clone(),
            right,
            slip: slip.unwrap_or(Slip::Letter),
            word: shown_up_to(&form, right),
            tries_left: TRIES - index - 1,
        })
    }
}

/// `word` in capitals, with `_` for each letter after the first `count`.
fn shown_up_to(word: &str, count: usize) -> String {
    let mut shown = String::new();
    let mut letters_seen = 0;
    for cell in cells(word) {
        let is_letter = Letter::of_cell(cell).is_some();
        letters_seen += usize::from(is_letter);
        if is_letter && letters_seen > count {
            shown.push('_');
        } else {
            shown.push_str(&capitals(cell));
        }
    }
    shown
}

impl Game for Spell {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn open(&self, out: &mut Vec<Block>) {
        if !self.is_race {
            out.push(KIND.announce("Spell it! Accents count, but capitals do not.").into());
        }
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.hint().into());
        if self.secret.safe_hint().is_some() {
            out.extend(self.dictation().map(Block::from));
        }
        for index in 0..self.wrong.len() {
            out.push(self.correction(index).into());
        }
        out.push(self.question().into());
    }

    fn hint(&self) -> Message {
        if let Some(dictation) = self.dictation().filter(|_| self.secret.safe_hint().is_none()) {
            return dictation;
        }
        let Some(shuffled) = self.shuffled_letters() else { return hint_for(&self.secret) };
        Message::Hint { hint: spaced(&shuffled), shuffled: Some(shuffled) }
    }

    fn set_listener(&mut self, listener: Option<Listener>) -> bool {
        self.listener = listener;
        true
    }

    fn claims(&self, line: &str) -> bool {
        self.secret.has_form(&Spelling::new(line))
    }

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if line == GIVE_UP {
            return Step::Ended(Outcome::Lost);
        }
        // Those who come from Hello Word type `guess` first, but the word itself may begin that way.
        let is_own_word = !line.starts_with('/') && self.claims(line);
        let attempt = after_guess(line).filter(|_| !is_own_word).unwrap_or(line);
        if self.secret.is_spelt_by(attempt) {
            self.is_won = true;
            return Step::Ended(Outcome::Won);
        }
        if let Err(refusal) = self.check(attempt) {
            return refuse(refusal, out);
        }
        // The clue fits that word as well as it fits this one, so the player has done nothing wrong.
        let is_anagram = self.listener.is_none()
            && self.anagrams.iter().any(|anagram| mark(anagram, attempt).slip.is_none());
        if is_anagram || self.secret.has_synonym_spelt_by(attempt) {
            out.push(Message::NotThatOne { attempt: attempt.to_owned(), is_anagram }.into());
            return Step::Unchanged;
        }
        self.wrong.push(attempt.to_owned());
        out.push(self.correction(self.wrong.len() - 1).into());
        if self.wrong.len() == TRIES { Step::Ended(Outcome::Lost) } else { Step::Played }
    }

    fn progress(&self) -> Progress {
        let furthest = self.wrong.iter().map(|attempt| self.secret.mark(attempt).1.right).max().unwrap_or(0);
        let found = if self.is_won { letters(&self.secret.wanted()).count() } else { furthest };
        Progress {
            has_guessed: self.is_won || !self.wrong.is_empty(),
            misses: self.wrong.len() as u8,
            found: found as u8,
        }
    }

    fn wrong_answers(&self) -> Vec<String> {
        self.wrong.clone()
    }

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        (!self.is_race || outcome == Outcome::Won).then(|| self.secret.revealed())
    }
}

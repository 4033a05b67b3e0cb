//! Hangman's dialogue, whoever sets the word: honestly, evilly, for the day or for a race.

use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::dodge::{Dodge, Dodged};
use super::gallows::{Gallows, Mistake};
use super::game::{GIVE_UP, GUESS, Game, Kind, RaceWord, Step, after_guess, hint_for, refuse};
use super::progress::Progress;
use crate::finder::Position;
use crate::protocol::{Block, Board, CannotFit, Guess, Message, NoHint, Outcome, Repeat};
use crate::records::Day;
use crate::words::{Secret, cells, first_word};

pub const RULES: &str = "Type a letter, or the whole word. The eighth wrong guess ends the game.";

pub static KIND: Kind = Kind {
    name: "hangman",
    arguments: "[LEVEL] [TOPIC]",
    summary: "Guess the word, one letter at a time",
    rules: RULES,
    commands: &[GUESS],
    sequel: None,
    start,
    race: Some(race),
    needs_hints: false,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Message> {
    Ok(Box::new(Hangman::new(dealer.deal(request)?, Honest)))
}

fn race(word: &RaceWord) -> Box<dyn Game> {
    Box::new(Hangman::new(Arc::clone(&word.secret), Sealed(word.clone())))
}

/// Whoever holds the word. The defaults are an honest setter's.
pub trait Setter: Send + Sync {
    fn introduce(&self, out: &mut Vec<Block>);

    /// Whether the word can no longer change.
    fn is_settled(&self) -> bool {
        true
    }

    /// A search to run before `guess` is judged, for a setter who may change the word.
    fn dodge(&self, _gallows: &Gallows, _guess: &Guess) -> Option<Dodge> {
        None
    }

    /// Takes up the word that the search found.
    fn exchange(&mut self, _gallows: &mut Gallows, _dodged: &Dodged, _dealer: &mut Dealer) {}

    fn day(&self) -> Option<Day> {
        None
    }

    fn reveals(&self, _outcome: Outcome) -> bool {
        true
    }

    fn sign_off(&self, _gallows: &Gallows, _outcome: Outcome, _out: &mut Vec<Block>) {}
}

struct Honest;

impl Setter for Honest {
    fn introduce(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Hangman!").into());
    }
}

/// Holds a word that others are still guessing, so only a winner gets to see it.
struct Sealed(RaceWord);

impl Setter for Sealed {
    fn introduce(&self, out: &mut Vec<Block>) {
        if self.0.shows_hint {
            out.push(hint_for(&self.0.secret).into());
        }
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        outcome == Outcome::Won
    }
}

pub struct Hangman<S> {
    gallows: Gallows,
    setter: S,
}

impl<S: Setter> Hangman<S> {
    pub fn new(secret: Arc<Secret>, setter: S) -> Self {
        Self { gallows: Gallows::new(secret), setter }
    }

    /// Reads a guess, which may follow the command `guess` as it does in Hello Word.
    fn read(&self, line: &str) -> Result<Guess, Mistake> {
        let Some(rest) = after_guess(line) else { return self.gallows.read(line) };
        // "Guess" may also be the word, or the first word of the phrase. The board says whether it could.
        let board = self.gallows.board().word;
        let could_be_answer = rest.is_empty() || cells(first_word(&board).0).count() == GUESS.len();
        match self.gallows.read(line) {
            Ok(guess) if could_be_answer && !line.starts_with('/') => Ok(guess),
            _ => self.gallows.read(rest),
        }
    }

    fn judge(&mut self, guess: Guess, out: &mut Vec<Block>) -> Step {
        self.gallows.apply(&guess);
        let outcome = self.gallows.outcome();
        let answer = if outcome == Some(Outcome::Lost) { self.reveal(Outcome::Lost) } else { None };
        out.push(Block::Board(Board { guess: Some(guess), answer, ..self.gallows.board() }));
        outcome.map_or(Step::Played, Step::Ended)
    }
}

impl<S: Setter> Game for Hangman<S> {
    fn prompt(&self) -> &'static str {
        "hangman"
    }

    fn open(&self, out: &mut Vec<Block>) {
        self.setter.introduce(out);
        let outline = self.gallows.outline();
        let how_to_play = Message::HowToPlay {
            letters: outline.letters,
            letters_spelled_out: outline.letters_spelled_out,
            is_in_a_to_z: self.gallows.is_in_a_to_z(),
            has_jamo: outline.has_jamo,
            has_hint: self.setter.is_settled(),
        };
        out.push(how_to_play.into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(Block::Board(self.gallows.board()));
    }

    fn hint(&self) -> Message {
        if self.setter.is_settled() {
            hint_for(self.gallows.secret())
        } else {
            Message::NoHint(NoHint::Unsettled)
        }
    }

    fn claims(&self, line: &str) -> bool {
        self.setter.is_settled() && self.gallows.secret().is(line)
    }

    fn play(&mut self, line: &str, _dealer: &mut Dealer, out: &mut Vec<Block>) -> Step {
        if line == GIVE_UP {
            out.push(Block::Board(Board { answer: self.reveal(Outcome::Lost), ..self.gallows.board() }));
            return Step::Ended(Outcome::Lost);
        }
        let guess = match self.read(line) {
            Ok(guess) => guess,
            Err(mistake) => return refuse(explain(mistake), out),
        };
        match self.setter.dodge(&self.gallows, &guess) {
            Some(dodge) => Step::Search(Box::new(dodge)),
            None => self.judge(guess, out),
        }
    }

    fn resume(&mut self, dodged: Dodged, dealer: &mut Dealer, out: &mut Vec<Block>) -> Step {
        self.setter.exchange(&mut self.gallows, &dodged, dealer);
        self.judge(dodged.guess, out)
    }

    fn progress(&self) -> Progress {
        self.gallows.progress()
    }

    fn wrong_answers(&self) -> Vec<String> {
        self.gallows.board().missed.iter().filter_map(Guess::word).map(str::to_lowercase).collect()
    }

    fn day(&self) -> Option<Day> {
        self.setter.day()
    }

    fn gallows(&self) -> Option<&Gallows> {
        Some(&self.gallows)
    }

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        self.setter.reveals(outcome).then(|| self.gallows.secret().revealed())
    }

    fn position(&self) -> Option<Position> {
        Some(self.gallows.position())
    }

    fn sign_off(&self, outcome: Outcome, out: &mut Vec<Block>) {
        self.setter.sign_off(&self.gallows, outcome, out);
    }
}

fn explain(mistake: Mistake) -> Message {
    match mistake {
        Mistake::NotALetter => Message::NotALetter,
        Mistake::Jamo => Message::NotASyllable,
        Mistake::Repeated(guess) => Message::AlreadyGuessed(Repeat::Guess(guess)),
        Mistake::WrongLength { expected, given } => Message::CannotFit(CannotFit::Length { expected, given }),
        Mistake::AgainstTheBoard => Message::CannotFit(CannotFit::Board),
        Mistake::UsesGuessedLetter(letter) => Message::CannotFit(CannotFit::GuessedLetter(letter)),
    }
}

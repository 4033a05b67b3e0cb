//! Hangman's dialogue, whoever sets the word: honestly, evilly, for the day or for a race.

use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::commands::{GIVE_UP, GUESS, after_guess};
use super::dealer::Dealer;
use super::gallows::{Gallows, Mistake};
use super::game::{Game, Kind, NewGame, RaceWord, Review, Step, hint_for, refuse, restore, view_of_blocks};
use super::progress::Progress;
use super::review::HangmanReview;
use crate::finder::{Finder, Position};
use crate::protocol::{Block, Board, CannotFit, GameView, Guess, Message, NoHint, Outcome, Repeat, Tried};
use crate::words::{GUESSES, Secret, cells, first_word};

pub const RULES: &str = "Type a letter, or the whole word. The eighth wrong guess ends the game.";

pub static KIND: Kind = Kind {
    name: "hangman",
    title: "Hangman",
    arguments: "[LEVEL] [TOPIC]",
    summary: "Guess the word, one letter at a time",
    rules: RULES,
    commands: &[GUESS],
    sequel: None,
    start,
    race: Some(race),
    restore: restore::<Hangman<Honest>>,
    uses_list: true,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    Ok(Hangman::new(dealer.deal(request)?, Honest::Solo).into())
}

fn race(word: &RaceWord) -> Box<dyn Game> {
    Box::new(Hangman::new(Arc::clone(&word.secret), Honest::Race { shows_hint: word.shows_hint }))
}

/// Whoever holds the word. The defaults are an honest setter's.
pub trait Setter: Clone + Serialize + Send + Sync + 'static {
    fn kind(&self) -> &'static Kind;

    fn introduce(&self, secret: &Secret, out: &mut Vec<Block>);

    /// Whether the word can no longer change.
    fn is_settled(&self) -> bool {
        true
    }

    /// May change the word before `guess` is judged. It is called only while the word is not settled.
    fn dodge(&mut self, _gallows: &mut Gallows, _guess: &Guess, _finder: &Finder) {}

    /// Tells the dealer the word that is held after a dodge.
    fn remember(&self, _secret: &Secret, _dealer: &mut Dealer) {}

    fn reveals(&self, _outcome: Outcome) -> bool {
        true
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Honest {
    Solo,
    /// Others are still guessing the word, so only a winner gets to see it.
    Race {
        shows_hint: bool,
    },
}

impl Setter for Honest {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, secret: &Secret, out: &mut Vec<Block>) {
        match self {
            Self::Solo => out.push(KIND.announce("Hangman!").into()),
            Self::Race { shows_hint: true } => out.push(hint_for(secret).into()),
            Self::Race { shows_hint: false } => {}
        }
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        matches!(self, Self::Solo) || outcome == Outcome::Won
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hangman<S> {
    gallows: Gallows,
    setter: S,
}

impl<S: Setter> Hangman<S> {
    pub fn new(secret: Arc<Secret>, setter: S) -> Self {
        Self { gallows: Gallows::new(secret), setter }
    }

    /// Goes on from a board that has had guesses already.
    pub fn resume(gallows: Gallows, setter: S) -> Self {
        Self { gallows, setter }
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
    fn kind(&self) -> &'static Kind {
        self.setter.kind()
    }

    fn prompt(&self) -> &'static str {
        "hangman"
    }

    fn open(&self, out: &mut Vec<Block>) {
        self.setter.introduce(self.gallows.secret(), out);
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

    /// A board lists only the misses.
    fn view(&self) -> GameView {
        let tries =
            self.gallows.moves().map(|made| Tried { guess: made.guess.to_string(), hit: made.is_hit });
        GameView { tries: tries.collect(), ..view_of_blocks(self) }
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

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if line == GIVE_UP {
            out.push(Block::Board(Board { answer: self.reveal(Outcome::Lost), ..self.gallows.board() }));
            return Step::Ended(Outcome::Lost);
        }
        match self.read(line) {
            Ok(guess) if self.setter.is_settled() => self.judge(guess, out),
            Ok(_) => Step::Slow,
            Err(mistake) => refuse(explain(mistake), out),
        }
    }

    fn play_slowly(&mut self, line: &str, finder: &Finder, out: &mut Vec<Block>) -> Step {
        match self.read(line) {
            Ok(guess) => {
                self.setter.dodge(&mut self.gallows, &guess, finder);
                self.judge(guess, out)
            }
            Err(mistake) => refuse(explain(mistake), out),
        }
    }

    fn remember(&self, dealer: &mut Dealer) {
        self.setter.remember(self.gallows.secret(), dealer);
    }

    fn progress(&self) -> Progress {
        self.gallows.progress()
    }

    fn wrong_answers(&self) -> Vec<String> {
        self.gallows.board().missed.iter().filter_map(Guess::word).map(str::to_lowercase).collect()
    }

    fn review(&self) -> Result<Box<dyn Review>, Message> {
        Ok(Box::new(HangmanReview::of(&self.gallows)?))
    }

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        self.setter.reveals(outcome).then(|| self.gallows.secret().revealed())
    }

    fn position(&self) -> Option<Position> {
        Some(self.gallows.position())
    }

    fn sign_off(&self, outcome: Outcome, out: &mut Vec<Block>) {
        match self.gallows.progress().misses {
            0 if outcome == Outcome::Won => out.push(Message::NoMisses.into()),
            misses if outcome == Outcome::Won && misses + 1 == GUESSES => out.push(Message::LastGuess.into()),
            _ => {}
        }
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

//! Hangman's dialogue, whoever sets the word: honestly, evilly, for the day or for a race.

use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::dodge::{Dodge, Dodged};
use super::gallows::{Gallows, Mistake};
use super::game::{Game, Kind, Progress, RaceWord, Step, hint_for};
use crate::finder::Position;
use crate::screen::{Block, Board, Code, Guess, Notice, Outcome, counted};
use crate::words::Secret;

pub const RULES: &str = "Type a letter, or the whole word. The eighth wrong guess ends the game.";

pub static KIND: Kind = Kind {
    name: "hangman",
    arguments: "[LEVEL] [TOPIC]",
    summary: "Guess the word, one letter at a time",
    rules: RULES,
    commands: &[],
    sequel: None,
    start,
    race: Some(race),
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Notice> {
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
        let count = self.gallows.secret.letters().count();
        let length = counted(count, "letter", "letters");
        let alphabet = if self.gallows.is_in_a_to_z() { "" } else { ", some outside A to Z" };
        let stuck = if self.setter.is_settled() { "/hint" } else { "/help" };
        let text = format!("{length}{alphabet}. Type a letter or the word. Stuck? Try {stuck}.");
        out.push(Notice::new(Code::HowToPlay, text).field("letters", count).into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(Block::Board(self.gallows.board()));
    }

    fn hint(&self) -> Notice {
        if self.setter.is_settled() {
            hint_for(&self.gallows.secret)
        } else {
            Notice::refusal(
                Code::NoHint,
                "There is no hint while the host can still change the word. Try /best.",
            )
        }
    }

    fn claims(&self, line: &str) -> bool {
        self.setter.is_settled() && self.gallows.secret.is(line)
    }

    fn play(&mut self, line: &str, _dealer: &mut Dealer, out: &mut Vec<Block>) -> Step {
        let guess = match self.gallows.read(line) {
            Ok(guess) => guess,
            Err(mistake) => {
                out.push(explain(mistake).into());
                return Step::Unchanged;
            }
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

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        self.setter.reveals(outcome).then(|| self.gallows.secret.revealed())
    }

    fn position(&self) -> Option<Position> {
        Some(self.gallows.position())
    }

    fn sign_off(&self, outcome: Outcome, out: &mut Vec<Block>) {
        self.setter.sign_off(&self.gallows, outcome, out);
    }
}

fn explain(mistake: Mistake) -> Notice {
    let cannot_fit =
        |why: String| Notice::refusal(Code::CannotFit, format!("That cannot be it: {why}. Try a letter."));
    match mistake {
        Mistake::NotALetter => {
            Notice::refusal(Code::NotALetter, "Type one letter, or the whole word, or /help.")
        }
        Mistake::Repeated(guess) => {
            Notice::refusal(Code::AlreadyGuessed, format!("You have already tried {guess}. Pick another."))
        }
        Mistake::WrongLength { expected, given } => {
            cannot_fit(format!("the word has {}, not {given}", counted(expected, "letter", "letters")))
        }
        Mistake::AgainstTheBoard => cannot_fit("it differs from the letters shown".to_owned()),
        Mistake::UsesGuessedLetter(letter) => cannot_fit(format!("no hidden letter is {letter}")),
    }
}

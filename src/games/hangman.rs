//! Hangman's dialogue, for any host: honest, evil, daily or a race's.

use std::sync::Arc;
use std::time::SystemTime;

use super::gallows::{Gallows, Mistake};
use super::{Dealer, Game, Kind, Progress, hint_for};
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
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Notice> {
    Ok(Box::new(Hangman::new(dealer.deal(request)?, Honest)))
}

/// Whoever holds the word. The defaults are an honest host's.
pub trait Host: Send + Sync {
    fn introduce(&self, out: &mut Vec<Block>);

    /// Whether the word can no longer change.
    fn is_settled(&self) -> bool {
        true
    }

    /// A chance to exchange the secret before `guess` is judged.
    fn reconsider(&mut self, _gallows: &mut Gallows, _guess: &Guess, _dealer: &Dealer) {}

    fn reveals(&self, _outcome: Outcome) -> bool {
        true
    }

    fn sign_off(&self, _gallows: &Gallows, _outcome: Outcome, _dealer: &mut Dealer, _out: &mut Vec<Block>) {}
}

struct Honest;

impl Host for Honest {
    fn introduce(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Hangman!").into());
    }
}

pub struct Hangman<H> {
    gallows: Gallows,
    host: H,
}

impl<H: Host> Hangman<H> {
    pub fn new(secret: Arc<Secret>, host: H) -> Self {
        Self { gallows: Gallows::new(secret), host }
    }
}

impl<H: Host> Game for Hangman<H> {
    fn prompt(&self) -> &'static str {
        "hangman"
    }

    fn open(&self, out: &mut Vec<Block>) {
        self.host.introduce(out);
        let count = self.gallows.secret.letters().count();
        let length = counted(count, "letter", "letters");
        let alphabet = if self.gallows.is_in_a_to_z() { "" } else { ", some outside A to Z" };
        let stuck = if self.host.is_settled() { "/hint" } else { "/help" };
        let text = format!("{length}{alphabet}. Type a letter or the word. Stuck? Try {stuck}.");
        out.push(Notice::new(Code::HowToPlay, text).field("letters", count).into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(Block::Board(self.gallows.board()));
    }

    fn hint(&self) -> Notice {
        if self.host.is_settled() {
            hint_for(&self.gallows.secret)
        } else {
            Notice::refusal(
                Code::NoHint,
                "There is no hint while the host can still change the word. Try /best.",
            )
        }
    }

    fn claims(&self, line: &str) -> bool {
        self.host.is_settled() && self.gallows.secret.is(line)
    }

    fn play(&mut self, line: &str, dealer: &Dealer, out: &mut Vec<Block>) -> Option<Outcome> {
        let guess = self.gallows.read(line).map_err(|mistake| out.push(explain(mistake).into())).ok()?;
        self.host.reconsider(&mut self.gallows, &guess, dealer);
        self.gallows.apply(&guess);
        let outcome = self.gallows.outcome();
        let answer = outcome.filter(|&outcome| outcome == Outcome::Lost).and_then(|lost| self.reveal(lost));
        out.push(Block::Board(Board { guess: Some(guess), answer, ..self.gallows.board() }));
        outcome
    }

    fn progress(&self) -> Progress {
        self.gallows.progress()
    }

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        self.host.reveals(outcome).then(|| self.gallows.secret.revealed())
    }

    fn may_search(&self) -> bool {
        !self.host.is_settled()
    }

    fn position(&self) -> Option<Position> {
        Some(self.gallows.position())
    }

    fn sign_off(&self, outcome: Outcome, dealer: &mut Dealer, out: &mut Vec<Block>) {
        self.host.sign_off(&self.gallows, outcome, dealer, out);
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

//! Hello Word: a hint, five yes-or-no letter tries, and one guess.

use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::game::{Game, Kind, Progress, Step, hint_for};
use crate::screen::{Block, Code, Notice, Outcome, Tone, counted};
use crate::words::{Letter, Secret, first_word, letters};

const TRIES: usize = 5;
const GUESS: &str = "guess";

pub static KIND: Kind = Kind {
    name: "hello",
    arguments: "[TOPIC]",
    summary: "Hello Word: a hint, five letter tries, one guess",
    rules: "Type a letter to hear whether the word has it, up to five times.\n\
            Type guess WORD when you know it. You get one guess.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: None,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Notice> {
    Ok(Box::new(Hello { secret: dealer.deal(request)?, tried: Vec::new(), wants_word: false }))
}

struct Hello {
    secret: Arc<Secret>,
    tried: Vec<Letter>,
    wants_word: bool,
}

impl Hello {
    fn tries_left(&self) -> usize {
        TRIES - self.tried.len()
    }

    fn try_letter(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        let Some(letter) = Letter::parse(line) else {
            let text = "Type one letter to try it, or guess WORD to answer.";
            out.push(Notice::refusal(Code::NotALetter, text).into());
            return Step::Unchanged;
        };
        if self.tried.contains(&letter) {
            let text = format!("You have already tried '{}'. Pick another.", letter.lower());
            out.push(Notice::refusal(Code::AlreadyGuessed, text).into());
            return Step::Unchanged;
        }
        self.tried.push(letter);
        out.push(self.answer(letter, self.tries_left()).into());
        if self.tries_left() == 0 {
            self.ask_for_word(out);
        }
        Step::Played
    }

    fn answer(&self, letter: Letter, tries_left: usize) -> Notice {
        let is_present = self.secret.contains(letter);
        let (verdict, tone) = if is_present {
            ("Yes, there is at least one", Tone::Good)
        } else {
            ("No, there is no", Tone::Bad)
        };
        let left = counted(tries_left, "try", "tries");
        Notice::new(Code::LetterTried, format!("{verdict} '{}' in the word. ({left} left)", letter.lower()))
            .tone(tone)
            .field("letter", letter.to_string())
            .field("hit", is_present)
            .field("tries_left", tries_left)
    }

    fn ask_for_word(&mut self, out: &mut Vec<Block>) -> Step {
        let step = if self.wants_word { Step::Unchanged } else { Step::Played };
        self.wants_word = true;
        out.push(self.instructions().into());
        step
    }

    fn instructions(&self) -> Notice {
        if self.wants_word {
            return Notice::new(Code::AskWord, "What is the word?");
        }
        let left = counted(self.tries_left(), "try", "tries");
        let text = format!("Type a letter to see if it is in the word, or guess WORD. ({left} left)");
        Notice::new(Code::AskLetter, text).field("tries_left", self.tries_left())
    }

    fn judge(&self, word: &str, out: &mut Vec<Block>) -> Step {
        if self.secret.is(word) {
            Step::Ended(Outcome::Won)
        } else if letters(word).next().is_some() {
            Step::Ended(Outcome::Lost)
        } else {
            out.push(
                Notice::refusal(Code::NotAWord, "That is not a word. Spell your guess in letters.").into(),
            );
            Step::Unchanged
        }
    }
}

/// What follows `guess`, if that is the line's first word.
fn after_guess(line: &str) -> Option<&str> {
    let (first, rest) = first_word(line);
    first.eq_ignore_ascii_case(GUESS).then_some(rest)
}

impl Game for Hello {
    fn prompt(&self) -> &'static str {
        if self.wants_word { "word" } else { "hello" }
    }

    fn open(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Welcome to Hello Word!").into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.hint().into());
        for (&letter, tries_left) in self.tried.iter().zip((0..TRIES).rev()) {
            out.push(self.answer(letter, tries_left).into());
        }
        out.push(self.instructions().into());
    }

    fn hint(&self) -> Notice {
        hint_for(&self.secret)
    }

    fn claims(&self, line: &str) -> bool {
        self.wants_word && self.secret.is(line)
    }

    fn play(&mut self, line: &str, _dealer: &mut Dealer, out: &mut Vec<Block>) -> Step {
        match after_guess(line).filter(|_| !self.claims(line)) {
            Some("") => self.ask_for_word(out),
            Some(word) => self.judge(word, out),
            None if self.wants_word => self.judge(line, out),
            None => self.try_letter(line, out),
        }
    }

    fn progress(&self) -> Progress {
        let misses = self.tried.iter().filter(|&&letter| !self.secret.contains(letter)).count() as u8;
        Progress { has_guessed: !self.tried.is_empty(), misses, found: 0 }
    }

    fn reveal(&self, _outcome: Outcome) -> Option<String> {
        Some(self.secret.revealed())
    }
}

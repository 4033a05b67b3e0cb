//! Hello Word: a hint, five yes-or-no letter tries, and one guess.

use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::commands::{GIVE_UP, GUESS, after_guess};
use super::dealer::Dealer;
use super::game::{Game, Kind, NewGame, RaceWord, Step, hint_for, refuse, restore, view_of_blocks};
use super::progress::Progress;
use crate::protocol::{Block, GameView, Message, NotAWord, Outcome, Repeat};
use crate::words::{Letter, MAX_WORD_CHARS, Secret, Verdict, cells, letters};

pub const TRIES: usize = 5;

pub static KIND: Kind = Kind {
    name: "hello",
    title: "Hello Word",
    arguments: "[TOPIC]",
    summary: "Play Hello Word: a hint, five letters, one guess",
    rules: "Type a letter to hear whether the word has it, up to five times.\n\
            Type guess WORD when you know it. You get one guess.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: Some(race),
    restore: restore::<Hello<Hinted>>,
    uses_list: true,
    needs_hints: false,
    ranks_by_letters_tried: true,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    Ok(Hello::new(dealer.deal(request)?, Hinted { is_race: false }).into())
}

fn race(word: &RaceWord) -> Box<dyn Game> {
    Box::new(Hello::new(Arc::clone(&word.secret), Hinted { is_race: true }))
}

/// A letter that was tried, and whether the word has it.
pub type Try = (Letter, bool);

/// What the player has to go on besides their tries, and so which answers are fair.
pub trait Riddle: Clone + Serialize + Send + Sync + 'static {
    fn kind(&self) -> &'static Kind;

    fn introduce(&self, out: &mut Vec<Block>);

    fn pose(&self, secret: &Secret) -> Message;

    fn hint(&self, secret: &Secret) -> Message {
        self.pose(secret)
    }

    /// Adds anything that follows from the tries so far, of which there is at least one.
    fn sum_up(&self, _tries: &[Try], _out: &mut Vec<Block>) {}

    /// Judges an answer, or refuses it at no cost.
    fn judge(&self, secret: &Secret, answer: &str) -> Result<Verdict, Message>;

    /// Whether `line` is an answer even though it looks like a command.
    fn claims(&self, secret: &Secret, line: &str) -> bool;

    fn reveals(&self, _outcome: Outcome) -> bool {
        true
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Hinted {
    is_race: bool,
}

impl Riddle for Hinted {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, out: &mut Vec<Block>) {
        if !self.is_race {
            out.push(KIND.announce("Welcome to Hello Word!").into());
        }
    }

    fn pose(&self, secret: &Secret) -> Message {
        hint_for(secret)
    }

    fn judge(&self, secret: &Secret, answer: &str) -> Result<Verdict, Message> {
        Ok(secret.judge(answer))
    }

    fn claims(&self, secret: &Secret, line: &str) -> bool {
        matches!(secret.judge(line), Verdict::Right | Verdict::AlsoRight)
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        !self.is_race || outcome == Outcome::Won
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hello<R> {
    secret: Arc<Secret>,
    riddle: R,
    tries: Vec<Try>,
    wants_word: bool,
    /// The one guess, once it has been made.
    answer: Option<(Box<str>, Verdict)>,
}

impl<R: Riddle> Hello<R> {
    pub fn new(secret: Arc<Secret>, riddle: R) -> Self {
        Self { secret, riddle, tries: Vec::new(), wants_word: false, answer: None }
    }

    fn tries_left(&self) -> usize {
        TRIES.saturating_sub(self.tries.len())
    }

    fn try_letter(&mut self, letter: Letter, out: &mut Vec<Block>) -> Step {
        if self.tries_left() == 0 {
            return refuse(Message::NotAWord(NotAWord::OutOfTries), out);
        }
        if letter.is_jamo() {
            return refuse(Message::NotASyllable, out);
        }
        if self.tries.iter().any(|&(tried, _)| tried == letter) {
            return refuse(Message::AlreadyGuessed(Repeat::Try(letter)), out);
        }
        let tried = (letter, self.secret.contains(letter));
        self.tries.push(tried);
        out.push(tell_try(tried, self.tries_left()).into());
        self.riddle.sum_up(&self.tries, out);
        self.wants_word = self.tries_left() == 0;
        if self.wants_word {
            out.push(self.instructions().into());
        }
        Step::Played
    }

    fn ask_for_word(&mut self, out: &mut Vec<Block>) -> Step {
        let step = if self.wants_word { Step::Unchanged } else { Step::Played };
        self.wants_word = true;
        out.push(self.instructions().into());
        step
    }

    fn instructions(&self) -> Message {
        let (tries_left, game) = (self.tries_left(), self.riddle.kind().name);
        if self.wants_word {
            Message::AskWord { tries_left, game }
        } else {
            Message::AskLetter { tries_left, game }
        }
    }

    fn guess(&mut self, answer: &str, out: &mut Vec<Block>) -> Step {
        if letters(answer).next().is_none() {
            return refuse(Message::NotAWord(NotAWord::NoLetters), out);
        }
        let verdict = match self.riddle.judge(&self.secret, answer) {
            Ok(verdict) => verdict,
            Err(refusal) => return refuse(refusal, out),
        };
        let outcome = match verdict {
            Verdict::Right => Outcome::Won,
            Verdict::AlsoRight => {
                out.push(Message::AlsoRight.into());
                Outcome::Won
            }
            Verdict::Close => {
                out.push(Message::CloseAnswer.into());
                return Step::Unchanged;
            }
            Verdict::Wrong => Outcome::Lost,
        };
        self.answer = Some((answer.chars().take(MAX_WORD_CHARS).collect(), verdict));
        Step::Ended(outcome)
    }
}

fn tell_try((letter, hit): Try, tries_left: usize) -> Message {
    Message::LetterTried { letter, hit, tries_left }
}

/// The refusal for a line at `hello> ` that is not a letter. If it is a word, it says just what to type.
fn explain_how_to_guess(line: &str) -> Message {
    let is_word = letters(line).next().is_some()
        && line.chars().count() <= MAX_WORD_CHARS
        && cells(line).all(|cell| Letter::of_cell(cell).is_some() || " -'’".contains(cell));
    Message::NeedsGuess { suggestion: is_word.then(|| format!("{GUESS} {line}")) }
}

impl<R: Riddle> Game for Hello<R> {
    fn kind(&self) -> &'static Kind {
        self.riddle.kind()
    }

    fn prompt(&self) -> &'static str {
        if self.wants_word { "word" } else { "hello" }
    }

    fn open(&self, out: &mut Vec<Block>) {
        self.riddle.introduce(out);
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.riddle.pose(&self.secret).into());
        for (&tried, tries_left) in self.tries.iter().zip((0..TRIES).rev()) {
            out.push(tell_try(tried, tries_left).into());
        }
        if !self.tries.is_empty() {
            self.riddle.sum_up(&self.tries, out);
        }
        out.push(self.instructions().into());
    }

    fn view(&self) -> GameView {
        let mut view = view_of_blocks(self);
        if matches!(self.answer, Some((_, Verdict::AlsoRight))) {
            view.add(vec![Message::AlsoRight.into()]);
        }
        view
    }

    fn hint(&self) -> Message {
        self.riddle.hint(&self.secret)
    }

    fn claims(&self, line: &str) -> bool {
        self.wants_word && self.riddle.claims(&self.secret, line)
    }

    fn needs_guess_command(&self) -> bool {
        !self.wants_word
    }

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if line == GIVE_UP {
            return Step::Ended(Outcome::Lost);
        }
        if !line.starts_with('/') && self.claims(line) {
            return self.guess(line, out);
        }
        match (after_guess(line), Letter::parse(line)) {
            (Some(""), _) => self.ask_for_word(out),
            (Some(answer), _) => self.guess(answer, out),
            (None, Some(letter)) if !(self.wants_word && letter.is_syllable()) => {
                self.try_letter(letter, out)
            }
            (None, _) if self.wants_word => self.guess(line, out),
            (None, _) => refuse(explain_how_to_guess(line), out),
        }
    }

    fn progress(&self) -> Progress {
        let misses = self.tries.iter().filter(|&&(_, is_hit)| !is_hit).count() as u8;
        Progress { has_guessed: !self.tries.is_empty() || self.answer.is_some(), misses, found: 0 }
    }

    fn penalty(&self) -> u8 {
        self.tries.len() as u8
    }

    fn wrong_answers(&self) -> Vec<String> {
        match &self.answer {
            Some((answer, Verdict::Wrong)) => vec![answer.to_string()],
            _ => Vec::new(),
        }
    }

    fn reveal(&self, outcome: Outcome) -> Option<String> {
        self.riddle.reveals(outcome).then(|| self.secret.revealed())
    }
}

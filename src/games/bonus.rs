//! The wheel's last round: RSTLNE are given, the player picks four more letters, and the clock runs.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::commands::{DONE, GIVE_UP, GUESS, SOLVE, answers_in, is_done};
use super::dealer::Dealer;
use super::game::{Game, Kind, NewGame, Step, refuse, restore};
use super::progress::Progress;
use super::wheel::{CONSONANTS, Puzzle, VOWELS};
use crate::finder::{Finder, Position};
use crate::protocol::{BestPicks, Block, Contestant, Drawing, Message, NoHint, Outcome, WheelBoard, YOU};
use crate::words::{Letter, LetterSet, letters};

const GIVEN: LetterSet = LetterSet::of_key("rstlne");
const CONSONANTS_TO_PICK: usize = 3;
const TIME: Duration = Duration::from_secs(30);

/// The commonest letters after those that are given. They break ties between the solver's picks.
const BY_FREQUENCY: &str = "aoiuhdcmgpbywfkvxzjq";

pub static KIND: Kind = Kind {
    name: "bonus",
    title: "Bonus round",
    arguments: "",
    summary: "Pick four letters, then solve a phrase in 30 seconds",
    rules: "R, S, T, L, N and E are given. Pick three more consonants and a vowel: cdma\n\
            Then you have 30 seconds, and any number of answers. /done stops early.",
    commands: &[DONE, GUESS, SOLVE],
    sequel: None,
    start,
    race: None,
    restore: restore::<Bonus>,
    uses_list: false,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

fn start(_arguments: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    let mut puzzle = Puzzle::new(dealer.deal_puzzle());
    puzzle.call(GIVEN);
    Ok(Bonus { puzzle, time: Duration::ZERO, deadline: None, best: None }.into())
}

#[derive(Clone, Serialize, Deserialize)]
struct Bonus {
    puzzle: Puzzle,
    time: Duration,
    /// Set once the letters have been picked.
    deadline: Option<Duration>,
    /// The solver's picks, once the game is over.
    best: Option<Vec<Letter>>,
}

impl Bonus {
    fn pick(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        let picks = letters(line).collect::<LetterSet>() - GIVEN;
        let is_allowed = letters(line).count() == CONSONANTS_TO_PICK + 1
            && (picks & CONSONANTS).len() == CONSONANTS_TO_PICK
            && (picks & VOWELS).len() == 1;
        if !is_allowed {
            return refuse(Message::BadPicks, out);
        }
        self.puzzle.call(picks);
        self.deadline = Some(self.time + TIME);
        self.show(out);
        Step::Played
    }

    /// How `line` ends the game, if it does.
    fn ending(&self, line: &str) -> Option<Outcome> {
        match self.deadline {
            Some(deadline) if deadline < self.time => Some(Outcome::Lost),
            Some(_) if self.is_answer(line) => Some(Outcome::Won),
            _ => (line == GIVE_UP || is_done(line)).then_some(Outcome::Lost),
        }
    }

    fn is_answer(&self, line: &str) -> bool {
        answers_in(line).any(|answer| self.puzzle.secret().is(answer))
    }

    /// The puzzle as it was dealt, with `picks` called too.
    fn dealt_with(&self, picks: LetterSet) -> Puzzle {
        let mut puzzle = Puzzle::new(self.puzzle.secret().clone());
        puzzle.call(GIVEN | picks);
        puzzle
    }
}

/// The consonants and the vowel that the solver expects to turn the most tiles. It sees only the board.
fn best_picks(position: &Position, finder: &Finder) -> Vec<Letter> {
    let expected = finder.expected_tiles(position);
    let tiles = |letter: &Letter| letter.index().map_or(0.0, |index| expected[index]);
    let mut ranked: Vec<Letter> = letters(BY_FREQUENCY).collect();
    ranked.sort_by(|one, other| tiles(other).total_cmp(&tiles(one)));
    let best =
        |kind: LetterSet, count: usize| ranked.iter().filter(move |&&letter| kind.has(letter)).take(count);
    best(CONSONANTS, CONSONANTS_TO_PICK).chain(best(VOWELS, 1)).copied().collect()
}

impl Game for Bonus {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn open(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("R, S, T, L, N and E are on the board already.").into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        let (you, player) = (Some(YOU.to_owned()), Contestant { name: YOU.to_owned(), money: 0, banked: 0 });
        let block = WheelBoard { turn: you.clone(), you, players: vec![player], ..self.puzzle.block() };
        out.push(block.drawn(Drawing::Whole));
        out.push(if self.deadline.is_some() { Message::AskPhrase } else { Message::AskPicks }.into());
    }

    fn hint(&self) -> Message {
        Message::NoHint(NoHint::Puzzle)
    }

    fn claims(&self, line: &str) -> bool {
        self.deadline.is_some() && self.is_answer(line)
    }

    fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if self.ending(line).is_some() {
            // The end needs the solver's picks.
            Step::Slow
        } else if self.deadline.is_none() {
            self.pick(line, out)
        } else {
            out.push(if line.is_empty() { Message::AskPhrase } else { Message::WrongAnswer }.into());
            Step::Unchanged
        }
    }

    fn play_slowly(&mut self, line: &str, finder: &Finder, out: &mut Vec<Block>) -> Step {
        let Some(outcome) = self.ending(line) else { return self.play(line, out) };
        if self.deadline.is_some_and(|deadline| deadline < self.time) {
            out.push(Message::TimeUp.into());
        }
        self.best = Some(best_picks(&self.dealt_with(LetterSet::NONE).position(), finder));
        Step::Ended(outcome)
    }

    fn progress(&self) -> Progress {
        Progress { has_guessed: self.deadline.is_some(), ..Progress::default() }
    }

    fn reveal(&self, _outcome: Outcome) -> Option<String> {
        Some(self.puzzle.secret().revealed())
    }

    fn position(&self) -> Option<Position> {
        Some(self.puzzle.position())
    }

    fn sign_off(&self, _outcome: Outcome, out: &mut Vec<Block>) {
        let Some(best) = &self.best else { return };
        let (blanks, solvers) =
            (self.dealt_with(LetterSet::NONE).blanks(), self.dealt_with(best.iter().copied().collect()));
        let picks = BestPicks {
            letters: best.iter().map(|letter| letter.upper()).collect(),
            board: solvers.board(),
            tiles: blanks - solvers.blanks(),
            your_tiles: self.deadline.map(|_| blanks - self.puzzle.blanks()),
        };
        out.push(Message::BestPicks(Box::new(picks)).into());
    }
}

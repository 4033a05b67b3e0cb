//! A timed sheet of part-filled boards, to be solved in any order.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::commands::{DONE, GIVE_UP, GUESS, SOLVE, answers_in, is_done};
use super::dealer::Dealer;
use super::game::{Game, Kind, NewGame, Step, restore};
use super::progress::Progress;
use super::wheel::Puzzle;
use crate::protocol::{AuditionRow, Block, Message, NoHint, Outcome, Table};
use crate::words::{Letter, Secret, Selection};

const BOARDS: usize = 16;
const TIME: Duration = Duration::from_secs(300);

/// A board has as many whole letters as keep the part of its tiles that are turned within this.
const MOST_SHOWN: f64 = 0.55;

/// With a space between its tiles, a longer phrase would not fit a terminal's line beside its category.
const LONGEST_PHRASE: usize = 26;

pub static KIND: Kind = Kind {
    name: "audition",
    title: "Audition",
    arguments: "",
    summary: "Solve 16 part-filled boards in five minutes",
    rules: "Type any board's whole phrase, in any order. Wrong answers cost nothing.\n\
            Solve three quarters of them in five minutes to pass. /done stops early.",
    commands: &[DONE, GUESS, SOLVE],
    sequel: None,
    start,
    race: None,
    restore: restore::<Audition>,
    uses_list: false,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

fn start(_arguments: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    let puzzles = dealer.library.puzzles();
    let all = dealer.library.pool(puzzles, Selection::default());
    let is_short = |index: &u32| puzzles.word(*index).len() <= LONGEST_PHRASE;
    let mut pool: Vec<u32> = all.iter().copied().filter(is_short).collect();
    if pool.len() < BOARDS {
        pool = all.to_vec();
    }
    let mut boards = Vec::new();
    while boards.len() < BOARDS && !pool.is_empty() {
        let secret = dealer.deck.deal(puzzles, &pool);
        // Otherwise a deck that starts afresh could deal it again, on the same sheet.
        pool.retain(|&index| puzzles.word(index) != secret.word());
        boards.push(part_filled(secret, dealer.deck.random()));
    }
    Ok(Audition { boards, time: Duration::ZERO, has_answered: false, is_over: false }.into())
}

fn part_filled(secret: Arc<Secret>, luck: u64) -> Puzzle {
    let mut puzzle = Puzzle::new(secret);
    let mut order: Vec<usize> = puzzle.uncalled().indices().collect();
    order.shuffle(&mut ChaCha8Rng::seed_from_u64(luck));
    for index in order {
        let mut fuller = puzzle.clone();
        fuller.call(Letter::from_index(index).into());
        if fuller.share_shown() <= MOST_SHOWN {
            puzzle = fuller;
        }
    }
    puzzle
}

#[derive(Clone, Serialize, Deserialize)]
struct Audition {
    /// One that is solved is revealed.
    boards: Vec<Puzzle>,
    time: Duration,
    has_answered: bool,
    is_over: bool,
}

impl Audition {
    fn solved(&self) -> usize {
        self.boards.iter().filter(|board| board.is_revealed()).count()
    }

    /// A board that is solved already counts too.
    fn board_answered_by(&self, line: &str) -> Option<usize> {
        let is_answered =
            |&index: &usize| answers_in(line).any(|answer| self.boards[index].secret().is(answer));
        (0..self.boards.len()).filter(is_answered).min_by_key(|&index| self.boards[index].is_revealed())
    }

    fn table(&self) -> Block {
        let row = |(number, board): (usize, &Puzzle)| AuditionRow {
            number,
            category: board.category().to_owned(),
            board: if self.is_over { board.secret().revealed() } else { board.board() },
            solved: board.is_revealed(),
        };
        Table::Audition((1..).zip(&self.boards).map(row).collect()).into()
    }

    fn finish(&mut self, may_pass: bool, out: &mut Vec<Block>) -> Step {
        self.is_over = true;
        let (solved, boards) = (self.solved(), self.boards.len());
        let pass_mark = (3 * boards).div_ceil(4);
        out.extend([self.table(), Message::AuditionDone { solved, boards, pass_mark }.into()]);
        Step::Ended(if may_pass && solved >= pass_mark { Outcome::Won } else { Outcome::Lost })
    }
}

impl Game for Audition {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn open(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Type any of these phrases, in any order. /done stops early.").into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.table());
    }

    fn hint(&self) -> Message {
        Message::NoHint(NoHint::Puzzle)
    }

    fn claims(&self, line: &str) -> bool {
        self.board_answered_by(line).is_some()
    }

    fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    fn deadline(&self) -> Option<Duration> {
        Some(TIME)
    }

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if self.time > TIME {
            out.push(Message::TimeUp.into());
            return self.finish(true, out);
        }
        let Some(index) = self.board_answered_by(line) else {
            if line == GIVE_UP || is_done(line) {
                return self.finish(line != GIVE_UP, out);
            }
            out.push(if line.is_empty() { self.table() } else { Message::WrongAnswer.into() });
            return Step::Unchanged;
        };
        let is_repeat = self.boards[index].is_revealed();
        self.boards[index].reveal();
        self.has_answered = true;
        if self.solved() == self.boards.len() {
            return self.finish(true, out);
        }
        let solved =
            Message::BoardSolved { number: index + 1, solved: self.solved(), boards: self.boards.len() };
        out.extend([self.table(), solved.into()]);
        if is_repeat { Step::Unchanged } else { Step::Played }
    }

    fn progress(&self) -> Progress {
        Progress { has_guessed: self.has_answered, ..Progress::default() }
    }

    /// Its table has the answers.
    fn reveal(&self, _outcome: Outcome) -> Option<String> {
        None
    }
}

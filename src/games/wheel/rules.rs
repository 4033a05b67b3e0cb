//! The rules of one puzzle: whose turn it is, what a move does, and who banks what.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::puzzle::{CONSONANTS, Puzzle, VOWELS};
use crate::games::commands::own_command;
use crate::protocol::{
    BadMove, Contestant, Guess, Message, Passing, Repeat, VOWEL_PRICE, WEDGES, Wedge, WheelBoard, WheelEvent,
};
use crate::words::{Letter, Secret, letters};

/// What a solver banks, however little they have earned.
const LEAST_PRIZE: u32 = 1000;

/// A puzzle is given up once the turn has gone round this often with no letter called. So every puzzle ends, even
/// if nobody can buy the vowels that are left, or everyone is idle.
const FRUITLESS_LAPS: usize = 3;

/// How many wrong solutions are remembered, so that house players do not repeat them.
const MAX_WRONG_SOLUTIONS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Spin,
    Call(Letter),
    Buy(Letter),
    Solve(String),
    Pass(Passing),
}

impl Move {
    /// A command may have a `/` before it.
    pub fn read(line: &str) -> Result<Self, Message> {
        let (command, rest) = own_command(line);
        let plain_letter = |text: &str| Letter::parse(text).filter(|letter| letter.index().is_some());
        let made = match command.to_lowercase().as_str() {
            "spin" if rest.is_empty() => Ok(Self::Spin),
            "pass" if rest.is_empty() => Ok(Self::Pass(Passing::Passed)),
            "buy" => plain_letter(rest).map(Self::Buy).ok_or(BadMove::NoVowel),
            "solve" if letters(rest).next().is_none() => Err(BadMove::NoSolution),
            "solve" => Ok(Self::Solve(rest.to_owned())),
            _ => plain_letter(line).map(Self::Call).ok_or(BadMove::Unknown),
        };
        made.map_err(Message::BadMove)
    }

    /// What a person would type to make it.
    pub fn line(&self) -> String {
        match self {
            Self::Spin => "spin".to_owned(),
            Self::Call(letter) => letter.to_string(),
            Self::Buy(vowel) => format!("buy {vowel}"),
            Self::Solve(phrase) => format!("solve {phrase}"),
            Self::Pass(_) => "pass".to_owned(),
        }
    }
}

/// One puzzle and those who are playing it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wheel {
    puzzle: Puzzle,
    players: Vec<Contestant>,
    /// One for each player. The turn passes over anyone who has left.
    has_left: Vec<bool>,
    turn: usize,
    /// A spin that awaits its consonant.
    stake: Option<u32>,
    /// Decides the next spin.
    luck: u64,
    turns_since_a_letter: usize,
    wrong_solutions: Vec<String>,
    solver: Option<usize>,
    /// What the solver has banked.
    prize: u32,
}

impl Wheel {
    /// `players` has each name, with what they have banked so far. It must not be empty.
    pub fn new(secret: Arc<Secret>, players: Vec<(String, u32)>, first: usize, luck: u64) -> Self {
        Self {
            puzzle: Puzzle::new(secret),
            has_left: vec![false; players.len()],
            turn: first % players.len(),
            players: players
                .into_iter()
                .map(|(name, banked)| Contestant { name, money: 0, banked })
                .collect(),
            stake: None,
            luck,
            turns_since_a_letter: 0,
            wrong_solutions: Vec::new(),
            solver: None,
            prize: 0,
        }
    }

    /// Whether its parts agree, as they must in one that has been read back.
    pub fn is_whole(&self) -> bool {
        let count = self.players.len();
        self.turn < count && self.has_left.len() == count && self.solver.is_none_or(|solver| solver < count)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn players(&self) -> &[Contestant] {
        &self.players
    }

    /// The index of the player who is to move.
    pub fn turn(&self) -> usize {
        self.turn
    }

    pub fn is_over(&self) -> bool {
        self.puzzle.is_revealed()
    }

    pub fn solver(&self) -> Option<usize> {
        self.solver
    }

    /// What the solver has banked, or 0 if there is none.
    pub fn prize(&self) -> u32 {
        self.prize
    }

    pub fn wrong_solutions(&self) -> &[String] {
        &self.wrong_solutions
    }

    /// What everyone may see. It is still to be told who is looking, and which puzzle of the game this is.
    pub fn block(&self) -> WheelBoard {
        WheelBoard {
            turn: self.players.get(self.turn).filter(|_| !self.is_over()).map(|player| player.name.clone()),
            stake: self.stake,
            players: self.players.clone(),
            only_vowels: !self.is_over() && self.has_only_vowels_left(),
            ..self.puzzle.block()
        }
    }

    /// Makes a move for `player`, and adds what happened to `events`. A move that is refused changes nothing.
    pub fn play(&mut self, player: usize, made: &Move, events: &mut Vec<WheelEvent>) -> Result<(), Message> {
        if player != self.turn || self.is_over() {
            return Err(Message::NotYourTurn { turn: self.players[self.turn].name.clone() });
        }
        self.check(made)?;
        match made {
            Move::Spin => self.spin(events),
            &Move::Call(letter) | &Move::Buy(letter) => self.call(letter, events),
            Move::Solve(phrase) if self.puzzle.secret().is(phrase) => self.solve(events),
            Move::Solve(phrase) => {
                self.wrong_solutions.insert(0, phrase.to_lowercase());
                self.wrong_solutions.truncate(MAX_WRONG_SOLUTIONS);
                self.pass(Passing::WrongSolution, events);
            }
            &Move::Pass(reason) => self.pass(reason, events),
        }
        Ok(())
    }

    /// Notes who has left and who is back. The turn moves on if its player has left.
    pub fn set_left(&mut self, has_left: impl Fn(usize) -> bool, events: &mut Vec<WheelEvent>) {
        self.has_left = (0..self.players.len()).map(has_left).collect();
        if !self.is_over() && self.has_left.contains(&false) && self.has_left[self.turn] {
            self.pass(Passing::Left, events);
        }
    }

    /// As if they had never been dealt in.
    pub fn remove(&mut self, player: usize) {
        self.players.remove(player);
        self.has_left.remove(player);
        if player == self.turn {
            self.stake = None;
        }
        self.turn =
            (self.turn - usize::from(player < self.turn)).checked_rem(self.players.len()).unwrap_or(0);
    }

    /// Ends the puzzle with no solver.
    pub fn abandon(&mut self) {
        self.puzzle.reveal();
        self.stake = None;
        self.players.iter_mut().for_each(|player| player.money = 0);
    }

    fn check(&self, made: &Move) -> Result<(), Message> {
        let money = self.players[self.turn].money;
        let flaw = match (made, self.stake) {
            (Move::Pass(_), _) => return Ok(()),
            (&Move::Buy(letter), None) if !VOWELS.has(letter) => BadMove::NoVowel,
            (&Move::Call(letter) | &Move::Buy(letter), _) if self.puzzle.called().has(letter) => {
                return Err(Message::AlreadyGuessed(Repeat::Guess(Guess::Letter(letter))));
            }
            (&Move::Call(letter), Some(_)) if CONSONANTS.has(letter) => return Ok(()),
            (_, Some(_)) => BadMove::ConsonantIsDue,
            (&Move::Call(letter), None) if VOWELS.has(letter) => BadMove::VowelsAreBought,
            (Move::Spin | Move::Call(_), None) if self.has_only_vowels_left() => BadMove::OnlyVowels,
            (Move::Call(_), None) => BadMove::SpinFirst,
            (Move::Buy(_), None) if money < VOWEL_PRICE => return Err(Message::CannotAfford { money }),
            (Move::Spin | Move::Buy(_) | Move::Solve(_), None) => return Ok(()),
        };
        Err(Message::BadMove(flaw))
    }

    fn has_only_vowels_left(&self) -> bool {
        (self.puzzle.uncalled() & CONSONANTS).is_empty()
    }

    fn spin(&mut self, events: &mut Vec<WheelEvent>) {
        let mut generator = ChaCha8Rng::seed_from_u64(self.luck);
        self.luck = generator.random();
        let value = WEDGES[generator.random_range(..WEDGES.len())];
        events.push(WheelEvent::Spun { player: self.name(), value });
        match value {
            Wedge::Money(stake) => self.stake = Some(stake),
            Wedge::LoseTurn => self.next_turn(events),
            Wedge::Bankrupt => {
                self.players[self.turn].money = 0;
                self.next_turn(events);
            }
        }
    }

    /// A consonant has a stake, and a vowel has none.
    fn call(&mut self, letter: Letter, events: &mut Vec<WheelEvent>) {
        let (stake, count) = (self.stake.take(), self.puzzle.call(letter.into()));
        let money = &mut self.players[self.turn].money;
        *money = match stake {
            Some(stake) => money.saturating_add(stake.saturating_mul(count)),
            None => *money - VOWEL_PRICE,
        };
        self.turns_since_a_letter = 0;
        events.push(WheelEvent::LetterCalled { player: self.name(), letter, count, stake });
        if self.puzzle.blanks() == 0 {
            self.solve(events);
        } else if count == 0 {
            self.next_turn(events);
        }
    }

    fn solve(&mut self, events: &mut Vec<WheelEvent>) {
        let solver = &mut self.players[self.turn];
        let prize = solver.money.max(LEAST_PRIZE);
        solver.banked = solver.banked.saturating_add(prize);
        (self.solver, self.prize) = (Some(self.turn), prize);
        self.abandon();
        events.push(WheelEvent::Solved { player: self.name(), phrase: self.puzzle.board(), prize });
    }

    fn pass(&mut self, reason: Passing, events: &mut Vec<WheelEvent>) {
        events.push(WheelEvent::Passed { player: self.name(), reason });
        self.next_turn(events);
    }

    fn next_turn(&mut self, events: &mut Vec<WheelEvent>) {
        let count = self.players.len();
        let mut others = (1..=count).map(|step| (self.turn + step) % count);
        self.turn = others.find(|&next| !self.has_left[next]).unwrap_or(self.turn);
        self.stake = None;
        self.turns_since_a_letter += 1;
        if self.turns_since_a_letter >= FRUITLESS_LAPS * count {
            self.abandon();
            events.push(WheelEvent::Unsolved { phrase: self.puzzle.board() });
        }
    }

    fn name(&self) -> String {
        self.players[self.turn].name.clone()
    }
}

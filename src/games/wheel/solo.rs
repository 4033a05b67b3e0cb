//! Three puzzles against two house players, whose moves follow the person's in the same reply.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::SystemTime;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::{Move, Wheel};
use super::seat::WheelSeat;
use super::{PUZZLES, choose_move};
use crate::finder::{Finder, Position};
use crate::games::commands::GIVE_UP;
use crate::games::game::{Game, Kind, NewGame, Step, restore, view_of_blocks};
use crate::games::house::{self, Level};
use crate::games::{Dealer, Progress};
use crate::protocol::{
    BadArguments, Block, Drawing, GameView, MatchStandingRow, Message, NoHint, Outcome, Table, WheelBoard,
    YOU,
};
use crate::words::Secret;

/// The person's place among the players. They move first in every puzzle.
const PERSON: usize = 0;

pub static KIND: Kind = Kind {
    name: "wheel",
    title: "Wheel",
    arguments: "[LEVEL]",
    summary: "Spin, buy vowels and solve three phrases",
    rules: "Type spin, and then a consonant: you earn the spin for each one on the board.\n\
            Or type buy and a vowel, for 250; or solve and the phrase; or pass.\n\
            A miss passes the turn. Only the solver banks their money, 1,000 at least.",
    commands: &["spin", "buy", "solve", "pass"],
    sequel: None,
    start,
    race: None,
    restore: restore_solo_or_seat,
    uses_list: false,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

fn start(level: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    let level =
        Level::typed(level).ok_or(Message::BadArguments(BadArguments::Level { command: KIND.name }))?;
    let rivals = house::NAMES.iter().take(2).map(|name| format!("{name}{}", house::LABEL));
    let players: Vec<(String, u32)> =
        [YOU.to_owned()].into_iter().chain(rivals).map(|name| (name, 0)).collect();
    Ok(SoloWheel {
        level,
        solved: vec![0; players.len()],
        wheel: Wheel::new(dealer.deal_puzzle(), players, PERSON, dealer.deck.random()),
        to_come: (1..PUZZLES).map(|_| dealer.deal_puzzle()).collect(),
        luck: dealer.deck.random(),
        has_moved: false,
        has_given_up: false,
    }
    .into())
}

fn restore_solo_or_seat(saved: Value) -> serde_json::Result<Box<dyn Game>> {
    if saved.get("board").is_some() {
        return restore::<WheelSeat>(saved);
    }
    let game = SoloWheel::deserialize(saved)?;
    if !game.wheel.is_whole() || game.solved.len() != game.wheel.players().len() {
        return Err(serde::de::Error::custom("the game cannot be played"));
    }
    Ok(Box::new(game))
}

#[derive(Clone, Serialize, Deserialize)]
struct SoloWheel {
    level: Level,
    wheel: Wheel,
    to_come: VecDeque<Arc<Secret>>,
    /// How many puzzles each player has solved.
    solved: Vec<u32>,
    /// For the house players, and the later puzzles' spins.
    luck: u64,
    has_moved: bool,
    has_given_up: bool,
}

impl SoloWheel {
    fn block(&self) -> WheelBoard {
        let puzzle = PUZZLES.saturating_sub(self.to_come.len() as u32);
        WheelBoard { you: Some(YOU.to_owned()), puzzle, puzzles: PUZZLES, ..self.wheel.block() }
    }

    fn make_move(&mut self, player: usize, made: &Move, out: &mut Vec<Block>) -> Result<(), Message> {
        let mut events = Vec::new();
        self.wheel.play(player, made, &mut events)?;
        if self.wheel.solver().is_some() {
            self.solved[player] += 1;
        }
        out.extend(events.into_iter().map(|event| Block::from(event.told_to(YOU))));
        Ok(())
    }

    /// Plays the person's line. With no `finder`, gives up as soon as a house player would have to move.
    fn advance(&mut self, line: &str, finder: Option<&Finder>, out: &mut Vec<Block>) -> Step {
        if let Err(refusal) = Move::read(line).and_then(|made| self.make_move(PERSON, &made, out)) {
            out.extend([refusal.into(), self.block().drawn(Drawing::Nothing)]);
            return Step::Unchanged;
        }
        self.has_moved = true;
        let mut luck = ChaCha8Rng::seed_from_u64(self.luck);
        self.luck = luck.random();
        while !self.wheel.is_over() && self.wheel.turn() != PERSON {
            let Some(finder) = finder else { return Step::Slow };
            let made = choose_move(self.level, &self.wheel, finder, &mut luck);
            self.make_move(self.wheel.turn(), &made, out).expect("a house player's move is always allowed");
        }
        if self.wheel.is_over() {
            let Some(next) = self.to_come.pop_front() else {
                // The standings come before the outcome, which is the whole game's and not the last puzzle's.
                out.extend([
                    self.block().drawn(Drawing::Nothing),
                    Table::MatchStandings(self.standings()).into(),
                ]);
                let is_winner = self.winners().iter().any(|name| name == YOU) && self.solved[PERSON] > 0;
                return Step::Ended(if is_winner { Outcome::Won } else { Outcome::Lost });
            };
            let players = self.wheel.players().iter().map(|player| (player.name.clone(), player.banked));
            self.wheel = Wheel::new(next, players.collect(), PERSON, luck.random());
        }
        // After a spin the board is as it was, and is still on the screen.
        let block = self.block();
        let drawing = if block.stake.is_some() { Drawing::Nothing } else { Drawing::Whole };
        out.push(block.drawn(drawing));
        Step::Played
    }

    /// Best first. Someone who gives up forfeits what they had banked.
    fn standings(&self) -> Vec<MatchStandingRow> {
        let points = |index: usize| match index {
            PERSON if self.has_given_up => 0,
            _ => self.wheel.players()[index].banked,
        };
        let indices = 0..self.solved.len();
        let row = |index: usize| MatchStandingRow {
            place: Some(1 + indices.clone().filter(|&other| points(other) > points(index)).count()),
            player: self.wheel.players()[index].name.clone(),
            misses: None,
            gained: if self.wheel.solver() == Some(index) { self.wheel.prize() } else { 0 },
            points: points(index),
            solved: self.solved[index],
        };
        let mut rows: Vec<MatchStandingRow> = indices.clone().map(row).collect();
        rows.sort_by_key(|row| Reverse(row.points));
        rows
    }

    fn winners(&self) -> Vec<String> {
        self.standings().into_iter().filter(|row| row.place == Some(1)).map(|row| row.player).collect()
    }
}

impl Game for SoloWheel {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn open(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Three puzzles, against two house players. Bank the most money.").into());
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.block().drawn(Drawing::Whole));
    }

    fn view(&self) -> GameView {
        let standings = if self.wheel.is_over() { self.standings() } else { Vec::new() };
        GameView { standings, ..view_of_blocks(self) }
    }

    fn hint(&self) -> Message {
        Message::NoHint(NoHint::Puzzle)
    }

    fn claims(&self, _line: &str) -> bool {
        false
    }

    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step {
        if line == GIVE_UP {
            self.has_given_up = true;
            self.wheel.abandon();
            out.push(Table::MatchStandings(self.standings()).into());
            return Step::Ended(Outcome::Lost);
        }
        // The move is tried on a copy, since one that turns out to be slow must change nothing here.
        let (mut copy, mut blocks) = (self.clone(), Vec::new());
        let step = copy.advance(line, None, &mut blocks);
        if !matches!(step, Step::Slow) {
            *self = copy;
            out.append(&mut blocks);
        }
        step
    }

    fn play_slowly(&mut self, line: &str, finder: &Finder, out: &mut Vec<Block>) -> Step {
        self.advance(line, Some(finder), out)
    }

    fn progress(&self) -> Progress {
        Progress { has_guessed: self.has_moved, ..Progress::default() }
    }

    /// A puzzle that was played to its end has been read out already.
    fn reveal(&self, outcome: Outcome) -> Option<String> {
        (self.has_given_up || outcome == Outcome::Abandoned).then(|| self.wheel.puzzle().secret().revealed())
    }

    fn position(&self) -> Option<Position> {
        Some(self.wheel.puzzle().position())
    }

    fn sign_off(&self, outcome: Outcome, out: &mut Vec<Block>) {
        if outcome == Outcome::Abandoned {
            return;
        }
        let (standings, winners) = (self.standings(), self.winners());
        let (points, is_you) = (standings[0].points, winners == [YOU]);
        out.push(Message::MatchEnded { winners, points, is_you }.into());
    }
}

//! The running round, with what the room knows of each board and shows to nobody.

use std::time::Duration;

use super::messages::Move;
use super::name::Name;
use super::round::{Entry, Member, NOBODY, PlayerId, Round};
use crate::games::Progress;

#[derive(Debug)]
pub struct Race {
    pub round: Round,
    /// One for each of the round's entries, in the same order.
    pub boards: Vec<Board>,
}

#[derive(Debug)]
pub struct Board {
    /// Playing these again gives the same game.
    pub moves: Vec<Box<str>>,
    pub wrong_answers: Vec<String>,
    /// Its player has dropped, and can take it up again.
    pub is_held: bool,
    /// Names its result in a class's store, however many times that is written.
    pub result_id: i64,
}

impl Race {
    pub fn deal_in(&mut self, member: Member, is_ranked: bool, result_id: i64) {
        self.round.entries.push(Entry {
            member,
            progress: Progress::default(),
            penalty: 0,
            outcome: None,
            time: Duration::ZERO,
            cut_off: None,
            is_ranked,
        });
        self.boards.push(Board { moves: Vec::new(), wrong_answers: Vec::new(), is_held: false, result_id });
    }

    pub fn index_of_name(&self, name: &Name) -> Option<usize> {
        self.round.entries.iter().position(|entry| entry.member.name == *name)
    }

    /// The index of the board that `id` is still playing.
    pub fn index_of_player(&self, id: PlayerId) -> Option<usize> {
        self.round.entries.iter().position(|entry| entry.member.id == id && entry.outcome.is_none())
    }

    pub fn record(&mut self, index: usize, made: Move) {
        let (entry, board) = (&mut self.round.entries[index], &mut self.boards[index]);
        (entry.progress, entry.penalty) = (made.progress, made.penalty);
        board.wrong_answers = made.wrong_answers;
        board.moves.push(made.line);
    }

    /// Gives the entry at `index` to `id`, and opens it again if it was being held.
    pub fn hand_over(&mut self, index: usize, id: PlayerId) {
        let (entry, board) = (&mut self.round.entries[index], &mut self.boards[index]);
        entry.member.id = id;
        if board.is_held {
            (entry.outcome, board.is_held) = (None, false);
        }
    }

    /// Cuts the tie between `id` and their entry, if they come back under another name.
    pub fn disown(&mut self, id: PlayerId) {
        for entry in self.round.entries.iter_mut().filter(|entry| entry.member.id == id) {
            entry.member.id = NOBODY;
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.round.entries.remove(index);
        self.boards.remove(index);
    }
}

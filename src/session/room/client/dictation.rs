//! A member's side of a spelling test: a pupil's answers, and the teacher's words.

use std::sync::Arc;

use super::RoomClient;
use crate::protocol::{AnswerRow, Message, NextStep, Table, TestView};
use crate::rooms::{Dictation, Entry, Request, Round};
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::playing::Player;
use crate::session::room::marks;

impl RoomClient {
    /// The round that is under way, if it is a test.
    pub fn running_test(&self) -> Option<&Round> {
        self.seen.running.as_ref().filter(|round| round.test.is_some())
    }

    pub(super) fn dictation(&self) -> Option<&Dictation> {
        self.seen.running.as_ref()?.test.as_ref()
    }

    pub fn is_taking_test(&self) -> bool {
        self.running_test().is_some_and(|round| round.is_playing(self.me))
    }

    /// Sends the arguments of `/answer`, which the room reads.
    pub fn answer(&self, number_and_text: &str, out: &mut Output) {
        match self.running_test().filter(|_| self.is_taking_test()) {
            Some(round) => {
                out.request(Effect::AskRoom(Request::Move {
                    round: round.number,
                    line: number_and_text.into(),
                }));
            }
            None => out.say(Message::NoTest),
        }
    }

    /// A bare line answers the word that this pupil was last asked, even if the teacher has just moved on.
    pub(super) fn answer_current_word(&self, text: &str, out: &mut Output) {
        if let Some(test) = self.dictation() {
            self.answer(&format!("{} {text}", test.number), out);
        }
    }

    /// Shows a pupil what they have written so far.
    pub fn show_paper(&self, out: &mut Output) {
        let rows = (1..).zip(self.answers_so_far()).map(|(number, answer)| AnswerRow { number, answer });
        out.say(Table::Answers(rows.collect()));
        self.tell_word(out);
    }

    /// One for each word that has been asked.
    fn answers_so_far(&self) -> Vec<Option<String>> {
        let test = self.dictation().filter(|_| self.is_taking_test());
        let mut answers = self.answers.clone();
        answers.resize(test.map_or(0, |test| test.number), None);
        answers
    }

    /// For someone who is there when it starts, or who comes in later.
    pub(super) fn join_test(&mut self, round: &Round, player: &mut Player, now: Moment, out: &mut Output) {
        self.interrupt_practice(player, now, out);
        // A screen still shows the last game's word, which may be one of the test's.
        player.last_game = None;
        out.say(marks::started(round));
        if self.is_host() {
            out.say(Message::WhatNext(NextStep::GiveTest));
        } else if self.is_taking_test() {
            out.say(Message::WhatNext(NextStep::TakeTest));
        }
        self.tell_word(out);
    }

    /// Tells the host the current word, and anyone else only its number.
    pub(super) fn tell_word(&self, out: &mut Output) {
        let Some(test) = self.dictation() else { return };
        match marks::words_to_read(&self.seen, self.me).pop() {
            Some(word) => out.say(Message::TestWord(Box::new(word))),
            None => out.say(Message::TestQuestion { number: test.number, words: test.words }),
        }
    }

    pub(super) fn tell_marks(&mut self, round: &Round, out: &mut Output) {
        self.answers.clear();
        if let Some(entry) = self.own_paper(round) {
            marks::tell_pupil(round, entry, out);
            // An answer to the last word may still be on its way.
            self.may_be_guessing = true;
            self.cut_off_from = round.test.as_ref().and_then(|test| test.revealed.last().cloned());
        } else {
            out.say(marks::ended(round));
            if self.is_host() {
                out.say(Table::Marks(marks::mark_rows(round)));
            }
        }
        out.await_commit();
    }

    /// On coming in: the marks of a test that has just ended, for the teacher or a pupil who missed its end.
    pub(super) fn tell_missed_marks(&mut self, out: &mut Output) {
        let snapshot = Arc::clone(&self.seen);
        if let Some(round) = marks::last_test(&snapshot)
            && (self.is_host() || self.own_paper(round).is_some())
        {
            self.tell_marks(round, out);
        }
    }

    /// Their marked paper. One whose pupil was away at the end goes to whoever returns under that name.
    fn own_paper<'a>(&self, round: &'a Round) -> Option<&'a Entry> {
        let name = &self.seen.member(self.me)?.name;
        let is_theirs = |entry: &&Entry| entry.member.id == self.me || entry.has_left();
        round.entries.iter().filter(|entry| entry.member.name == *name).find(is_theirs)
    }

    /// The running test, or else the last round if that was a test.
    pub(super) fn test_view(&self) -> Option<TestView> {
        if let Some(round) = self.running_test() {
            return Some(TestView {
                round: round.number,
                read_out: marks::words_to_read(&self.seen, self.me),
                waiting_for: marks::waiting_for(&self.seen, self.me),
                answers: self.answers_so_far(),
                ..TestView::default()
            });
        }
        let round = marks::last_test(&self.seen)?;
        Some(TestView {
            round: round.number,
            marks: self.is_host().then(|| marks::mark_rows(round)),
            corrections: self.own_paper(round).map(|entry| marks::correction_rows(round, entry)),
            ..TestView::default()
        })
    }
}

//! Starting a spelling test and moving it on. The room runs it as a round, and `spelling_test.rs` has its rules.

use std::collections::HashSet;
use std::time::Duration;

use super::Room;
use crate::games::SPELL;
use crate::rooms::messages::{Refusal, Response};
use crate::rooms::round::{Member, Round};
use crate::rooms::running::{AnyContest, Running};
use crate::rooms::spelling_test::{MAX_TEST_WORDS, SpellingTest};

/// More words are drawn than a test needs, since a list may have the same word in several topics.
const WORDS_DRAWN: usize = 10 * MAX_TEST_WORDS;

impl Room {
    /// There is no countdown, since a line that was meant for practice is only an answer that can be replaced.
    pub(super) fn start_test(&mut self, topic: &str, now: Duration) -> Result<Response, Refusal> {
        self.require_class()?;
        let secrets = self.secrets();
        let pool = self.library.pool(&secrets, self.select(&secrets, topic)?);
        if self.running.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let pupils: Vec<Member> = self.roster.members().filter(|member| !self.is_host(member.id)).collect();
        if pupils.is_empty() {
            return Err(Refusal::NobodyToTest);
        }
        let mut words = self.deck.sample(&secrets, pool, WORDS_DRAWN);
        let mut drawn = HashSet::new();
        words.retain(|secret| drawn.insert(secret.word().to_owned()));
        words.truncate(MAX_TEST_WORDS);
        let test = SpellingTest::new(words, now);
        let number = self.next_round_number();
        let round = Round { test: Some(test.dictation()), ..Round::new(number, SPELL, now) };
        self.begin_round(round, AnyContest::Test(test), pupils);
        Ok(Response::Done)
    }

    /// With `from`, it moves on only if that is the number of the current word.
    pub(super) fn next_word(&mut self, from: Option<usize>, now: Duration) -> Result<Response, Refusal> {
        let Some(Running { round, contest: AnyContest::Test(test), .. }) = &mut self.running else {
            return Err(Refusal::NoTest);
        };
        if from.is_some_and(|from| from != test.number()) {
            return Ok(Response::SameWord);
        }
        let consequences = test.next(round, now);
        self.work.members_told += self.roster.seats().count();
        self.count_views(|_| true);
        self.apply(consequences, now);
        Ok(Response::Done)
    }
}

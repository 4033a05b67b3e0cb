//! A pupil's run through some of the class's words.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::{Kind, RaceWord};
use crate::protocol::{Message, Outcome, PracticeProgress, PracticeWord};
use crate::rooms::{Played, Request};
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::playing::{Player, Playing};

#[derive(Clone, Serialize, Deserialize)]
pub struct Practice {
    pub playing: Playing,
    current: RaceWord,
    run: Run,
}

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    game: &'static Kind,
    /// For a pupil who listens.
    #[serde(default)]
    language: Option<Arc<str>>,
    /// First every word, and then once more those that were lost.
    queue: VecDeque<RaceWord>,
    words: usize,
    dealt: usize,
    solved: usize,
}

impl Practice {
    /// `None` if there are no words.
    pub fn begin(
        game: &'static Kind,
        words: Vec<RaceWord>,
        language: Option<Arc<str>>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) -> Option<Self> {
        Run { game, language, words: words.len(), queue: words.into(), dealt: 0, solved: 0 }
            .deal(player, now, out)
    }

    /// Ends the current word, and deals the next if there is one.
    pub fn next(self, outcome: Outcome, player: &mut Player, now: Moment, out: &mut Output) -> Option<Self> {
        self.end_word(outcome, player, now, out).deal(player, now, out)
    }

    pub fn abandon(self, player: &mut Player, now: Moment, out: &mut Output) {
        let run = self.end_word(Outcome::Abandoned, player, now, out);
        out.say(run.summary());
    }

    pub fn show(&self, out: &mut Output) {
        out.say(self.run.heading());
        self.playing.game.open(&mut out.reply.blocks);
    }

    fn end_word(self, outcome: Outcome, player: &mut Player, now: Moment, out: &mut Output) -> Run {
        let Self { playing, current, mut run } = self;
        let progress = playing.game.progress();
        if outcome != Outcome::Abandoned || progress.has_guessed {
            let (secret, wrong_answers) = (Arc::clone(&current.secret), playing.game.wrong_answers());
            let played =
                Played { game: run.game, secret, outcome, progress, time: playing.time(now), wrong_answers };
            out.request(Effect::AskRoom(Request::Practised(Box::new(played))));
            out.await_commit();
        }
        let word = (outcome != Outcome::Abandoned).then(|| current.secret.revealed());
        player.end_revealing(playing, outcome, word, now, out);
        if outcome == Outcome::Won {
            run.solved += 1;
        } else if !run.is_second_go() {
            run.queue.push_back(current);
        }
        run
    }
}

impl Run {
    fn deal(mut self, player: &mut Player, now: Moment, out: &mut Output) -> Option<Practice> {
        let (Some(current), Some(start)) = (self.queue.pop_front(), self.game.race) else {
            out.say(self.summary());
            return None;
        };
        self.dealt += 1;
        out.say(self.heading());
        // A practice has a few dozen words at most, second goes included.
        let progress =
            PracticeProgress { number: self.dealt as u8, words: self.words as u8, solved: self.solved as u8 };
        let mut playing = Playing::practice(start(&current), progress, now);
        playing.game.set_listener(player.listener(self.language.clone()));
        player.begin(&playing, out);
        Some(Practice { playing, current, run: self })
    }

    fn is_second_go(&self) -> bool {
        self.dealt > self.words
    }

    fn heading(&self) -> Message {
        Message::PracticeWord(PracticeWord {
            number: self.dealt,
            words: self.words,
            again: self.is_second_go(),
            game: self.game.name,
        })
    }

    fn summary(&self) -> Message {
        Message::PracticeDone { solved: self.solved, words: self.words }
    }
}

//! The session's part in `save`, `hold`, `resume` and `forget`.

use super::Session;
use crate::protocol::{Code, Notice, Tone};
use crate::records::Record;
use crate::session::commands::KeyAction;
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::keys::{self, KeyAnswer, KeyRequest, Resumed};
use crate::session::mode::Mode;
use crate::session::{help, solo};

impl Session {
    pub(super) fn ask_about_key(&self, action: KeyAction, arguments: &str, out: &mut Output) {
        let request = match action {
            KeyAction::Save => KeyRequest::Save(self.player.dealer.record),
            KeyAction::Hold => KeyRequest::Hold,
            KeyAction::Resume if arguments.is_empty() => {
                return out.refuse(Code::BadArguments, "Type resume and then the key that save gave you.");
            }
            KeyAction::Resume => KeyRequest::Resume(arguments.into()),
            KeyAction::Forget => KeyRequest::Forget,
        };
        out.request(Effect::Key(Box::new(request)));
    }

    pub(super) fn on_key_answer(&mut self, answer: KeyAnswer, now: Moment, out: &mut Output) {
        match answer {
            KeyAnswer::Saved { key, is_lasting } => {
                self.player.is_saved = true;
                out.say(keys::saved(&key));
                out.say(keys::advice_after_saving(is_lasting));
            }
            KeyAnswer::Held { key } => out.say(keys::held(&key)),
            KeyAnswer::Resumed(resumed) => self.resume(resumed, now, out),
            KeyAnswer::Forgotten => {
                let text = if self.player.is_saved {
                    "Your record and its key are erased."
                } else {
                    "Nothing was stored about you."
                };
                // The day's word stays played, or forgetting would be a way to share a second try.
                let Record { daily_started, .. } = self.player.dealer.record;
                self.player.dealer.record = Record { daily_started, ..Record::default() };
                self.player.is_saved = false;
                out.say(Notice::new(Code::Forgotten, text));
            }
            KeyAnswer::NoSuchKey => {
                out.refuse(
                    Code::NoSuchKey,
                    "No player has that key. Check it. A host key goes with join instead.",
                );
            }
            KeyAnswer::TooManyKeys => {
                out.refuse(Code::TooMany, "No more keys can be made from here today. Try again tomorrow.");
            }
            KeyAnswer::Unavailable => {
                out.refuse(
                    Code::Unavailable,
                    "The server cannot reach its records just now. Try again in a moment.",
                );
            }
        }
    }

    fn resume(
        &mut self,
        Resumed { is_same_visit, record, style, room }: Resumed,
        now: Moment,
        out: &mut Output,
    ) {
        (self.style, self.has_ended) = (style, false);
        self.finder.cancel();
        if let Some(record) = record {
            (self.player.dealer.record, self.player.is_saved) = (record, true);
        }
        let text = if std::mem::take(&mut self.was_teaching) && is_same_visit {
            "Welcome back. To teach your class again, type join and its host key."
        } else if is_same_visit {
            "Welcome back. This is where you were."
        } else {
            "Welcome back. Type stats to see your record."
        };
        let resumed = Notice::new(Code::Resumed, text).tone(Tone::Title);
        out.say(resumed.field("same_visit", is_same_visit).field("saved", self.player.is_saved));
        match &mut self.mode {
            Mode::Menu if is_same_visit => help::menu(self.has_server, out),
            Mode::Menu => {}
            Mode::Solo(playing, _) => playing.game.open(&mut out.reply.blocks),
            Mode::Again(_, last_game) => {
                out.say(solo::recall(last_game));
                out.say(solo::ask_to_play_again());
            }
            Mode::Room(client) => {
                let snapshot = room.unwrap_or_else(|| client.snapshot().clone());
                let removal = client.resume(snapshot, &mut self.player, now, out);
                self.follow_removal(removal, now, out);
            }
        }
    }
}

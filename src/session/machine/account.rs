//! The session's part in `save`, `hold`, `resume` and `forget`.

use super::Session;
use crate::games::Counts;
use crate::protocol::{BadArguments, Lasting, Message, NextStep, Returning, Style, TooMany};
use crate::session::commands::KeyAction;
use crate::session::daily;
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::help;
use crate::session::keys::{KeyAnswer, KeyRequest, Resumed};
use crate::session::mode::Mode;
use crate::session::room::RoomClient;

impl Session {
    pub(super) fn ask_about_key(&self, action: KeyAction, arguments: &str, out: &mut Output) {
        let request = match action {
            KeyAction::Save => KeyRequest::Save(self.player.dealer.record.clone()),
            KeyAction::Hold => KeyRequest::Hold,
            KeyAction::Resume if arguments.is_empty() => {
                return out.say(Message::BadArguments(BadArguments::NoKey));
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
                out.say(Message::Saved { key });
                out.say(if is_lasting {
                    Message::WhatNext(NextStep::KeepPlayerKey)
                } else {
                    Message::NotLasting(Lasting::Record)
                });
            }
            KeyAnswer::Held { key } => out.say(Message::Held { key }),
            KeyAnswer::Resumed(resumed) => self.resume(resumed, now, out),
            KeyAnswer::Forgotten => {
                out.say(Message::Forgotten { was_saved: self.player.is_saved });
                self.player.dealer.record.forget();
                self.player.is_saved = false;
            }
            KeyAnswer::NoSuchKey => out.say(Message::NoSuchKey),
            KeyAnswer::Elsewhere(address) => out.say(Message::Elsewhere { address }),
            KeyAnswer::TooManyKeys => out.say(Message::TooMany(TooMany::KeysToday)),
            KeyAnswer::Unavailable => out.say(Message::Unavailable),
        }
    }

    fn resume(&mut self, resumed: Resumed, now: Moment, out: &mut Output) {
        let Resumed { is_same_visit, record, style, has_view, is_listening, page, room, is_seat_lost } =
            resumed;
        self.style = style;
        self.has_view = has_view;
        self.has_ended = false;
        self.player.is_listening = is_listening;
        self.update_listener();
        self.finder.cancel();
        if let Some(record) = record {
            daily::adopt_record(record, &self.mode, &mut self.player);
            self.player.is_saved = true;
        }
        if let (Style::Plain, Some(chosen @ (Style::Color | Style::Spoken))) =
            (style, self.player.dealer.record.style)
        {
            self.style = chosen;
        }
        self.was_teaching |= is_seat_lost && self.mode.room().is_some_and(RoomClient::is_teaching);
        let to = if std::mem::take(&mut self.was_teaching) && is_same_visit {
            Returning::VisitWithoutClass
        } else if is_seat_lost {
            Returning::VisitWithoutSeat
        } else if is_same_visit {
            Returning::Visit
        } else {
            Returning::Record
        };
        out.say(Message::Resumed { same_visit: is_same_visit, saved: self.player.is_saved, to });
        if is_seat_lost {
            self.set_room_aside(now, out);
        }
        match &mut self.mode {
            Mode::Menu if is_same_visit => help::menu(self.scene(), out),
            Mode::Menu | Mode::Projector(_) => {}
            Mode::Solo(playing, _) if matches!(playing.counts, Counts::ForDay(_)) => {
                daily::catch_up(&mut self.mode, &mut self.player, now, out);
            }
            Mode::Solo(playing, _) => playing.game.open(&mut out.reply.blocks),
            Mode::Again(_) => {
                if let Some(last) = &self.player.last_game {
                    let is_puzzle = last.playing.game.kind().has_puzzles();
                    out.say(Message::LastGame { result: last.outcome, word: last.word.clone(), is_puzzle });
                }
                out.say(Message::PlayAgain);
            }
            Mode::Room(client) => {
                client.page = page;
                let removal = client.resume(room, &mut self.player, now, out);
                self.leave_if_removed(removal, now, out);
                self.watch_for_view(out);
            }
        }
    }
}

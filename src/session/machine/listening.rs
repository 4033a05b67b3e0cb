//! The session's part in `listen`, for a client that can speak a word aloud.

use super::Session;
use crate::protocol::{Message, Occasion};
use crate::session::effect::Output;

impl Session {
    pub fn is_listening(&self) -> bool {
        self.player.is_listening
    }

    pub(super) fn set_listening(&mut self, arguments: &str, out: &mut Output) {
        self.player.is_listening = !arguments.eq_ignore_ascii_case("off");
        out.say(Message::ListenSet { on: self.player.is_listening });
        if self.update_listener()
            && let Some(playing) = self.mode.playing()
        {
            playing.game.show(&mut out.reply.blocks);
        }
    }

    /// Tells the game in progress whether its player is listening. Returns whether it is a game that speaks.
    pub(super) fn update_listener(&mut self) -> bool {
        let language = match self.mode.room() {
            Some(room) => room.snapshot().spoken_language.clone(),
            None => self.player.solo_language(),
        };
        // In a round everyone must have the same clue, and the word must not reach anyone's device.
        let playing = self.mode.playing_mut().filter(|playing| playing.occasion != Occasion::Race);
        playing.is_some_and(|playing| playing.game.set_listener(self.player.listener(language)))
    }
}

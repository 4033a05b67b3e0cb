//! Playing alone: from the command that starts a game to the question that follows it.

use super::effect::Output;
use super::event::Moment;
use super::mode::{LastGame, Mode, Rematch};
use super::playing::{Player, Playing};
use super::search::Search;
use crate::games::{Kind, Review, Step};
use crate::protocol::{Message, NextStep, Outcome};

/// Leaves any other solo game for a new one, unless the arguments are refused. Returns whether it began.
pub fn start(
    kind: &'static Kind,
    arguments: &str,
    mode: &mut Mode,
    player: &mut Player,
    now: Moment,
    out: &mut Output,
) -> bool {
    let game = match (kind.start)(arguments, &mut player.dealer, now.wall) {
        Ok(game) => game,
        Err(refusal) => {
            out.say(refusal);
            return false;
        }
    };
    if let Mode::Solo(abandoned, _) = std::mem::take(mode) {
        player.end(abandoned, Outcome::Abandoned, now, out);
    }
    let playing = Playing::new(kind, game, now);
    player.begin(&playing, out);
    *mode = Mode::Solo(playing, Rematch::after(kind, arguments));
    true
}

/// Acts on what a move did to the game in `mode`.
pub fn follow(step: Step, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    match step {
        Step::Unchanged | Step::Played => {}
        Step::Search(dodge) => out.search(Search::Dodge(*dodge)),
        Step::Ended(outcome) => {
            if let Mode::Solo(playing, rematch) = std::mem::take(mode) {
                let word = playing.game.reveal(outcome);
                player.end_revealing(playing, outcome, word.clone(), now, out);
                if player.last_hangman.as_deref().is_some_and(Review::is_possible) && outcome == Outcome::Lost
                {
                    out.say(Message::WhatNext(NextStep::Review));
                }
                out.say(Message::PlayAgain);
                *mode = Mode::Again(rematch, LastGame { outcome, word });
            }
        }
    }
}

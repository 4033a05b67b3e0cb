//! Playing alone: from the command that starts a game to the question that follows it.

use super::daily;
use super::effect::Output;
use super::event::Moment;
use super::mode::{Mode, NextGame};
use super::playing::{Player, Playing};
use super::search::{Moved, Search};
use crate::games::{Counts, Kind, NewGame, Step};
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
    match game.counts {
        Counts::ForDay(day) => daily::open(day, mode, player, now, out),
        Counts::AtItsEnd | Counts::Never => {
            begin(game, NextGame::after(kind, arguments), mode, player, now, out)
        }
    }
    true
}

pub fn begin(
    game: NewGame,
    next_game: NextGame,
    mode: &mut Mode,
    player: &mut Player,
    now: Moment,
    out: &mut Output,
) {
    if let Mode::Solo(abandoned, _) = std::mem::take(mode) {
        player.end(abandoned, Outcome::Abandoned, now, out);
    }
    let mut playing = Playing::solo(game, now);
    // The first look at a list's language may need the dictionary, which most solo games never load.
    if player.is_listening {
        playing.game.set_listener(player.listener(player.solo_language()));
    }
    player.begin(&playing, out);
    *mode = Mode::Solo(playing, next_game);
}

/// Gives a line to the solo game in `mode`. Returns whether it was a move.
pub fn play(line: &str, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) -> bool {
    daily::play(line, mode, player, now, out) || make_move(line, mode, player, now, out)
}

/// As [`play`], but with no regard to a daily's record.
pub fn make_move(line: &str, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) -> bool {
    let Mode::Solo(playing, _) = mode else { return false };
    playing.game.set_time(playing.time(now));
    match playing.game.play(line, &mut out.reply.blocks) {
        Step::Unchanged => return false,
        Step::Played => {}
        // The search gets a copy, so that the session still has the game if no answer ever comes.
        Step::Slow => out.search(Search::Move(playing.game.clone(), line.into())),
        Step::Ended(outcome) => end(outcome, mode, player, now, out),
    }
    true
}

/// Takes up the copy of the game on which a slow move has been made.
pub fn finish_slow_move(moved: Moved, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    let Mode::Solo(playing, _) = mode else { return };
    playing.game = moved.game;
    playing.game.remember(&mut player.dealer);
    out.reply.blocks.extend(moved.blocks);
    if let Step::Ended(outcome) = moved.step {
        end(outcome, mode, player, now, out);
    }
}

pub fn end(outcome: Outcome, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    let Mode::Solo(playing, next_game) = std::mem::take(mode) else { return };
    let is_worth_reviewing = outcome == Outcome::Lost && playing.game.review().is_ok();
    player.end(playing, outcome, now, out);
    if is_worth_reviewing {
        out.say(Message::WhatNext(NextStep::Review));
    }
    out.say(Message::PlayAgain);
    *mode = Mode::Again(next_game);
}

//! Playing the daily that counts.
//!
//! The player's record holds the try, and the game on the screen follows it. A saved player may be playing the same
//! day on another instance, so each step goes to the store before it is shown. The store takes it only if it follows
//! from the try that is stored. Otherwise the player is shown that try, and learns nothing from their guess.

use super::effect::{Effect, Output};
use super::event::Moment;
use super::mode::{Mode, NextGame};
use super::playing::Player;
use super::search::Search;
use super::solo;
use crate::games::{Counts, daily};
use crate::protocol::{Block, DailyComparison, Doubt, Message};
use crate::records::{Change, DailyScores, DailyTry, Day, Record};

/// Opening a daily, or a move in it, on its way to the store and back.
pub struct DailyStep {
    /// The try as the step would leave it.
    pub daily_try: DailyTry,
    /// The move, or `None` for opening.
    line: Option<Box<str>>,
}

/// What the store made of a [`DailyStep`].
pub enum DailyVerdict {
    Kept,
    /// The try has gone another way, as this record from the store shows.
    Overtaken(Box<Record>),
    /// The store did not say in time, so play goes on without it.
    Late,
}

/// Opens that day's try, in place of any other solo game.
pub fn open(day: Day, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    let daily_try = daily::try_on(day, &mut player.dealer);
    propose(DailyStep { daily_try, line: None }, mode, player, now, out);
}

/// Gives `line` to the daily that counts. Returns `false`, and does nothing, if that is not being played, or if
/// the line is no move.
pub fn play(line: &str, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) -> bool {
    let next = current_try(mode, player).and_then(|current| daily::after_move(current, line, now.wall));
    let Some(daily_try) = next else { return false };
    propose(DailyStep { daily_try, line: Some(line.into()) }, mode, player, now, out);
    true
}

fn propose(step: DailyStep, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    if player.is_saved {
        out.request(Effect::KeepDaily(Box::new(step)));
    } else {
        take_step(step, DailyVerdict::Kept, mode, player, now, out);
    }
}

pub fn take_step(
    DailyStep { daily_try, line }: DailyStep,
    verdict: DailyVerdict,
    mode: &mut Mode,
    player: &mut Player,
    now: Moment,
    out: &mut Output,
) {
    let (day, is_late) = (daily_try.day, matches!(verdict, DailyVerdict::Late));
    if let DailyVerdict::Overtaken(record) = verdict {
        player.dealer.record = *record;
    }
    let is_taken = player.dealer.record.apply(Change::Daily(Box::new(daily_try)));
    match line {
        None => deal(day, mode, player, now, out),
        Some(line) if is_taken => {
            solo::make_move(&line, mode, player, now, out);
            if is_late {
                out.say(Message::NotKept(Doubt::Late));
            }
        }
        Some(_) => {
            out.say(Message::DailyMoved);
            catch_up(mode, player, now, out);
        }
    }
}

/// Shows the day's try as the record now has it, or a replay if that is over.
fn deal(day: Day, mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    let is_on_already = mode.playing().is_some_and(|playing| playing.counts == Counts::ForDay(day));
    if is_on_already && !player.dealer.record.dailies().is_over(day) {
        catch_up(mode, player, now, out);
    } else {
        let game = daily::deal(day, &mut player.dealer, now.wall);
        solo::begin(game, NextGame::after(&daily::KIND, ""), mode, player, now, out);
    }
}

/// Makes the daily that is being played agree with the record, and shows it. That may end it.
pub fn catch_up(mode: &mut Mode, player: &mut Player, now: Moment, out: &mut Output) {
    let known = current_try(mode, player).cloned();
    let Mode::Solo(playing, _) = mode else { return };
    let Some(known) = known else {
        // The day has been closed, as by `forget` on another instance, so there is no board to go on with.
        if let Mode::Solo(playing, next_game) = std::mem::take(mode) {
            player.set_aside(playing, now, out);
            out.say(Message::PlayAgain);
            *mode = Mode::Again(next_game);
        }
        return;
    };
    playing.game = daily::game(&known, now.wall);
    match known.outcome {
        None => playing.game.open(&mut out.reply.blocks),
        Some(outcome) => {
            out.say(Block::Board(daily::board(&known)));
            solo::end(outcome, mode, player, now, out);
        }
    }
}

/// Takes the record that the store has. The daily that is being played keeps any moves that never reached it.
pub fn adopt_record(mut record: Record, mode: &Mode, player: &mut Player) {
    if let Some(own) = current_try(mode, player) {
        record.apply(Change::Daily(Box::new(own.clone())));
    }
    player.dealer.record = record;
}

/// Records that the hint was given, if it was for the daily that counts, so that it comes back with the board.
pub fn note_hint(mode: &Mode, player: &mut Player, out: &mut Output) {
    if let Some(current) = current_try(mode, player).filter(|current| !current.has_seen_hint) {
        let with_hint = DailyTry { has_seen_hint: true, ..current.clone() };
        player.change_record(Change::Daily(Box::new(with_hint)), out);
    }
}

/// Marks every daily that is unfinished, even one that has been left for now.
pub fn note_finder(player: &mut Player, out: &mut Output) {
    let tries = player.dealer.record.dailies().tries.iter();
    let unmarked: Vec<DailyTry> =
        tries.filter(|known| known.outcome.is_none() && !known.has_used_finder).cloned().collect();
    for known in unmarked {
        player.change_record(Change::Daily(Box::new(DailyTry { has_used_finder: true, ..known })), out);
    }
}

pub fn share(record: &Record, now: Moment, out: &mut Output) {
    let Some(ended) = record.dailies().last_ended() else { return out.say(Message::NoDaily) };
    out.say(Block::Board(daily::board(ended)));
    out.say(daily::share(ended));
    if daily::current_days(now.wall).contains(&ended.day) {
        out.request(Effect::ReadDailyScores(ended.day));
    }
}

/// Compares the player's finished try with `scores`, and leaves the solver's part to a search.
pub fn compare(day: Day, scores: &DailyScores, player: &Player, now: Moment, out: &mut Output) {
    let dailies = player.dealer.record.dailies();
    let Some(ended) = dailies.try_on(day) else { return };
    let comparison = DailyComparison {
        par: None,
        players: scores.players(),
        beaten: ended.score().and_then(|score| scores.beaten_by(score)),
        streak: dailies.streak(*daily::current_days(now.wall).start()),
        next_in_seconds: daily::seconds_until_tomorrow(now.wall),
        is_saved: player.is_saved,
    };
    out.search(Search::Par(ended.secret.clone(), comparison));
}

/// The reply has gone on to its closing question meanwhile, so this goes back to just after the line to share.
pub fn tell_comparison(comparison: DailyComparison, out: &mut Output) {
    let blocks = &mut out.reply.blocks;
    let share = blocks.iter().rposition(|block| matches!(block, Block::Message(Message::Share(_))));
    blocks.insert(share.map_or(blocks.len(), |index| index + 1), Message::DailyCompared(comparison).into());
}

fn current_try<'a>(mode: &Mode, player: &'a Player) -> Option<&'a DailyTry> {
    player.try_of(mode.playing()?)
}

//! The view of a session: all that is on its player's screen. It is made anew for each reply, and changes nothing.

use super::event::Moment;
use super::mode::Mode;
use super::playing::{Ended, Player, Playing};
use super::{finder, keys};
use crate::games::{CATALOGUE, Counts, Kind, NewGame, daily};
use crate::protocol::{DailyView, GameEnding, GameEntry, GameView, Message, Occasion, Outcome, View};
use crate::records::Day;

pub fn of(mode: &Mode, player: &Player, has_public_tables: bool, now: Moment) -> View {
    let room = mode.room();
    // A game that ended before they came in, or in a room that they have left, belongs to another screen.
    let has_ended_here = |ended: &&Ended| match room {
        Some(room) => ended.number > room.games_before,
        None => ended.playing.occasion == Occasion::Solo,
    };
    let game_in_play = |playing: &Playing| GameView {
        seconds_left: playing.seconds_left(now),
        can_hint: matches!(playing.game.hint(), Message::Hint { .. }),
        can_advise: finder::can_advise(playing, room.map(|room| &**room.snapshot()), &player.dealer.library),
        ..game(playing, player.score.started, player)
    };
    View {
        games: CATALOGUE.iter().copied().map(entry).collect(),
        has_public_tables,
        stats: keys::stats(&player.dealer.record, player.is_saved, now.wall),
        dailies: daily::current_days(now.wall).map(|day| daily_view(day, player, now)).collect(),
        game: mode.playing().map(game_in_play),
        last_game: player.last_game.as_deref().filter(has_ended_here).map(|ended| ended_game(ended, player)),
        room: match mode {
            Mode::Projector(projector) => Some(projector.view(now)),
            _ => room.map(|room| room.view(now)),
        },
    }
}

fn entry(kind: &Kind) -> GameEntry {
    GameEntry {
        name: kind.name,
        title: kind.title,
        summary: kind.summary,
        // A level also stands for a length.
        takes_level: kind.arguments.contains("LEVEL") || kind.arguments.contains("LENGTH"),
        takes_topic: kind.arguments.contains("TOPIC"),
        can_race: kind.race.is_some(),
        shares_board: kind.shares_board(),
    }
}

fn daily_view(day: Day, player: &Player, now: Moment) -> DailyView {
    let dailies = player.dealer.record.dailies();
    let game = dailies.try_on(day).map(|known| {
        let playing =
            Playing::solo(NewGame { game: daily::game(known, now.wall), counts: Counts::ForDay(day) }, now);
        let Some(outcome) = known.outcome else { return game(&playing, 0, player) };
        let word = playing.game.reveal(outcome);
        let mut view = ended_game(&Ended { playing, number: 0, outcome, word }, player);
        // `review` goes over the visit's last game, which this need not be.
        view.ending = view.ending.map(|ending| GameEnding { can_review: false, ..ending });
        view
    });
    DailyView { date: daily::date_of(day), is_over: dailies.is_over(day), game }
}

fn game(playing: &Playing, number: u32, player: &Player) -> GameView {
    let mut view = playing.game.view();
    if playing.has_seen_hint || player.try_of(playing).is_some_and(|known| known.has_seen_hint) {
        view.add(vec![playing.game.hint().into()]);
    }
    let (kind, occasion, practice) = (playing.game.kind(), playing.occasion, playing.practice);
    let used_finder = player.try_of(playing).is_some_and(|known| known.has_used_finder);
    GameView { number, game: kind.name, commands: kind.commands, occasion, practice, used_finder, ..view }
}

fn ended_game(ended: &Ended, player: &Player) -> GameView {
    let Ended { playing, number, outcome, word } = ended;
    let (kind, mut view) = (playing.game.kind(), game(playing, *number, player));
    if let Some(practice) = &mut view.practice {
        practice.solved += u8::from(*outcome == Outcome::Won);
    }
    view.ending = Some(GameEnding {
        result: *outcome,
        word: word.clone(),
        misses: playing.game.progress().misses,
        share: None,
        can_review: playing.game.review().is_ok(),
        next: kind.sequel.unwrap_or(kind).name,
    });
    let mut last_words = Vec::new();
    playing.game.sign_off(*outcome, &mut last_words);
    let daily_try = player.try_of(playing).filter(|known| known.outcome == Some(*outcome));
    last_words.extend(daily_try.map(|ended| daily::share(ended).into()));
    view.add(last_words);
    view
}

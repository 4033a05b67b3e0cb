//! The sentences of matches. None has "won" or "lost", which a script takes to be about its own game.

use super::grammar::{counted, fitted, spaced_board};
use super::sentence::{Sentence, good, plain, title};
use crate::protocol::matches::Reaction;
use crate::words::cells;

/// More winners than this are counted, and not named.
const MAX_WINNERS_NAMED: usize = 2;

/// More misses than this would not fit the line.
const MAX_MISSES_NAMED: usize = 8;

pub fn started(rounds: u32, has_turns: bool) -> Sentence {
    let rounds = counted(rounds, "round", "rounds");
    title(if has_turns {
        format!("A match of {rounds}: each of you sets a word. Make it hard, but fair.")
    } else {
        format!("A match of {rounds}. The fewest misses score most, and a hint is a miss.")
    })
}

pub fn your_turn(seconds: u64) -> Sentence {
    let limit = counted(seconds, "second", "seconds");
    good(format!("Your turn! Within {limit}, type set WORD, or set WORD: HINT"))
}

pub fn ended(winners: &[String], points: u32, is_you: bool) -> Sentence {
    let score =
        format!("with {} {}!", super::wheel::money(points), if points == 1 { "point" } else { "points" });
    title(match winners {
        [] => "The match is called off.".to_owned(),
        _ if points == 0 => "The match is over. Nobody scored, so it is a draw.".to_owned(),
        _ if is_you => format!("You win the match, {score}"),
        [winner] => format!("{winner} wins the match, {score}"),
        _ if winners.len() <= MAX_WINNERS_NAMED => {
            fitted(&winners.join(" and "), &format!("share the match, {score}"))
        }
        _ => format!("{} players share the match, {score}", winners.len()),
    })
}

pub fn board(name: &str, board: Option<&str>, missed: &[String]) -> Sentence {
    let are_letters = missed.len() <= MAX_MISSES_NAMED && missed.iter().all(|miss| cells(miss).count() == 1);
    let misses = match missed.len() {
        0 => "no misses".to_owned(),
        _ if are_letters => format!("missed {}", missed.join(" ")),
        count => counted(count, "miss", "misses"),
    };
    let Some(board) = board else { return plain(format!("{name} is guessing: {misses}.")) };
    let hidden = counted(board.matches('_').count(), "letter", "letters");
    plain(fitted(&format!("{name}: {}", spaced_board(board)), &format!("({misses})")))
        .spoken(format!("{name} has {hidden} to find."))
}

pub fn reaction(name: &str, reaction: Reaction) -> Sentence {
    let words = match reaction {
        Reaction::Hi => "Hi!",
        Reaction::Wow => "Wow!",
        Reaction::Nice => "Nice one!",
        Reaction::Oops => "Oops!",
        Reaction::Gg => "Good game!",
    };
    plain(format!("{name} says: {words}"))
}

//! The longer sentences of rooms and classes.

use super::grammar::{counted, fitted};
use super::sentence::{Sentence, plain, refusal, title};
use super::speech::{clear_spelling, spelled_out};
use crate::protocol::cases::Removal;
use crate::protocol::matches::RoundLabel;
use crate::protocol::state::PracticeWord;
use crate::protocol::table::Status;

pub fn opened(code: &str, key: &str) -> Sentence {
    let text = format!("Room code: {code}\nHost key: {key}");
    let spoken = format!(
        "{text}\nThe code is spelled {}.\nThe key is spelled {}.",
        spelled_out(code),
        spelled_out(key)
    );
    title(text).spoken(spoken)
}

pub fn joined(code: &str, name: &str, is_class: bool, class_title: Option<&str>) -> Sentence {
    let text = format!("You are in {} {code} as {name}.", if is_class { "class" } else { "room" });
    title(match class_title {
        Some(class_title) => format!("{text}\nThis is {class_title}."),
        None => text,
    })
}

pub fn confirm_disband(class_title: Option<&str>) -> Sentence {
    let start = format!("This erases {} for good,", class_title.unwrap_or("the class"));
    plain(fitted(&start, "with its list, its names and every result.") + "\nAre you sure? (yes or no)")
}

pub fn key_offered(key: &str) -> Sentence {
    let text = format!("The old key works until you type: /rekey {key}");
    let spoken = format!("{text}\nThe new key is spelled {}.", spelled_out(key));
    plain(text).spoken(spoken)
}

pub fn bans(names: &[String]) -> Sentence {
    if names.is_empty() {
        return plain("No name is kept out. To keep one out, type: /ban NAME");
    }
    plain(format!("These names are kept out:\n{}", names.join("\n")))
}

pub fn rekeyed(key: &str) -> Sentence {
    let text = format!("Host key: {key}\nWrite it down now. The old key no longer works.");
    let spoken = format!("{text}\nThe key is spelled {}.", spelled_out(key));
    plain(text).spoken(spoken)
}

pub fn recoded(code: &str) -> Sentence {
    let text = format!("Room code: {code}\nThe old code no longer works. Those who are in stay in.");
    let spoken = format!("{text}\nThe code is spelled {}.", spelled_out(code));
    plain(text).spoken(spoken)
}

pub fn removal(why: Removal) -> &'static str {
    match why {
        Removal::Kicked => "The host has removed you from the room.",
        Removal::Replaced => "You have joined the room from elsewhere, so this seat is given up.",
        Removal::Disbanded => "The class has been erased, with all its names and results.",
        Removal::Lapsed => "The room filled up while you were away. Try joining it again.",
        Removal::Rekeyed => "The class's key has been replaced, so this projector is off.",
        Removal::Idle => "You made no move for a while, so your seat is free. Type race to play on.",
        Removal::Moved => "This server can no longer hold the room. Join it again.",
    }
}

pub fn finished(name: &str, status: Status, misses: u8, still_playing: usize) -> Sentence {
    let how = if status == Status::Solved {
        format!("solved it with {}", counted(misses, "miss", "misses"))
    } else {
        "did not get it".to_owned()
    };
    plain(format!("{name} {how}. {still_playing} still playing."))
}

pub fn game_set(game: &str, without_hint: usize) -> Sentence {
    let mut text = format!("The game is {game} from the next round.");
    if without_hint > 0 {
        let words = counted(without_hint, "word has", "words have");
        text += &format!("\n{words} no hint, so the clue will be the letters, shuffled.");
    }
    plain(text)
}

pub fn round_started(round: RoundLabel, players: usize, seconds: Option<u64>) -> Sentence {
    let limit = seconds.map_or("no time limit".to_owned(), |seconds| counted(seconds, "second", "seconds"));
    title(format!("Round {round} is on: {}, {limit}.", counted(players, "player", "players")))
}

pub fn round_ended(round: RoundLabel, word: &str, has_read_word: bool, is_puzzle: bool) -> Sentence {
    let (label, answer) = if is_puzzle { ("Puzzle", "phrase") } else { ("Round", "word") };
    if has_read_word {
        return title(format!("{label} {round} is over."));
    }
    let text = format!("{label} {round} is over. The {answer} was {word}.");
    let spoken = format!("{text}\nIt is spelled {}.", clear_spelling(word));
    title(text).spoken(spoken)
}

pub fn counts(
    pupils: usize,
    players: Option<usize>,
    solved: Option<usize>,
    playing: Option<usize>,
) -> Sentence {
    plain(match (players, solved, playing) {
        (Some(players), Some(solved), Some(0)) => format!("{solved} of {players} solved it."),
        (Some(players), Some(solved), Some(playing)) => {
            format!("{solved} of {players} solved it so far, with {playing} still playing.")
        }
        _ => format!("{} here.", counted(pupils, "pupil is", "pupils are")),
    })
}

pub fn practice_word(&PracticeWord { number, words, again, .. }: &PracticeWord) -> Sentence {
    title(match number {
        _ if again => "Practice: one that you missed, once more.".to_owned(),
        1 => format!("Practice: word 1 of {words}. To finish early, type /stop."),
        _ => format!("Practice: word {number} of {words}."),
    })
}

pub fn elsewhere(address: Option<&str>) -> Sentence {
    match address.and_then(|address| address.rsplit_once(':')) {
        Some((host, port)) => {
            let host = host.trim_matches(['[', ']']);
            refusal(format!(
                "That room is open elsewhere. Type quit, run this, and join again:\nnc {host} {port}"
            ))
        }
        None => refusal("That room is open elsewhere, on another server. Ask the host which."),
    }
}

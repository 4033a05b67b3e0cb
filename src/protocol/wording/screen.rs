//! Other words for a client that draws the view. It has buttons, so advice on what to type would mislead.

use super::daily;
use super::games;
use super::grammar::counted;
use super::messages::sentence;
use super::sentence::Sentence;
use crate::protocol::cases::{BadName, BadQuery, CannotFit, Lasting, NoHint, NotAWord, Removal};
use crate::protocol::message::Message;

/// The usual sentence, unless that is about a prompt or is laid out for a terminal.
pub fn for_screen(message: &Message) -> Sentence {
    let usual = sentence(message);
    match reworded(message) {
        Some(text) => Sentence { text: text.into(), ..usual },
        None => usual,
    }
}

#[rustfmt::skip]
fn reworded(message: &Message) -> Option<String> {
    use Message as M;
    Some(match message {
        M::LetterTried { letter, hit: true, .. } => format!("Yes, it has {letter}."),
        M::LetterTried { letter, hit: false, .. } => format!("No {letter}."),
        M::AlsoRight => "Your answer is another word, but it fits the hint too, so it wins.".into(),
        M::StillPossible { words, .. } => format!("That leaves {}.", words.join(", ")),
        M::Misspelt(misspelling) => format!("Not quite. {}", games::slip(misspelling)),
        M::Share(result) => daily::share_line(result),
        M::DailyCompared(comparison) => daily::how_others_did(comparison).join(" "),
        M::Best { letter, total } => format!("Try {letter}. {}.", counted(*total, "word fits", "words fit")),
        M::NoHint(NoHint::Unsettled) => "There is no hint for this word yet.".into(),
        M::NoHint(NoHint::Lineup) => "A line-up has no hint.".into(),
        M::NoGame { .. } => "You are not in a game.".into(),
        M::NotALetter | M::NeedsGuess { .. } => "Type one letter, or the whole word.".into(),
        M::NotAWord(NotAWord::NoSpelling) => "Type the whole word, in letters.".into(),
        M::CannotFit(CannotFit::Lineup) => "That is not in the line-up.".into(),
        M::UnknownTopic { suggestion: None, nearest_length: None } => "There is no such topic or level.".into(),
        M::BadQuery(BadQuery::Unreadable(error)) => format!("{}.", error.problem()),
        M::NoMore => "There are no more words to show.".into(),
        M::NoSuchKey => "No player has that key. Check it and try again.".into(),
        M::NotLasting(Lasting::Record) => {
            "This server has no database, so your record lasts only until it stops.".into()
        }
        M::NowHost => "You are the host now.".into(),
        M::NoRoom => "That works only in a room.".into(),
        M::NoClass => "That works only in a class.".into(),
        M::InRoom | M::ChooseForRoom { .. } => "That is not possible in a room.".into(),
        M::NoSuchRoom => "No room or class has that code or key. Check it and try again.".into(),
        M::Elsewhere { .. } => "That room is open on another server, which cannot be reached from here.".into(),
        M::BadName(BadName::Missing) => "A class needs your name.".into(),
        M::NameTaken => {
            // It can take a minute to notice that a pupil's earlier connection has died.
            "Someone here has that name already. If that was you, try again in a minute. If not, choose another.".into()
        }
        M::Paused => "A restart has paused the round. It goes on when someone is back in the class.".into(),
        M::NotHost => "Only the host can do that.".into(),
        M::RoundRunning => "A round is still going.".into(),
        M::Kicked { reason: Removal::Idle, .. } => "You made no move for a while, so you have left the table.".into(),
        M::YourTurn { .. } => "It is your turn to set a word.".into(),
        M::TooFewForWheel => "The wheel needs two players. Invite a friend, or add a house player.".into(),
        M::NotInWheel => "The wheel deals its own puzzles to everyone.".into(),
        M::MatchRunning => "A match is on.".into(),
        M::NoMatch => "The match has already ended.".into(),
        M::NoPublic => "This server has no public tables.".into(),
        M::NoRound => "The round has already ended.".into(),
        M::TestRunning => "The test is still going.".into(),
        M::NoTest => "The test has already ended.".into(),
        M::NobodyToTest => "No pupil is here yet. Wait for them to join.".into(),
        M::RoundOver { .. } => "The round is over, so that guess cost nothing.".into(),
        M::NobodyToPlay => "Nobody else is here yet. Wait for someone to join.".into(),
        M::BadWord(flaw) => format!("Sorry, {flaw}."),
        M::NoSuchMember { .. } => "Nobody here has that name.".into(),
        M::MemberBanned { name } => format!("{name} is kept out."),
        M::NotBanned => "That name is not kept out.".into(),
        M::OwnName => "You cannot send yourself out.".into(),
        _ => return None,
    })
}

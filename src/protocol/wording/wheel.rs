//! The sentences of the wheel, which read as a commentary. None has "won" or "lost", which a script takes to be
//! about its own game.

use super::grammar::{counted, fitted};
use super::sentence::{Sentence, bad, good, plain, refusal};
use super::speech::{clear_letter, clear_spelling};
use crate::protocol::printer::SCREEN_WIDTH;
use crate::protocol::wheel::{
    AuditionRow, BadMove, BestPicks, Contestant, Hit, Passing, VOWEL_PRICE, Wedge, WheelBoard, YOU,
};
use crate::words::{Letter, cells};

/// Whoever did something, as the subject of a sentence.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub name: &'a str,
    pub is_you: bool,
}

impl Actor<'_> {
    /// "You spin", or "Ann spins".
    fn does(self, own: &str, theirs: &str) -> String {
        if self.is_you { format!("{YOU} {own}") } else { format!("{} {theirs}", self.name) }
    }

    /// Good news is coloured only for the one whom it is good for.
    fn tells(self, tone: fn(String) -> Sentence, text: String) -> Sentence {
        if self.is_you { tone(text) } else { plain(text) }
    }
}

/// As in 12,500.
pub fn money(amount: u32) -> String {
    match amount {
        0..1000 => amount.to_string(),
        _ => format!("{},{:03}", money(amount / 1000), amount % 1000),
    }
}

pub fn spun(actor: Actor, value: Wedge) -> Sentence {
    let spins = actor.does("spin", "spins");
    match value {
        Wedge::Money(stake) if actor.is_you => plain(format!("{spins} {}. Call a consonant.", money(stake))),
        Wedge::Money(stake) => plain(format!("{spins} {}.", money(stake))),
        Wedge::LoseTurn => actor.tells(bad, format!("{spins}... Lose a turn!")),
        Wedge::Bankrupt => actor.tells(bad, format!("{spins}... Bankrupt!")),
    }
}

pub fn letter_called(actor: Actor, letter: Letter, count: u32, stake: Option<u32>) -> Sentence {
    let text = |letter: String| {
        let call = match stake {
            Some(_) if actor.is_you => format!("{YOU} call {letter}."),
            Some(stake) => format!("{} spins {} and calls {letter}.", actor.name, money(stake)),
            None => format!("{} {letter}.", actor.does("buy", "buys")),
        };
        let found = match count {
            0 => return format!("{call} There is none."),
            1 => "There is one".to_owned(),
            _ => format!("There are {count}"),
        };
        match stake {
            Some(stake) => format!("{call} {found}, for {}.", money(stake.saturating_mul(count))),
            None => format!("{call} {found}."),
        }
    };
    actor
        .tells(if count > 0 { good } else { bad }, text(letter.to_string()))
        .spoken(text(clear_letter(letter)))
}

/// "Pip finds T, R and D for 2,550, and buys A." `run` has one player's hits, and is not empty.
pub(in crate::protocol) fn run_of_hits(run: &[Hit]) -> String {
    let actor = Actor { name: run[0].player, is_you: false };
    if let [hit] = run {
        return letter_called(actor, hit.letter, hit.count, hit.stake).text.into_owned();
    }
    let listed = |is_bought: bool| {
        let hits = run.iter().filter(|hit| hit.stake.is_none() == is_bought);
        let mut letters: Vec<String> = hits.map(|hit| hit.letter.to_string()).collect();
        let last = letters.pop()?;
        Some(if letters.is_empty() { last } else { format!("{} and {last}", letters.join(", ")) })
    };
    let earned = money(run.iter().map(|hit| hit.stake.unwrap_or(0) * hit.count).sum());
    match (listed(false), listed(true)) {
        (Some(found), Some(bought)) => {
            fitted(&format!("{} finds {found} for {earned},", actor.name), &format!("and buys {bought}."))
        }
        (Some(found), None) => fitted(&format!("{} finds {found}", actor.name), &format!("for {earned}.")),
        (None, bought) => format!("{} buys {}.", actor.name, bought.unwrap_or_default()),
    }
}

pub fn turn_passed(actor: Actor, reason: Passing) -> Sentence {
    match reason {
        Passing::WrongSolution if actor.is_you => bad("No, that is not it."),
        Passing::WrongSolution => plain(format!("{} tries to solve it... and is wrong.", actor.name)),
        Passing::Passed => plain(format!("{}.", actor.does("pass", "passes"))),
        Passing::TooSlow => actor.tells(bad, format!("{} out of time.", actor.does("run", "runs"))),
        Passing::Left => plain(format!("{} is out of this puzzle.", actor.name)),
    }
}

pub fn solved(actor: Actor, phrase: &str, prize: u32) -> Sentence {
    let feat = actor.does("solve it and bank", "solves it and banks");
    actor.tells(good, fitted(&format!("{feat} {}:", money(prize)), &format!("{phrase}!")))
}

pub fn bad_move(flaw: BadMove) -> Sentence {
    refusal(match flaw {
        BadMove::Unknown => "Type spin, buy VOWEL, solve PHRASE or pass. Any other command needs a / first.",
        BadMove::SpinFirst => "Spin first, and then call a consonant.",
        BadMove::ConsonantIsDue => "You have spun, so call a consonant now.",
        BadMove::VowelsAreBought => "Vowels are bought, as in: buy e",
        BadMove::NoVowel => "Buy one of A, E, I, O and U, as in: buy e",
        BadMove::OnlyVowels => "Only vowels are left. Buy one, solve, or pass.",
        BadMove::NoSolution => "Type solve, and then the whole phrase.",
    })
}

pub fn cannot_afford(has: u32) -> Sentence {
    refusal(format!("A vowel costs {VOWEL_PRICE}, and you have {} from this puzzle.", money(has)))
}

pub fn best_picks(picks: &BestPicks) -> Sentence {
    let yours = picks.your_tiles.map(|tiles| format!(" Yours turned {tiles}.")).unwrap_or_default();
    let (letters, tiles) = (spread(&picks.letters, SCREEN_WIDTH), counted(picks.tiles, "tile", "tiles"));
    let line = format!("The solver would pick {letters}, which turn {tiles}.{yours}");
    plain(format!("{line}\n  {}", spread(&picks.board, SCREEN_WIDTH - 2)))
        .spoken(format!("{line} The board would have been {}.", clear_spelling(&picks.board)))
}

pub fn heading(board: &WheelBoard) -> String {
    match board.puzzles {
        0 => board.category.clone(),
        puzzles => format!("Puzzle {} of {puzzles}: {}", board.puzzle, board.category),
    }
}

pub fn called(board: &WheelBoard) -> String {
    let letters = spread(&board.called, SCREEN_WIDTH);
    format!("Called: {}", if letters.is_empty() { "nothing yet" } else { &letters })
}

pub fn purse(player: &Contestant) -> String {
    format!("{:>6} in hand  {:>7} banked", money(player.money), money(player.banked))
}

/// What the reader may do, if it is their turn.
pub fn cue(board: &WheelBoard) -> Option<String> {
    let you = board
        .players
        .iter()
        .find(|player| board.is_your_turn() && board.you.as_ref() == Some(&player.name))?;
    Some(match (board.stake, board.only_vowels, you.money >= VOWEL_PRICE) {
        (Some(stake), ..) => format!("Call a consonant, for {} each.", money(stake)),
        (None, true, true) => "Your turn. Only vowels are left: buy VOWEL, solve PHRASE or pass.".to_owned(),
        (None, true, false) => "Your turn. Only vowels are left: solve PHRASE or pass.".to_owned(),
        (None, false, true) => "Your turn: spin, buy VOWEL or solve PHRASE.".to_owned(),
        (None, false, false) => "Your turn: spin, or solve PHRASE.".to_owned(),
    })
}

/// A board with a space between its tiles, so that blanks can be counted, if that fits in `width`.
pub fn spread(board: &str, width: usize) -> String {
    let tiles: Vec<&str> = cells(board).collect();
    tiles.join(if 2 * tiles.len() <= width + 1 { " " } else { "" })
}

/// The lines of a `wheel` block, for a screen reader.
pub fn spoken(board: &WheelBoard) -> Vec<String> {
    let mut lines = vec![format!("{}.", heading(board)), format!("{}.", clear_spelling(&board.board))];
    lines.push(format!("{}.", called(board)));
    if board.puzzles > 0 {
        let purse = |player: &Contestant| {
            format!("{}: {} in hand, {} banked.", player.name, player.money, player.banked)
        };
        lines.extend(board.players.iter().map(purse).chain(cue(board)));
    }
    lines
}

pub fn spoken_audition(row: &AuditionRow) -> String {
    let board = if row.board.contains('_') { clear_spelling(&row.board) } else { row.board.to_lowercase() };
    format!("{}, {}{}: {board}.", row.number, row.category, if row.solved { ", solved" } else { "" })
}

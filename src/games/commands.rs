//! The commands that several games share, and reading them off a line.

use crate::words::first_word;

/// The line that concedes a game, however the player put it. Every game ends as lost on it.
pub const GIVE_UP: &str = "/giveup";

/// The command that comes before a whole answer.
pub const GUESS: &str = "guess";

/// The same command, in the games that have phrases.
pub const SOLVE: &str = "solve";

/// The command that stops a game's clock early.
pub const DONE: &str = "done";

/// A line's first word and the rest. A game's own command may have a `/` before it, which this drops.
pub fn own_command(line: &str) -> (&str, &str) {
    first_word(line.strip_prefix('/').unwrap_or(line).trim_start())
}

/// What follows `guess` or `/guess`, if that is the line's first word.
pub fn after_guess(line: &str) -> Option<&str> {
    let (first, rest) = own_command(line);
    first.eq_ignore_ascii_case(GUESS).then_some(rest)
}

/// The phrases that a line could mean, where a bare phrase is an answer: the line, or what follows `solve`, `guess`
/// or a board's number.
pub fn answers_in(line: &str) -> impl Iterator<Item = &str> {
    let (first, rest) = own_command(line);
    let is_lead_in = [GUESS, SOLVE].iter().any(|command| first.eq_ignore_ascii_case(command))
        || first.trim_end_matches(['.', ':']).parse::<u8>().is_ok();
    let whole = (!line.starts_with('/')).then_some(line);
    whole.into_iter().chain(is_lead_in.then_some(rest))
}

pub fn is_done(line: &str) -> bool {
    line.strip_prefix('/').unwrap_or(line).trim().eq_ignore_ascii_case(DONE)
}

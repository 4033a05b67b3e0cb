//! The end of a daily.

use super::grammar::counted;
use super::sentence::{Sentence, plain};
use crate::protocol::daily::{DailyComparison, DailyResult};
use crate::words::GUESSES;

pub fn share(result: &DailyResult) -> Sentence {
    plain(format!("Share: {}", share_line(result))).spoken(format!("Share: {}{}.", how(result), help(result)))
}

pub fn share_line(result: &DailyResult) -> String {
    let meter = format!("{:.<width$}", "x".repeat(result.misses.into()), width = GUESSES.into());
    format!("{} [{meter}]{}", how(result), help(result))
}

fn how(DailyResult { date, misses, is_won, .. }: &DailyResult) -> String {
    if *is_won {
        format!("Wordhall daily {date}, solved with {}", counted(*misses, "miss", "misses"))
    } else {
        format!("Wordhall daily {date}, not solved")
    }
}

/// These are short, so that the longest line fits a terminal.
fn help(result: &DailyResult) -> &'static str {
    match (result.used_hint, result.used_finder) {
        (false, false) => "",
        (true, false) => " +hint",
        (false, true) => " +finder",
        (true, true) => " +hint+finder",
    }
}

pub fn compared(comparison: &DailyComparison) -> Sentence {
    let DailyComparison { streak, next_in_seconds, is_saved, .. } = *comparison;
    let minutes = next_in_seconds.div_ceil(60);
    let wait = match (minutes / 60, minutes % 60) {
        (0, minutes) => counted(minutes, "minute", "minutes"),
        (hours, 0) => counted(hours, "hour", "hours"),
        (hours, minutes) => {
            format!("{} {}", counted(hours, "hour", "hours"), counted(minutes, "minute", "minutes"))
        }
    };
    let mut lines = how_others_did(comparison);
    lines.push(format!("Daily streak: {}. The next word comes in {wait}.", counted(streak, "day", "days")));
    if streak > 0 && !is_saved {
        lines.push("To keep your streak for tomorrow, type save.".to_owned());
    }
    plain(lines.join("\n"))
}

pub fn how_others_did(comparison: &DailyComparison) -> Vec<String> {
    let solver = comparison.par.map(|par| match par {
        0 => "The solver gets this word with no misses.".to_owned(),
        GUESSES.. => "This word beats the solver.".to_owned(),
        _ => format!("The solver gets this word with {}.", counted(par, "miss", "misses")),
    });
    let others = match (comparison.players, comparison.beaten) {
        (players, Some(beaten @ 1..)) => {
            Some(format!("You did better than {beaten}% of the {players} players who keep a record."))
        }
        (players @ 2.., _) => Some(format!("{players} players who keep a record have played it.")),
        _ => None,
    };
    solver.into_iter().chain(others).collect()
}

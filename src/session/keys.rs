//! A player's key and record: what `save`, `hold`, `resume` and `forget` ask for, and `stats`.

use std::sync::Arc;
use std::time::SystemTime;

use crate::games::day_of;
use crate::protocol::{Code, Notice, Style, Tone, counted, spelled_out};
use crate::records::Record;
use crate::rooms::Snapshot;

/// The longest bar of the chart.
const BAR_WIDTH: u32 = 30;

/// No `Debug`: it may hold a key.
pub enum KeyRequest {
    /// Keep this record under a new key, or show the key that it has.
    Save(Record),
    /// A key that only reconnects, for which nothing is stored.
    Hold,
    Resume(Box<str>),
    Forget,
}

pub enum KeyAnswer {
    Saved {
        key: String,
        is_lasting: bool,
    },
    Held {
        key: String,
    },
    /// If the key had a visit waiting, this answer goes to that visit's session.
    Resumed(Resumed),
    Forgotten,
    NoSuchKey,
    TooManyKeys,
    Unavailable,
}

pub struct Resumed {
    /// The visit that the key had is going on.
    pub is_same_visit: bool,
    /// As the store has it, if it could be read.
    pub record: Option<Record>,
    /// The style of the connection that asked.
    pub style: Style,
    pub room: Option<Arc<Snapshot>>,
}

pub fn saved(key: &str) -> Notice {
    let text = format!("Player key: {key}");
    let spoken = format!("{text}\nIt is spelled {}.", spelled_out(key));
    Notice::new(Code::Saved, text).tone(Tone::Title).spoken(spoken).field("key", key)
}

pub fn advice_after_saving(is_lasting: bool) -> Notice {
    if is_lasting {
        let text = "Your results are kept from now on. Write the key down, and keep it to yourself.\n\
                    Next time, or if you are cut off, type: resume KEY";
        Notice::new(Code::WhatNext, text)
    } else {
        let text = "This server has no database, so your record lasts only until it stops.\n\
                    Until then, if you leave or are cut off, come back with: resume KEY";
        Notice::new(Code::NotLasting, text)
    }
}

pub fn held(key: &str) -> Notice {
    Notice::new(Code::Held, format!("If you are cut off, type within 10 minutes: resume {key}"))
        .field("key", key)
}

pub fn stats(record: &Record, is_saved: bool, now: SystemTime) -> Notice {
    let Record { played, wins, losses, streak, best_streak, wins_by_misses, .. } = *record;
    let today = day_of(now);
    let daily_streak = record.daily_streak_on(today);
    let totals = format!(
        "Played: {played}. Wins: {wins}. Losses: {losses}.\n\
         Streak: {streak}. Best streak: {best_streak}. Daily streak: {daily_streak}."
    );
    let (mut text, mut spoken) = (totals.clone(), totals);
    let most = wins_by_misses.into_iter().max().unwrap_or(0);
    if most > 0 {
        text += "\nWins by misses:";
        for (misses, count) in wins_by_misses.into_iter().enumerate() {
            let width = (u64::from(count) * u64::from(BAR_WIDTH.min(most))).div_ceil(most.into());
            text += &format!("\n  {misses} |{} {count}", "#".repeat(width as usize));
            if count > 0 {
                spoken += &format!(
                    "\n{} with {}.",
                    counted(count as usize, "win", "wins"),
                    counted(misses, "miss", "misses")
                );
            }
        }
    }
    let advice = if is_saved { "" } else { "\nThese are for this visit. To keep them, type /save." };
    Notice::new(Code::Stats, text + advice)
        .spoken(spoken + advice)
        .field("played", played)
        .field("wins", wins)
        .field("losses", losses)
        .field("streak", streak)
        .field("best_streak", best_streak)
        .field("daily_streak", daily_streak)
        .field("daily_played", record.daily_started == Some(today))
        .field("wins_by_misses", wins_by_misses.to_vec())
        .field("saved", is_saved)
}

//! What a projector shows in a terminal.

use super::games;
use super::grammar::{counted, spaced};
use super::rooms::counts;
use super::sentence::{Sentence, plain};
use crate::protocol::state::{RoomState, RoundProgress, RunningRound};

pub fn projection(state: &RoomState) -> Sentence {
    let pupils = state.members.saturating_sub(usize::from(state.host_present));
    let mut lines: Vec<Sentence> = state.title.iter().map(|title| plain(title.clone())).collect();
    lines.push(plain(format!("To join, type: join {} YOURNAME", state.room)));
    match (&state.round, &state.last_round) {
        (Some(round), _) if !round.open => {
            lines.push(plain(format!("Get ready for round {}.", round.progress.number)))
        }
        (Some(round), _) if let Some(test) = round.progress.test => {
            lines.push(plain(format!("Word {} of {}.", test.number, test.words)));
            lines.push(plain(format!("Answers so far: {} of {}.", test.answered, round.progress.playing)));
        }
        (Some(round), _) => lines.extend(running(round)),
        (None, Some(last)) if last.test.is_some() => lines.push(plain("The test is over.")),
        (None, Some(last)) => {
            lines.push(plain(format!("Round {} is over.", last.number)));
            lines.extend(progress(last));
        }
        (None, None) => lines.push(counts(pupils, None, None, None)),
    }
    let text: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
    let spoken: Vec<&str> = lines.iter().map(|line| line.spoken.as_deref().unwrap_or(&line.text)).collect();
    plain(text.join("\n")).spoken(spoken.join("\n"))
}

fn running(round: &RunningRound) -> Vec<Sentence> {
    let time =
        round.seconds_left.map(|seconds| format!(", with {} left", counted(seconds, "second", "seconds")));
    let mut lines =
        vec![plain(format!("Round {} is on{}.", round.progress.number, time.unwrap_or_default()))];
    if let Some(letters) = &round.shuffled {
        lines.push(games::hint(&spaced(letters), Some(letters)));
    } else if let Some(hint) = &round.hint {
        lines.push(games::hint(hint, None));
    }
    lines.extend(progress(&round.progress));
    lines
}

fn progress(round: &RoundProgress) -> Vec<Sentence> {
    let leaders = (1..).zip(&round.leaders).map(|(place, name)| plain(format!("{place}. {name}")));
    [counts(0, Some(round.players), Some(round.solved), Some(round.playing))]
        .into_iter()
        .chain(leaders)
        .collect()
}

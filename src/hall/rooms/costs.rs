//! What a room's work and memory count for in an address's limits.

use crate::records::ClassResult;
use crate::rooms::{Room, Round, Work};

/// A write that nobody waits for counts as this many lines, so that no address can fill the store's queue.
const LINES_A_WRITE: usize = 10;

/// Writing this many rows of a table is about as much work as answering a line.
const ROWS_A_LINE: usize = 10;

/// A view is as long as this many lines, before its tables: it has the games, the record and the room's settings.
const LINES_A_VIEW: usize = 2;

/// Looking at this many public tables is about as much work as answering a line.
const TABLES_A_LINE: usize = 100;

/// The longest word and hint take as much memory as this many rows of results.
const ROWS_A_WORD: usize = 5;

/// What a result takes in the database apart from its text, with its indexes.
const BYTES_A_RESULT: usize = 200;

pub fn stored_bytes(result: &ClassResult) -> usize {
    // The topic is stored twice, once in lower case.
    let texts = [&result.word, &result.topic, &result.topic].into_iter().chain(&result.wrong_answers);
    BYTES_A_RESULT + texts.map(String::len).sum::<usize>()
}

/// Prices the search for a seat, which looks at every public table, in lines.
pub fn cost_of_finding_table(tables: usize) -> usize {
    tables / TABLES_A_LINE
}

/// Takes the work that `room` has done for others since the last call, and prices it in lines.
pub fn take_cost(room: &mut Room) -> usize {
    let Work { members_told, unawaited_writes, boards_resumed, dealt, views } = room.take_work();
    // Each member hears that a round starts and that it ends, with the standings. The dealer pays for all
    // of that now, since a timer or someone's leaving may be what ends the round.
    let round = dealt.map_or(0, |dealt| dealt.members * (2 + dealt.players / ROWS_A_LINE));
    // If a player drops again, their result is written again, and they are not there to pay for it.
    let later_writes = if room.policy().is_stored { boards_resumed } else { 0 };
    let watching = views.count * LINES_A_VIEW + views.rows / ROWS_A_LINE;
    members_told + round + watching + (unawaited_writes + later_writes) * LINES_A_WRITE
}

/// Makes `room` forget its oldest rounds, though never the last, until its history is within `max_rows`.
/// Returns the rows that are left.
pub fn trim_history(room: &mut Room, max_rows: usize) -> usize {
    let size = |round: &Round| {
        let words = round.test.as_ref().map_or(1, |test| test.revealed.len());
        round.entries.iter().map(|entry| 1 + entry.corrections.len()).sum::<usize>() + words * ROWS_A_WORD
    };
    let mut rows: usize = room.history().iter().map(|round| size(round)).sum();
    while rows > max_rows && room.history().len() > 1 {
        rows -= size(&room.history()[0]);
        room.forget_oldest_round();
    }
    rows
}

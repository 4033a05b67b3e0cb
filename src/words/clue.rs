//! Takes a hint's own answer out of it.

use super::letter::{Letter, cells};
use super::spelling::{Glyph, spelled_out};

/// Stands in a hint for its own answer. Always this long, since Hello Word hides the length.
pub const BLANKED: &str = "___";

/// The Arabic and Hebrew words of one letter, such as "and" and "in", and the letters of "the".
/// They are written joined to the word that follows.
const PREFIXES: &str = "وفبكلاسוהבכלמש";
const MAX_PREFIXES: usize = 3;

/// From this many letters up, a word gives itself away even inside a longer one, as `appear` does in `disappear`.
const MIN_LETTERS_SEEN_INSIDE: usize = 5;

/// A cell of a text, which is `None` unless it is a letter.
type Cell = Option<Glyph>;

/// Blanks each of `answers` wherever it starts a word of `text`, and a long one wherever it is.
pub(super) fn blanked(text: &str, answers: &[String]) -> String {
    let mut spellings: Vec<String> =
        answers.iter().flat_map(|answer| [answer.clone(), spelled_out(answer)]).collect();
    spellings.dedup();
    let words: Vec<Vec<Cell>> =
        spellings.iter().map(|word| cells(word).map(Glyph::of_cell).collect()).collect();
    let is_long = |word: &&Vec<Cell>| word.iter().flatten().count() >= MIN_LETTERS_SEEN_INSIDE;
    let long_words: Vec<Vec<Cell>> = words.iter().filter(is_long).cloned().collect();
    let written: Vec<&str> = cells(text).collect();
    let text: Vec<Cell> = written.iter().map(|cell| Glyph::of_cell(cell)).collect();
    let mut blanked = String::new();
    let mut at = 0;
    while at < text.len() {
        let is_start = may_start_word(&text[..at], &text[at]);
        let candidates = if is_start { &words } else { &long_words };
        let matched = candidates.iter().filter_map(|word| cells_matched(word, &text[at..])).max();
        blanked.push_str(if matched.is_some() { BLANKED } else { written[at] });
        at += matched.unwrap_or(1);
    }
    blanked
}

/// Whether a blanked hint is empty, or is only blanks and punctuation.
pub(super) fn says_nothing(hint: &str) -> bool {
    let is_picture = |character| matches!(character, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    let has_meaning = hint.chars().any(|character| character.is_alphanumeric() || is_picture(character));
    hint.is_empty() || (hint.contains(BLANKED) && !has_meaning)
}

fn may_start_word(before: &[Cell], cell: &Cell) -> bool {
    let letter = |cell: &Cell| cell.as_ref().map(Glyph::letter);
    // The letters of this word that come before the cell, the nearest first.
    let earlier = || before.iter().rev().map_while(letter).take(MAX_PREFIXES + 1);
    let is_prefix = |letter: Letter| PREFIXES.contains(letter.lower());
    earlier().take(1).chain(letter(cell)).any(Letter::is_written_without_spaces)
        || (earlier().all(is_prefix) && earlier().count() <= MAX_PREFIXES)
}

/// How many cells `word` takes at the start of `text`, if it is there.
/// Its punctuation may differ or be missing: "yo yo" and "yoyo" both give "yo-yo" away.
fn cells_matched(word: &[Cell], text: &[Cell]) -> Option<usize> {
    let (mut at, mut end) = (0, 0);
    for (place, own) in word.iter().enumerate() {
        let Some(own) = own else {
            if at > 0 && matches!(text.get(at), Some(None)) {
                at += 1;
            }
            continue;
        };
        let next = text.get(at)?.as_ref().filter(|next| next.letter() == own.letter())?;
        // An ending changes the signs on the last letter, and leaves the word as plain to see.
        let may_have_ending = at > 0 && place + 1 == word.len();
        if !may_have_ending && !own.accepts(next, false) {
            return None;
        }
        at += 1;
        end = at;
    }
    (end > 0).then_some(end)
}

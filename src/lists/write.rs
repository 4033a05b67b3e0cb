//! Writes a list as a CSV that can be edited in a spreadsheet and read back.

use super::labels;
use super::markup::{needs_escape, word_needs_escape};
use crate::words::Secret;

const HEADER: &str = "word,hint,topic,also";

/// An invisible character, which the reader drops.
const WORD_JOINER: char = '\u{2060}';

/// Whether `file` starts as [`write_csv`] starts, with or without a byte order mark.
pub fn is_download(file: &[u8]) -> bool {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).starts_with(HEADER.as_bytes())
}

/// The list under the header `word,hint,topic,also`, with no byte order mark.
///
/// A cell that a spreadsheet would run as a formula gets an apostrophe in front, and so does a word that
/// would be read back as something else, such as `week 1`. The reader takes those apostrophes off again.
pub fn write_csv<'a>(entries: impl IntoIterator<Item = &'a Secret>) -> String {
    let mut csv = format!("{HEADER}\r\n");
    for entry in entries {
        let also = entry.also().collect::<Vec<_>>().join("; ");
        let [word, hint, topic] = [entry.word(), entry.hint(), entry.topic()];
        // "word" is a word like any other, unless its whole row looks like the header.
        let is_plain_name =
            word.chars().all(char::is_alphabetic) && !labels::is_certain_header([word, hint, topic, &also]);
        let cells = [
            cell(word, word_needs_escape(word) && !is_plain_name),
            cell(hint, needs_escape(hint)),
            cell(topic, needs_escape(topic)),
            cell(&also, needs_escape(&also)),
        ];
        csv.push_str(&cells.join(","));
        csv.push_str("\r\n");
    }
    csv
}

/// Quotes also keep a `#` from starting a comment.
fn cell(text: &str, is_escaped: bool) -> String {
    let text = without_formulas_after_semicolons(text);
    let escape = if is_escaped { "'" } else { "" };
    if text.contains([',', ';', '"', '#']) {
        format!("\"{escape}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{escape}{text}")
    }
}

/// A spreadsheet that expects semicolons cuts a row at each, even inside these quotes, and would run the `=b` of
/// `a;=b`. An apostrophe there could not be told from one of the text's own, so a word joiner goes in its place.
fn without_formulas_after_semicolons(text: &str) -> String {
    let mut pieces = text.split(';');
    let mut safe = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        safe.push(';');
        if needs_escape(piece.trim_start_matches([' ', '"'])) {
            safe.push(WORD_JOINER);
        }
        safe.push_str(piece);
    }
    safe
}

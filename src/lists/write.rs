//! Writes a list as a CSV that can be edited in a spreadsheet and read back.

use super::labels;
use super::markup::{needs_escape, word_needs_escape};
use crate::words::Secret;

/// The list under the header `word,hint,topic,also`, with no byte order mark.
///
/// A cell that a spreadsheet would run as a formula gets an apostrophe in front, and so does a word that
/// would be read back as something else, such as `week 1`. The reader takes those apostrophes off again.
pub fn write_csv<'a>(entries: impl IntoIterator<Item = &'a Secret>) -> String {
    let mut csv = String::from("word,hint,topic,also\r\n");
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

/// Quotes also keep a `#` from starting a comment, and a spreadsheet that expects semicolons from cutting at them.
fn cell(text: &str, is_escaped: bool) -> String {
    let escape = if is_escaped { "'" } else { "" };
    if text.contains([',', ';', '"', '#']) {
        format!("\"{escape}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{escape}{text}")
    }
}

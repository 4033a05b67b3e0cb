//! What people and programs write around a word that is no part of it.

use super::labels;

/// What makes a spreadsheet run a cell as a formula, if the cell starts with it.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// What is left after a word when its hint was never typed.
pub const HANGING_SEPARATORS: [&str; 3] = [":", " -", " –"];

/// `text` without a leading bullet, or a number such as `1.`, `2)`, `(3)` or `d)`.
pub fn without_marker(text: &str) -> &str {
    let bulleted = || {
        let typed = text.strip_prefix(['-', '–', '—', '*', '+']).filter(|rest| rest.starts_with([' ', '\t']));
        // The last is the bullet of Word's Symbol font.
        typed.or_else(|| text.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '○', '■', '☐', '\u{f0b7}']))
    };
    let numbered = || {
        let label = text.strip_prefix('(').unwrap_or(text);
        let past_digits = label.trim_start_matches(|character: char| character.is_ascii_digit());
        let rest = if past_digits.len() < label.len() {
            past_digits.strip_prefix(".)").or_else(|| past_digits.strip_prefix(['.', ')']))
        } else {
            text.strip_prefix(|character: char| character.is_ascii_alphabetic())?.strip_prefix(") ")
        };
        // "1.5 litres" starts with a number, not with a marker.
        rest.filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    bulleted().or_else(numbered).map_or(text, |rest| rest.trim_start_matches(' '))
}

/// Whether `cell` starts with a bullet or a number, or is nothing but one.
pub fn is_marked(cell: &str) -> bool {
    without_marker(cell).len() < cell.len() || matches!(cell, "-" | "–" | "—" | "*" | "+")
}

/// What stands between a pair of Markdown's marks for bold, italics or code.
pub fn emphasised(text: &str) -> Option<&str> {
    let inside =
        |mark: &&str| text.strip_prefix(*mark)?.strip_suffix(*mark).filter(|rest| !rest.contains(*mark));
    ["**", "*", "`"].iter().find_map(inside)
}

/// The word in `cell`, without its marker, its emphasis and any quotes around it.
pub fn plain_word(cell: &str) -> &str {
    let word = without_marker(cell);
    let opened = word.strip_prefix("**").filter(|rest| !rest.contains('*'));
    let word = emphasised(word).or(opened).unwrap_or(word);
    word.strip_prefix(['"', '“']).and_then(|word| word.strip_suffix(['"', '”'])).unwrap_or(word)
}

/// What stands between the brackets of `[TREES]`.
pub fn bracketed(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']').filter(|inside| !inside.contains(['[', ']']))
}

/// Whether a spreadsheet would run `text` as a formula, were it not for any apostrophes before it.
/// Such text is written with one more apostrophe, which is a spreadsheet's own sign for "take as is".
pub fn needs_escape(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_SIGNS)
}

/// Like [`needs_escape`], but also true for a word that this reader might take for something else.
pub fn word_needs_escape(word: &str) -> bool {
    let word = word.trim_start_matches('\'');
    needs_escape(word)
        || plain_word(word) != word
        || HANGING_SEPARATORS.iter().any(|end| word.ends_with(end))
        || ["```", "sep=", "# ", "##"].iter().any(|start| word.trim_start_matches('"').starts_with(start))
        || bracketed(word).is_some()
        || labels::is_numbered_topic(word)
        || labels::names_words(word)
}

/// A hint, topic or answer without the apostrophe that [`needs_escape`] asks for.
pub fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(cell)
}

/// The word, if `cell` has the apostrophe that [`word_needs_escape`] asks for.
pub fn escaped_word(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|rest| word_needs_escape(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_go_and_their_lookalikes_stay() {
        for marked in ["1. owl", "12) owl", "(3) owl", "4.owl", "5.) owl", "b) owl", "- owl", "* owl", "•owl"]
        {
            assert_eq!(without_marker(marked), "owl");
        }
        for plain in ["1.5 litres", "3 blind mice", "-ing", "e. coli", "(to) run", "3d"] {
            assert_eq!(without_marker(plain), plain);
        }
    }

    #[test]
    fn an_apostrophe_that_belongs_to_the_text_stays() {
        assert_eq!((escaped_word("'tis"), escaped_word("'-ing")), (None, Some("-ing")));
        assert_eq!((unescaped("'Twas brillig"), unescaped("'=1+1")), ("'Twas brillig", "=1+1"));
    }
}

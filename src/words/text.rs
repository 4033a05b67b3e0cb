//! Makes outside text safe to show and to compare.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Trims `text`, composes its accents (NFC), makes each run of white space one space, and drops
/// whatever could drive a terminal or hide on it.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ") {
        return Cow::Borrowed(text);
    }
    let visible: String = text
        .chars()
        .filter(|&character| {
            character.is_whitespace() || !(character.is_control() || is_invisible(character))
        })
        .nfc()
        .collect();
    Cow::Owned(visible.split_whitespace().collect::<Vec<&str>>().join(" "))
}

/// The first word of a tidy line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// The one of `names` that `typed` was probably meant to be: a slip or two away, or cut short.
pub fn closest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed_slips = match length {
        0..=1 => return None,
        2..=4 => 1,
        _ => 2,
    };
    names
        .filter_map(|name| {
            let lower = name.to_lowercase();
            let is_cut_short = length >= 3 && lower.starts_with(&typed);
            let is_near = lower.chars().count().abs_diff(length) <= allowed_slips;
            let slips = is_near.then(|| strsim::osa_distance(&typed, &lower));
            let slips = slips.filter(|&slips| slips <= allowed_slips);
            Some((slips.or(is_cut_short.then_some(allowed_slips))?, name))
        })
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

/// Soft hyphens, zero-width spaces, fillers, direction overrides and byte order marks.
/// The joiners stay, because Persian and the Indic scripts spell with them.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{200b}'
            | '\u{200e}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{feff}'
            | '\u{ffa0}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_collapse_and_accents_compose() {
        assert_eq!(tidy(" cafe\u{301}\u{a0}\t au  lait "), "café au lait");
    }

    #[test]
    fn a_slip_or_a_beginning_finds_its_name() {
        let guess = |typed| closest(typed, ["hangman", "hello", "help", "quit"].into_iter());
        assert_eq!(guess("HANGMNA"), Some("hangman"));
        assert_eq!(guess("hang"), Some("hangman"));
        assert_eq!(guess("qiut"), Some("quit"));
        assert_eq!(guess("xyzzy"), None);
        assert_eq!(guess("h"), None);
    }

    #[test]
    fn nothing_that_drives_a_terminal_survives() {
        assert_eq!(tidy("\u{feff}a\x1b[2J\u{9b}b\u{202e}\x07\r\nc"), "a[2Jb c");
    }
}

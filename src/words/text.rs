//! Makes outside text safe to show and to compare.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// The most marks on one character. The tallest stack in Tibetan, ཧྐྵྨླྺྼྻྂ, has this many.
const MAX_MARKS: usize = 8;

/// The most of those that may be accents, beyond the ones that compose with the letter.
const MAX_ACCENTS: usize = 3;

/// Tibetan doubles some vowel signs, and the flag of England spells `gbeng` in tags.
const MAX_REPEATS: usize = 2;

/// Trims `text`, composes its accents (NFC), makes each run of white space one space, and drops
/// whatever could drive a terminal, hide on it, or pile up over the lines around it.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ") {
        return Cow::Borrowed(text);
    }
    let visible: String = without_colour_codes(text)
        .chars()
        .filter(|&character| {
            character.is_whitespace() || !(character.is_control() || is_invisible(character))
        })
        .nfc()
        .collect();
    Cow::Owned(without_piles(&visible).split_whitespace().collect::<Vec<&str>>().join(" "))
}

/// `text` without the sequences that set a terminal's colours or move its cursor, such as `ESC [ 1;32 m`.
/// Dropping only their escape character would leave the rest to be read as text.
pub fn without_colour_codes(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, sequence)) = rest.split_once("\x1b[") {
        kept.push_str(before);
        let after_parameters = sequence.trim_start_matches(|next| matches!(next, '0'..='?'));
        match after_parameters.strip_prefix(|last: char| last.is_ascii_alphabetic()) {
            Some(after) => rest = after,
            None => {
                kept.push_str("\x1b[");
                rest = sequence;
            }
        }
    }
    kept.push_str(rest);
    // `tput sgr0` writes this one before its reset.
    Cow::Owned(kept.replace("\x1b(B", ""))
}

/// Drops the marks on a character that are more than any script puts there.
fn without_piles(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut pile: Vec<char> = Vec::new();
    for character in text.chars() {
        // Whatever takes no room counts as a mark, or a joiner between marks would start a new pile.
        if is_combining_mark(character) || is_ignorable(character) || character.width() == Some(0) {
            let repeats = pile.iter().filter(|&&mark| mark == character).count();
            let accents = pile.iter().filter(|&&mark| is_accent(mark)).count();
            let is_extra_accent = is_accent(character) && accents == MAX_ACCENTS;
            if pile.len() == MAX_MARKS || repeats == MAX_REPEATS || is_extra_accent {
                continue;
            }
            pile.push(character);
        } else {
            pile.clear();
        }
        kept.push(character);
    }
    kept
}

/// The combining marks that belong to no one script, such as the acute and the cedilla.
pub(super) fn is_accent(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36f}'
            | '\u{1ab0}'..='\u{1aff}'
            | '\u{1dc0}'..='\u{1dff}'
            | '\u{20d0}'..='\u{20ff}'
            | '\u{fe20}'..='\u{fe2f}'
    )
}

/// The straight apostrophe, the curly ones, and the accents that people type in their place.
pub(super) fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | '‘' | 'ʼ' | 'ʻ' | '´' | '`')
}

/// Whether Unicode calls `character` default-ignorable: a joiner, variation selector, tag, filler or
/// the like, which shows as nothing. Two texts that differ only in these look the same.
pub fn is_ignorable(character: char) -> bool {
    is_invisible(character)
        || matches!(
            character,
            '\u{34f}'
                | '\u{17b4}'..='\u{17b5}'
                | '\u{180b}'..='\u{180f}'
                | '\u{200c}'..='\u{200d}'
                | '\u{fe00}'..='\u{fe0f}'
                | '\u{fff0}'..='\u{fff8}'
                | '\u{1bca0}'..='\u{1bca3}'
                | '\u{1d173}'..='\u{1d17a}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}

/// The first word of a tidy line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// The one of `names` that `typed` was probably meant to be: a slip or two away, or cut short.
pub fn closest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let typed_characters: Vec<char> = typed.chars().collect();
    let length = typed_characters.len();
    let allowed_slips = match length {
        0..=1 => return None,
        2..=4 => 1,
        _ => 2,
    };
    names
        .filter_map(|name| {
            let lower = name.to_lowercase();
            let is_cut_short = length >= 3 && lower.starts_with(&typed);
            let slips =
                slips_between(&typed_characters, &lower.chars().collect::<Vec<char>>(), allowed_slips);
            Some((slips.or(is_cut_short.then_some(allowed_slips))?, name))
        })
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

/// The edit distance, if it is at most `most`. A slip adds, drops or changes a character, or swaps two.
/// The usual algorithm takes quadratic time, which is too slow for a hundred long topics. This is linear.
fn slips_between(one: &[char], other: &[char], most: usize) -> Option<usize> {
    if one.len().abs_diff(other.len()) > most {
        return None;
    }
    let same = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let (one, other) = (&one[same..], &other[same..]);
    if one.is_empty() || other.is_empty() {
        return Some(one.len() + other.len());
    }
    let fewer = most.checked_sub(1)?;
    let is_swap = one.get(1) == Some(&other[0]) && other.get(1) == Some(&one[0]);
    let skips = [(1, 0), (0, 1), (1, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    let rest =
        skips.filter_map(|(first, second)| slips_between(&one[first..], &other[second..], fewer)).min()?;
    Some(rest + 1)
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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn slips_are_the_usual_edit_distance(one in "[abc]{0,6}", other in "[abc]{0,6}", most in 0..3_usize) {
            let characters = |text: &str| text.chars().collect::<Vec<char>>();
            let expected = Some(strsim::osa_distance(&one, &other)).filter(|&slips| slips <= most);
            prop_assert_eq!(slips_between(&characters(&one), &characters(&other), most), expected);
        }
    }

    #[test]
    fn spaces_collapse_and_accents_compose() {
        assert_eq!(tidy(" cafe\u{301}\u{a0}\t au  lait "), "café au lait");
    }

    #[test]
    fn marks_cannot_be_piled_on_one_letter() {
        let marks_left = |marks: String| tidy(&format!("x{marks}")).chars().count() - 1;
        assert_eq!(marks_left("\u{301}".repeat(199)), 2);
        assert_eq!(marks_left("\u{e49}".repeat(199)), 2);
        assert_eq!(marks_left(('\u{310}'..='\u{33f}').collect()), 3);
        assert_eq!(marks_left(('\u{591}'..='\u{5bd}').collect()), 8);
        for between in ['\u{200d}', '\u{34f}', '\u{fe0f}', '\u{e0067}', '\u{200b}', '\u{1161}'] {
            assert!(marks_left(format!("\u{301}{between}").repeat(99)) <= 4, "{between:?}");
        }
    }

    #[test]
    fn real_writing_keeps_all_its_marks() {
        for text in [
            "བསྒྲུབས ཧྐྵྨླྺྼྻྂ",
            "น้ำ ที่ ปู่ กตัญญู",
            "בְּרֵאשִׁ֖ית שָּׁ֑",
            "Việt Nam, người, ặ",
            "स्त्रियाँ क्\u{200d}ष ফুঁ ஸ்ரீ ស្ត្រី မြှော်",
            "مُحَمَّدٌ می\u{200c}روم",
            "👩🏽\u{200d}❤\u{fe0f}\u{200d}💋\u{200d}👨🏿 1\u{fe0f}\u{20e3}",
            "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
        ] {
            assert_eq!(tidy(text), text.nfc().collect::<String>());
        }
    }

    #[test]
    fn every_default_ignorable_code_point_is_known() {
        // The total that Unicode's DerivedCoreProperties.txt gives.
        assert_eq!(('\0'..=char::MAX).filter(|&character| is_ignorable(character)).count(), 4174);
        assert!(['\u{fe0f}', '\u{34f}', '\u{e0100}', '\u{200d}'].into_iter().all(is_ignorable));
        assert!(!['a', ' ', '\u{301}'].into_iter().any(is_ignorable));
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
        assert_eq!(tidy("\u{feff}a\x1b[2J\u{9b}b\u{202e}\x07\r\nc"), "ab c");
    }

    #[test]
    fn a_colour_code_goes_whole_and_takes_no_text_with_it() {
        assert_eq!(tidy("\x1b[1;32m\x1b[KLays\x1b(B\x1b[m eggs"), "Lays eggs");
        assert_eq!(tidy("[32m \x1b[12 eggs\x1b["), "[32m [12 eggs[");
    }
}

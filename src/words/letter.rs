//! What counts as a letter, and which letters are the same guess.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A letter as a guess. It stands for every form that its readers take for the same letter: capitals,
/// accented forms, final forms, and voiced or small kana.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char")]
pub struct Letter(char);

impl Letter {
    /// Folds `character`, or returns `None` if it is not a letter.
    #[inline]
    pub fn new(character: char) -> Option<Self> {
        if character.is_ascii() {
            character.is_ascii_alphabetic().then(|| Self(character.to_ascii_lowercase()))
        } else {
            fold(character).map(Self)
        }
    }

    /// The letter that `text` is, if it is exactly one.
    pub fn parse(text: &str) -> Option<Self> {
        let mut cells = cells(text);
        cells.next().filter(|_| cells.next().is_none()).and_then(Self::of_cell)
    }

    /// The guess that reveals a cell; `None` for a cell that is shown from the start.
    #[inline]
    pub fn of_cell(cell: &str) -> Option<Self> {
        cell.chars().next().and_then(Self::new)
    }

    /// Every guess that reveals a cell: its letter, and for œ and its like the second letter too.
    #[inline]
    pub fn all_of_cell(cell: &str) -> impl Iterator<Item = Self> {
        let second = cell.chars().next().and_then(second_letter).map(Self);
        Self::of_cell(cell).into_iter().chain(second)
    }

    /// Whether any guess that reveals `cell` is `wanted`. Every turn asks this of every cell, so ASCII goes first.
    #[inline]
    pub fn any_of_cell(cell: &str, wanted: impl Fn(Self) -> bool) -> bool {
        match cell.as_bytes() {
            &[byte] => byte.is_ascii_alphabetic() && wanted(Self(byte.to_ascii_lowercase().into())),
            _ => Self::all_of_cell(cell).any(wanted),
        }
    }

    /// Whether it is a part of a Korean syllable, such as ㅂ. A board's cells are whole syllables.
    pub fn is_jamo(self) -> bool {
        matches!(self.0, '\u{1100}'..='\u{11ff}' | '\u{3131}'..='\u{318e}' | '\u{ffa1}'..='\u{ffdc}')
    }

    /// Whether it is a Chinese character or a Japanese or Korean syllable, which is often a whole word.
    pub fn is_syllable(self) -> bool {
        !self.is_jamo() && matches!(self.0, '\u{3041}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..)
    }

    /// Whether its script puts no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese.
    /// Korean counts too, since it joins its compounds.
    pub(super) fn is_written_without_spaces(self) -> bool {
        matches!(
            self.0,
            '\u{e00}'..='\u{109f}'
                | '\u{1780}'..='\u{17ff}'
                | '\u{3005}'..='\u{9fff}'
                | '\u{ac00}'..='\u{d7a3}'
                | '\u{f900}'..='\u{faff}'
                | '\u{20000}'..='\u{3ffff}'
        )
    }

    /// The letter at `index` (0 to 25) of a to z.
    pub fn from_index(index: usize) -> Self {
        Self(char::from(b'a' + index as u8))
    }

    /// Its place in a to z, if it has one.
    pub fn index(self) -> Option<usize> {
        self.0.is_ascii().then(|| self.0 as usize - usize::from(b'a'))
    }

    pub fn lower(self) -> char {
        self.0
    }

    pub fn upper(self) -> char {
        upper(self.0)
    }
}

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(character: char) -> Result<Self, Self::Error> {
        Self::new(character).ok_or("not a letter")
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char(self.upper())
    }
}

/// The letters of `text`, folded, without whatever stands between them.
pub fn letters(text: &str) -> impl Iterator<Item = Letter> {
    text.chars().filter_map(Letter::new)
}

/// Splits `text` into the cells of a board: each a character with the marks that sit on it.
pub fn cells(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let end = match rest.as_bytes() {
            [] => return None,
            [0..0x80] | [0..0x80, 0..0x80, ..] => 1,
            _ => first_cell_length(rest),
        };
        let (cell, after) = rest.split_at(end);
        rest = after;
        Some(cell)
    })
}

#[cold]
fn first_cell_length(text: &str) -> usize {
    text.char_indices().skip(1).find(|&(_, next)| !is_mark(next)).map_or(text.len(), |(at, _)| at)
}

/// `text` as a board shows it: in capitals, with as many cells as it had.
pub fn capitals(text: &str) -> String {
    // Lower-casing takes İ apart, and this puts it together again.
    text.replace("i\u{307}", "İ").chars().map(upper).collect()
}

/// The capital of `character`, unless that would be several characters (ß) or another guess.
#[inline]
pub fn upper(character: char) -> char {
    if character.is_ascii() { character.to_ascii_uppercase() } else { upper_beyond_ascii(character) }
}

#[cold]
fn upper_beyond_ascii(character: char) -> char {
    only(character.to_uppercase())
        .filter(|&capital| Letter::new(capital) == Letter::new(character))
        .unwrap_or(character)
}

/// Accents, vowel signs and joiners, which belong to the character before them.
#[inline]
fn is_mark(character: char) -> bool {
    !character.is_ascii() && (is_combining_mark(character) || matches!(character, '\u{200c}' | '\u{200d}'))
}

/// The second of two letters that are printed as one.
#[inline]
fn second_letter(character: char) -> Option<char> {
    match character {
        'æ' | 'Æ' | 'ǽ' | 'Ǽ' | 'ǣ' | 'Ǣ' | 'œ' | 'Œ' => Some('e'),
        'ĳ' | 'Ĳ' => Some('j'),
        'ﬁ' => Some('i'),
        'ﬂ' => Some('l'),
        _ => None,
    }
}

#[cold]
fn fold(character: char) -> Option<char> {
    // Unicode calls modifiers such as the ʻokina letters, but people type them as apostrophes.
    let is_modifier = matches!(character, '\u{2b0}'..='\u{2ff}');
    if !character.is_alphabetic() || is_mark(character) || is_modifier {
        return None;
    }
    let mut base = None;
    decompose_compatible(character, |part| {
        if base.is_none() && part.is_alphabetic() && !is_mark(part) {
            base = Some(part);
        }
    });
    let plain = base.filter(|&base| keeps_its_name_under_marks(base)).unwrap_or(character);
    // Going through the capital unites the lower-case forms that share one: σ and ς, i and ı.
    let capital = only(plain.to_uppercase()).unwrap_or(plain);
    let lower = only(capital.to_lowercase()).unwrap_or(capital);
    Some(match lower {
        'ё' | 'ѐ' => 'е',
        'ѝ' => 'и',
        // Persian and Arabic keyboards give different characters for these.
        'ی' => 'ي',
        'ک' => 'ك',
        _ => full_size(usual_form(without_stroke(lower))),
    })
}

/// Latin, Greek, Hebrew, Arabic and kana. Elsewhere a mark makes a letter of its own: й is not и.
fn keeps_its_name_under_marks(base: char) -> bool {
    matches!(
        base,
        'A'..='\u{2af}' | '\u{386}'..='\u{3ff}' | '\u{5d0}'..='\u{6ff}' | '\u{3041}'..='\u{30ff}'
    )
}

/// Whether a lower-case letter differs from its plain one as if by an accent, though it has no mark.
pub(super) fn is_accented_form(letter: char) -> bool {
    usual_form(without_stroke(letter)) != letter
}

pub(super) fn is_small_kana(letter: char) -> bool {
    full_size(letter) != letter
}

/// The usual letter for the Hebrew and Arabic forms that begin or end a word.
fn usual_form(letter: char) -> char {
    match letter {
        '\u{5da}' => '\u{5db}', // kaf
        '\u{5dd}' => '\u{5de}', // mem
        '\u{5df}' => '\u{5e0}', // nun
        '\u{5e3}' => '\u{5e4}', // pe
        '\u{5e5}' => '\u{5e6}', // tsadi
        '\u{671}' => '\u{627}', // alef wasla, as alef
        '\u{629}' => '\u{647}', // teh marbuta, as heh
        '\u{649}' => '\u{64a}', // alef maksura, as yeh
        other => other,
    }
}

fn full_size(letter: char) -> char {
    const SMALL: &str = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ";
    const FULL: &str = "あいうえおつやゆよわかけアイウエオツヤユヨワカケ";
    SMALL.chars().zip(FULL.chars()).find(|&(small, _)| small == letter).map_or(letter, |(_, full)| full)
}

/// The plain letter for Latin letters that Unicode does not take apart.
fn without_stroke(letter: char) -> char {
    match letter {
        'æ' | 'ⱥ' => 'a',
        'ƀ' | 'ɓ' => 'b',
        'ȼ' => 'c',
        'đ' | 'ð' | 'ɗ' | 'ɖ' => 'd',
        'ɇ' | 'ə' | 'ɛ' => 'e',
        'ƒ' => 'f',
        'ǥ' => 'g',
        'ħ' => 'h',
        'ɨ' => 'i',
        'ɉ' => 'j',
        'ƙ' => 'k',
        'ł' | 'ƚ' => 'l',
        'ŋ' => 'n',
        'ø' | 'œ' | 'ɔ' => 'o',
        'ᵽ' => 'p',
        'ɍ' => 'r',
        'ß' => 's',
        'ŧ' | 'þ' | 'ⱦ' => 't',
        'ʉ' => 'u',
        'ɏ' | 'ƴ' => 'y',
        'ƶ' => 'z',
        other => other,
    }
}

fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_reads_back_as_itself() {
        for letter in ('\0'..='\u{1ffff}').filter_map(Letter::new) {
            assert_eq!(Letter::try_from(letter.0), Ok(letter));
        }
    }

    fn folded(text: &str) -> String {
        letters(text).map(Letter::lower).collect()
    }

    #[test]
    fn latin_accents_and_strokes_are_the_plain_letter() {
        assert_eq!(folded("Éé Ñ Łódź Ø ß ẞ ǿ ệ"), "eenlodzossoe");
    }

    #[test]
    fn all_four_turkish_is_are_one_guess() {
        assert_eq!(folded("iIıİ"), "iiii");
    }

    #[test]
    fn greek_loses_its_accents_and_its_final_sigma() {
        assert_eq!(folded("Σίσυφος ΐ"), "σισυφοσι");
    }

    #[test]
    fn other_alphabets_keep_their_letters_apart() {
        assert_eq!(folded("Йиїі かカ 한하"), "йиїіかカ한하");
    }

    #[test]
    fn forms_that_readers_take_for_one_letter_are_one_guess() {
        for (forms, plain) in
            [("ךםןףץ", "כמנפצ"), ("أإآٱؤئىیکة", "ااااويييكه"), ("Ёё", "ее"), ("がぱっゃヴｶ", "かはつやウカ")]
        {
            assert_eq!(folded(forms), plain);
        }
    }

    #[test]
    fn digits_punctuation_and_lone_marks_are_not_letters() {
        assert_eq!(folded("3 - ' ʻ \u{301} 🙂"), "");
    }

    #[test]
    fn a_cell_holds_its_marks() {
        assert_eq!(cells("e\u{301}कि-").collect::<Vec<_>>(), ["e\u{301}", "कि", "-"]);
        assert_eq!(Letter::parse("E\u{301}"), Letter::new('e'));
        assert_eq!(Letter::parse("ab"), None);
    }

    #[test]
    fn every_letter_is_guessed_by_each_form_that_a_screen_shows() {
        for character in '\0'..=char::MAX {
            let Some(letter) = Letter::new(character) else { continue };
            for shown in [upper(character), letter.upper(), letter.lower()] {
                assert_eq!(Letter::new(shown), Some(letter), "{character:?} shown as {shown:?}");
            }
        }
    }
}

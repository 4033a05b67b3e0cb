//! When two spellings are the same word.

use unicode_normalization::UnicodeNormalization;

use super::letter::{Letter, cells, is_accented_form, is_small_kana};
use super::text::{is_accent, is_ignorable};

/// One letter as it is written: the guess that reveals it, and whatever sets it apart from its kin.
#[derive(Clone, Debug)]
pub struct Glyph {
    letter: Letter,
    /// Its first character, as it was typed.
    written: char,
    /// Accents, strokes and hamzas, which a keyboard may lack.
    accents: Vec<char>,
    /// Arabic and Hebrew vowel points, which most writing leaves out.
    points: Vec<char>,
    /// Vowel signs, tone marks and kana voicing, without which it is another word.
    signs: Vec<char>,
}

impl Glyph {
    /// `None` if the cell is not a letter.
    pub fn of_cell(cell: &str) -> Option<Self> {
        let letter = Letter::of_cell(cell)?;
        let written = cell.chars().next()?;
        let mut glyph = Self { letter, written, accents: Vec::new(), points: Vec::new(), signs: Vec::new() };
        if cell.is_ascii() {
            return Some(glyph);
        }
        // The breve of й is part of the letter, and not an accent on it.
        let own_parts = letter.lower().nfd().count();
        let lower = cell.to_lowercase();
        let base = lower.nfd().next()?;
        if is_accented_form(base) {
            glyph.accents.push(base);
        } else if is_small_kana(base) {
            glyph.signs.push(base);
        }
        for mark in lower.nfd().skip(own_parts).filter(|&mark| !is_ignorable(mark)) {
            match mark {
                // Lower-casing İ leaves its dot behind.
                '\u{307}' if base == 'i' => {}
                '\u{653}'..='\u{655}' => glyph.accents.push(mark),
                '\u{591}'..='\u{5c7}' | '\u{610}'..='\u{6ed}' => glyph.points.push(mark),
                _ if is_accent(mark) => glyph.accents.push(mark),
                _ => glyph.signs.push(mark),
            }
        }
        Some(glyph)
    }

    pub fn letter(&self) -> Letter {
        self.letter
    }

    pub fn has_accent(&self) -> bool {
        !self.accents.is_empty()
    }

    /// Whether `typed` is a fair way to type this. It may leave accents off, but not change them.
    /// It may add some only to a word that has none, since that word's list may have left them off.
    pub fn accepts(&self, typed: &Self, word_has_accents: bool) -> bool {
        self.letter == typed.letter
            && self.signs == typed.signs
            && (is_among(&typed.accents, &self.accents) || !word_has_accents)
            && (is_among(&typed.points, &self.points) || is_among(&self.points, &typed.points))
    }

    /// Whether `typed` is this in all but case.
    pub(super) fn is_exactly(&self, typed: &Self) -> bool {
        // I is the capital of both i and ı.
        let has_same_dot = typed.written == 'I' || (typed.written == 'ı') == (self.written == 'ı');
        self.letter == typed.letter
            && has_same_dot
            && (&self.accents, &self.points, &self.signs) == (&typed.accents, &typed.points, &typed.signs)
    }
}

fn is_among(marks: &[char], others: &[char]) -> bool {
    marks.iter().all(|mark| others.contains(mark))
}

/// The letters of `text` as they are written, without whatever stands between them.
pub fn glyphs(text: &str) -> Vec<Glyph> {
    cells(text).filter_map(Glyph::of_cell).collect()
}

/// `text` as a keyboard without ß, æ, œ, þ or ligatures spells it.
///
/// One ligature can stand for 18 characters. To bound the work of comparing it, a text that would grow
/// to much more than twice its length is left as it is.
pub fn spelled_out(text: &str) -> String {
    let most_characters = 2 * text.chars().count() + 8;
    let mut spelled = String::with_capacity(text.len());
    for (count, character) in text.nfkc().enumerate() {
        if count == most_characters {
            return text.to_owned();
        }
        match character {
            'ß' | 'ẞ' => spelled.push_str("ss"),
            'æ' | 'Æ' => spelled.push_str("ae"),
            'œ' | 'Œ' => spelled.push_str("oe"),
            'þ' | 'Þ' => spelled.push_str("th"),
            other => spelled.push(other),
        }
    }
    spelled
}

/// A word or a guess, taken apart once so that it is cheap to compare with many others.
#[derive(Clone, Debug)]
pub struct Spelling {
    text: String,
    glyphs: Vec<Glyph>,
    /// The glyphs of its [`spelled_out`] form, if that is different.
    spelled_out: Option<Vec<Glyph>>,
    digits: String,
}

impl Spelling {
    pub fn new(text: &str) -> Self {
        let spelled = spelled_out(text);
        Self {
            text: text.to_owned(),
            glyphs: glyphs(text),
            spelled_out: (spelled != text).then(|| glyphs(&spelled)),
            digits: digits(text).collect(),
        }
    }

    /// Whether `guess` is this word, give or take case, spaces, punctuation and what [`Glyph::accepts`].
    /// Digits may be left out, since a board shows them.
    pub fn accepts(&self, guess: &Self) -> bool {
        let has_same_letters = accepts_all(&self.glyphs, &guess.glyphs)
            || accepts_all(self.spelled_out_glyphs(), guess.spelled_out_glyphs());
        has_same_letters && (guess.digits.is_empty() || guess.digits == self.digits)
    }

    /// This with `new` in place of the ending `old`, if it has that ending. Both are in a to z.
    pub(super) fn with_ending(&self, old: &str, new: &str) -> Option<Self> {
        let stem = self.text.strip_suffix(old)?;
        let change = |own: &[Glyph]| [&own[..own.len().saturating_sub(old.len())], &glyphs(new)].concat();
        Some(Self {
            text: format!("{stem}{new}"),
            glyphs: change(&self.glyphs),
            spelled_out: self.spelled_out.as_deref().map(change),
            digits: self.digits.clone(),
        })
    }

    fn spelled_out_glyphs(&self) -> &[Glyph] {
        self.spelled_out.as_deref().unwrap_or(&self.glyphs)
    }
}

/// [`Spelling::accepts`], for one comparison.
pub(super) fn is_same_word(word: &str, guess: &str) -> bool {
    Spelling::new(word).accepts(&Spelling::new(guess))
}

fn accepts_all(own: &[Glyph], typed: &[Glyph]) -> bool {
    let has_accents = own.iter().any(Glyph::has_accent);
    own.len() == typed.len() && own.iter().zip(typed).all(|(own, typed)| own.accepts(typed, has_accents))
}

pub(super) fn digits(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_numeric() && !character.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_guess_may_be_typed_plainly() {
        for (word, guess) in [
            ("ice cream", "ICECREAM"),
            ("café", "cafe"),
            ("cafe", "café"),
            ("straße", "strasse"),
            ("straße", "strase"),
            ("strasse", "straße"),
            ("cœur", "coeur"),
            ("henry ⅷ", "HENRY Ⅷ"),
            ("mp3 player", "mp3player"),
            ("mp3 player", "mp player"),
            ("việt", "viêt"),
            ("işik", "ışık"),
            ("i\u{307}zmir", "İZMİR"),
            ("οδός", "ΟΔΟΣ"),
            ("мёд", "мед"),
            ("зеленый", "зелёный"),
            ("أرنب", "ارنب"),
            ("أرنب", "أَرْنَب"),
            ("كِتَاب", "كتاب"),
            ("לֶחֶם", "לחם"),
            ("می\u{200c}روم", "میروم"),
        ] {
            assert!(is_same_word(word, guess), "{guess} for {word}");
        }
    }

    #[test]
    fn a_text_is_not_spelled_out_to_many_times_its_length() {
        assert_eq!(spelled_out("ⅷ oﬃce"), "viii office");
        let phrases = "\u{fdfa}".repeat(40);
        assert_eq!(spelled_out(&phrases), phrases);
    }

    #[test]
    fn a_different_mark_makes_a_different_word() {
        for (word, guess) in [
            ("cat", "cats"),
            ("mp3", "mp4"),
            ("cá", "cà"),
            ("côte", "côté"),
            ("søt", "söt"),
            ("दिल", "दाल"),
            ("दिल", "दल"),
            ("दल", "दिल"),
            ("ข้าว", "ขาว"),
            ("ข้าว", "ข่าว"),
            ("かぎ", "かき"),
            ("びょういん", "びよういん"),
            ("мой", "мои"),
            ("كَتَب", "كُتُب"),
        ] {
            assert!(!is_same_word(word, guess), "{guess} for {word}");
        }
    }
}

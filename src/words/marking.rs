//! Marks a try at spelling a word: how far it was right, and what its first slip was.

use super::letter::{Letter, cells};
use super::spelling::{Glyph, digits, glyphs, spelled_out};
use super::text::is_apostrophe;

/// How a try at spelling a word went. Accents, apostrophes and gaps count. Case and other punctuation do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marking {
    /// How many of the word's letters were right before the first slip.
    pub right: usize,
    /// `None` if there was none.
    pub slip: Option<Slip>,
}

/// The first thing wrong with a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    /// The right letter, with the wrong accents or signs.
    Accent,
    Letter,
    TooShort,
    TooLong,
    Digit,
    /// An apostrophe is missing, or is where none belongs.
    Apostrophe,
    /// The same for a space, a hyphen or a slash.
    Gap,
}

/// Marks `attempt` as a spelling of `word`.
pub fn mark(word: &str, attempt: &str) -> Marking {
    let mut typed = cells(attempt).flat_map(parts);
    let mut right = 0;
    for cell in cells(word).filter(|cell| Letter::of_cell(cell).is_some()) {
        for own in parts(cell) {
            let slip = match typed.next() {
                Some(typed) if own.is_exactly(&typed) => continue,
                Some(typed) if own.letter() == typed.letter() => Slip::Accent,
                Some(_) => Slip::Letter,
                None => Slip::TooShort,
            };
            return Marking { right, slip: Some(slip) };
        }
        right += 1;
    }
    if typed.next().is_some() {
        return Marking { right, slip: Some(Slip::TooLong) };
    }
    if digits(attempt).next().is_some() && !digits(attempt).eq(digits(word)) {
        return Marking { right, slip: Some(Slip::Digit) };
    }
    for ((letters_before, own), (_, typed)) in joints(word).into_iter().zip(joints(attempt)) {
        if own != typed {
            let has_apostrophe = own == Joint::Apostrophe || typed == Joint::Apostrophe;
            let slip = if has_apostrophe { Slip::Apostrophe } else { Slip::Gap };
            return Marking { right: letters_before, slip: Some(slip) };
        }
    }
    Marking { right, slip: None }
}

/// What stands between two letters. Where there are several, the last of these counts, so `l' eau` is `l'eau`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Joint {
    Nothing,
    /// A space or a hyphen.
    Gap,
    Slash,
    Apostrophe,
}

/// The joint before each letter of `text` and the one after the last, each with how many letters come before it.
fn joints(text: &str) -> Vec<(usize, Joint)> {
    let mut joints = Vec::new();
    let mut letters_before = 0;
    let mut joint = Joint::Nothing;
    for cell in cells(text) {
        let Some(letter) = Letter::of_cell(cell) else {
            joint = joint.max(joint_of(cell));
            continue;
        };
        // Textbooks put spaces in Japanese and Chinese only to help the reader.
        let is_optional = joint == Joint::Gap && (letters_before == 0 || letter.is_written_without_spaces());
        joints.push((letters_before, if is_optional { Joint::Nothing } else { joint }));
        // A ligature has a joint inside it, so that it lines up with its letters when they are typed apart.
        joints.extend(parts(cell).iter().skip(1).map(|_| (letters_before, Joint::Nothing)));
        letters_before += 1;
        joint = Joint::Nothing;
    }
    joints.push((letters_before, if joint == Joint::Apostrophe { joint } else { Joint::Nothing }));
    joints
}

fn joint_of(cell: &str) -> Joint {
    if cell.starts_with(is_apostrophe) {
        Joint::Apostrophe
    } else if cell == "/" {
        Joint::Slash
    } else if cell.starts_with([' ', '-', '‐', '‑', '‒', '–', '—']) {
        Joint::Gap
    } else {
        Joint::Nothing
    }
}

/// The letters that a cell spells. Œ is only a way to print OE, and even a French keyboard lacks it,
/// whereas ß and æ are spellings of their own.
fn parts(cell: &str) -> Vec<Glyph> {
    if cell.starts_with(['œ', 'Œ', 'ĳ', 'Ĳ']) || cell.starts_with(|first| ('ﬀ'..='ﬆ').contains(&first))
    {
        glyphs(&spelled_out(cell))
    } else {
        glyphs(cell)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::words::{Secret, tidy};

    #[test]
    fn a_spelling_is_marked_up_to_its_first_slip() {
        for (word, attempt, right, slip) in [
            ("élève", "ÉLÈVE", 5, None),
            ("élève", "eleve", 0, Some(Slip::Accent)),
            ("élève", "éléve", 2, Some(Slip::Accent)),
            ("cafe", "café", 3, Some(Slip::Accent)),
            ("necessary", "neccessary", 3, Some(Slip::Letter)),
            ("sock", "soc", 3, Some(Slip::TooShort)),
            ("sock", "socks", 4, Some(Slip::TooLong)),
            ("mp3", "mp4", 2, Some(Slip::Digit)),
            ("l'arc-en-ciel", "l’arc en ciel!", 10, None),
            ("it's", "its", 2, Some(Slip::Apostrophe)),
            ("were", "we're", 2, Some(Slip::Apostrophe)),
            ("didn’t", "did'nt", 3, Some(Slip::Apostrophe)),
            ("girls'", "girls", 5, Some(Slip::Apostrophe)),
            ("l' eau", "l'eau", 4, None),
            ("a lot", "alot", 1, Some(Slip::Gap)),
            ("into", "in to", 2, Some(Slip::Gap)),
            ("ice cream", "ice - cream.", 8, None),
            ("km/h", "km / h", 3, None),
            ("km/h", "km h", 2, Some(Slip::Gap)),
            ("mr. fox", "Mr Fox", 5, None),
            ("3-d film", "d film", 5, None),
            ("l'œuf dur", "l'oeuf dur", 7, None),
            ("œuf dur", "oeufdur", 3, Some(Slip::Gap)),
            ("おはよう ございます", "おはようございます", 9, None),
            ("sœur", "soeur", 4, None),
            ("sœur", "sour", 1, Some(Slip::Letter)),
            ("straße", "strasse", 4, Some(Slip::Accent)),
            ("ılık", "ILIK", 4, None),
            ("ılık", "ilik", 0, Some(Slip::Accent)),
            ("οδός", "ΟΔΌΣ", 4, None),
            ("לחם", "לחמ", 2, Some(Slip::Accent)),
            ("น้ำ", "น้ำ", 2, None),
        ] {
            assert_eq!(mark(word, attempt), Marking { right, slip }, "{attempt} for {word}");
        }
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn any_word_is_spelt_rightly_by_typing_it_as_it_is_shown(word in "[\\p{L}\\p{M}]{1,8}|\\PC{1,12}") {
            let Ok(secret) = Secret::new(&word, "", "") else { return Ok(()) };
            prop_assert_eq!(mark(secret.word(), &tidy(&secret.revealed())).slip, None);
        }
    }
}

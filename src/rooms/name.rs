//! Players' names.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::games::house::LABEL as HOUSE_LABEL;
use crate::words::{Letter, cells, is_ignorable};

const MAX_CELLS: usize = 24;

/// A room's history holds thousands of names, so their size counts as well as their length.
const MAX_BYTES: usize = 96;

/// Enough for a letter with its vowel sign and tone mark, and too few to smear a screen.
const MAX_CHARS_A_CELL: usize = 4;

/// What may stand between two letters. Phones type the curly apostrophe.
const JOINERS: [char; 5] = [' ', '-', '\'', '’', 'ʻ'];

/// At a public table, a name is one word of up to this many letters, so that it cannot be a message.
const MAX_PUBLIC_LETTERS: usize = 12;

/// Cyrillic and Greek capitals, each over the Latin one that it looks just like.
const LOOKALIKES: [&str; 2] = ["АВЕЅІЈКМНОРСТУХԚԜҺҮΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABESIJKMHOPCTYXQWHYABEZHIKMNOPTYX"];

/// 1 to 24 letters and digits, with single spaces, hyphens or apostrophes between them, and perhaps a dot after
/// a title or an initial. So it can be neither a formula nor a control code.
/// Two names are equal if a reader could take one for the other.
#[derive(Clone, Debug)]
pub struct Name(Arc<Forms>);

#[derive(Debug)]
struct Forms {
    shown: Box<str>,
    key: Box<str>,
}

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let is_letter = |cell: &str| {
            (Letter::of_cell(cell).is_some() || cell.starts_with(char::is_numeric))
                && cell.chars().count() <= MAX_CHARS_A_CELL
        };
        let mut count = 0;
        for word in text.split(JOINERS).flat_map(|part| part.strip_suffix('.').unwrap_or(part).split('.')) {
            if word.is_empty() || !cells(word).all(is_letter) {
                return None;
            }
            count += cells(word).count();
        }
        (count <= MAX_CELLS && text.len() <= MAX_BYTES).then(|| Self::unchecked(text))
    }

    pub fn for_public_table(text: &str) -> Option<Self> {
        let is_one_word = cells(text).all(|cell| Letter::of_cell(cell).is_some());
        Self::new(text).filter(|_| is_one_word && cells(text).count() <= MAX_PUBLIC_LETTERS)
    }

    /// The name of a person, or of a house player as it is shown.
    pub fn of_member(text: &str) -> Option<Self> {
        match text.to_lowercase().strip_suffix(HOUSE_LABEL) {
            Some(given) => Self::new(given).map(|name| Self::of_house(name.as_str())),
            None => Self::new(text),
        }
    }

    pub(super) fn of_house(given: &str) -> Self {
        Self::unchecked(&format!("{given}{HOUSE_LABEL}"))
    }

    pub fn is_of_house(&self) -> bool {
        self.as_str().ends_with(HOUSE_LABEL)
    }

    pub(super) fn with_number(&self, number: u32) -> Self {
        Self::unchecked(&format!("{self}{number}"))
    }

    /// A pupil's name from the store. It keeps its key, by which their results are filed.
    pub fn as_stored(shown: &str, key: &str) -> Self {
        Self(Arc::new(Forms { shown: shown.into(), key: key.into() }))
    }

    /// For a teacher who gives none.
    pub fn teacher() -> Self {
        Self::unchecked("Teacher")
    }

    pub fn numbered(number: u64) -> Self {
        Self::unchecked(&format!("Player{number}"))
    }

    fn unchecked(text: &str) -> Self {
        Self(Arc::new(Forms { shown: text.into(), key: fold(text).into() }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The same for equal names, and for no others.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// Whether it could pass for `other` at a glance. This is too loose to tell pupils apart: Ian resembles Lan.
    pub fn resembles(&self, other: &Self) -> bool {
        outline(self.key()) == outline(other.key())
    }
}

/// Drops what cannot be seen, and unites forms that look alike. Case goes through the capitals, so
/// that ß meets SS and ς meets σ.
fn fold(name: &str) -> String {
    let is_punctuation = |character: char| character == '.' || JOINERS.contains(&character);
    let visible = name.chars().filter(|&character| !is_ignorable(character) && !is_punctuation(character));
    let capitals = visible.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    capitals.map(as_latin).nfc().collect()
}

/// A key without its accents, and with one spelling for each shape.
fn outline(key: &str) -> String {
    let shape = |capital: char| match capital {
        'L' | '1' | 'ǀ' | 'Ɩ' | 'Ӏ' | 'Ł' => 'I',
        '0' | 'Ø' => 'O',
        '5' => 'S',
        'Ɑ' => 'A',
        'Ɡ' => 'G',
        other => other,
    };
    let bare = key.nfd().filter(|character| !('\u{300}'..='\u{36f}').contains(character));
    bare.map(shape).collect::<String>().replace("RN", "M").replace("VV", "W")
}

pub(super) fn as_latin(capital: char) -> char {
    let [others, latin] = LOOKALIKES;
    others.chars().zip(latin.chars()).find(|&(other, _)| other == capital).map_or(capital, |(_, latin)| latin)
}

/// Written with its key, since a class files results under that and a later release may fold names differently.
impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.as_str(), self.key()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (shown, key) = Deserialize::deserialize(deserializer)?;
        Ok(Self(Arc::new(Forms { shown, key })))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_letters_and_digits_of_any_alphabet() {
        let names = "A|Zoë2|Даша|प्रिया|Mrs Patel|Anne-Marie|O'Neil|O’Neil|Mrs. Patel|Emma B.|J.-P. Roy|A.J.|\
                     Mrs Featherstonehaugh|abcdefghijklmnopqrstuvwx";
        for name in names.split('|') {
            assert!(Name::new(name).is_some(), "{name}");
        }
        for name in [
            "",
            "a  b",
            "-a",
            "a'",
            "a- b",
            "=1",
            "a\x1b",
            "a,b",
            ".",
            ".a",
            "a..",
            "a . b",
            "abcdefghijklmnopqrstuvwxy",
            "a\u{301}\u{302}\u{303}\u{304}",
        ] {
            assert!(Name::new(name).is_none(), "{name}");
        }
    }

    #[test]
    fn a_name_is_at_most_96_bytes() {
        assert!(Name::new(&"𐐀".repeat(24)).is_some());
        assert!(Name::new(&"कि".repeat(17)).is_none());
    }

    #[test]
    fn nothing_that_cannot_be_seen_tells_names_apart() {
        let teacher = Name::new("Teacher").unwrap();
        for twin in [
            "Teacher\u{fe0f}",
            "Teacher\u{34f}",
            "Teacher\u{e0100}",
            "Tea\u{200d}cher",
            "Tеаchеr",
            "Ｔeacher",
            "Tea-cher",
            "Teacher.",
        ] {
            assert_eq!(Name::new(twin).as_ref(), Some(&teacher), "{twin:?}");
        }
        assert_eq!(LOOKALIKES[0].chars().count(), LOOKALIKES[1].len());
    }

    #[test]
    fn a_name_resembles_those_of_the_same_shape() {
        let teacher = Name::new("Ms Olafson").unwrap();
        for twin in ["Ms OIafson", "Ms 01afson", "Ms Oǀafson", "Ms Olɑfson", "rns Ólafson"] {
            assert!(Name::new(twin).unwrap().resembles(&teacher), "{twin}");
        }
        assert!(!Name::new("Ms Olofson").unwrap().resembles(&teacher));
    }

    #[test]
    fn case_does_not_tell_names_apart() {
        assert_eq!(Name::new("Weiß"), Name::new("WEISS"));
        assert_eq!(Name::new("Νίκος"), Name::new("ΝΊΚΟΣ"));
        assert_ne!(Name::new("Zoe"), Name::new("Zoë"));
    }
}

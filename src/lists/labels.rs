//! The names that people give to columns and to groups of rows.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::words::tidy;

/// No label is longer, so longer cells need no second look.
const MAX_LABEL_BYTES: usize = 48;

/// What a column holds, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    // These four are the documented names, which leave no doubt.
    Word,
    Hint,
    Topic,
    Also,
    // These are usual names, but any of them may also be a word to learn.
    /// Its line in `languages.txt`, which has each language under its several names.
    Language(usize),
    LikeWord,
    LikeHint,
    Sentence,
    LikeTopic,
    Level,
    /// A column that no game uses.
    Other,
}

/// In the singular. A name of two words has `_` between them.
const NAMES: [(Label, &str); 10] = [
    (Label::Word, "word term"),
    (Label::Hint, "hint clue definition meaning"),
    (Label::Topic, "topic category categorie"),
    (Label::Also, "also"),
    (
        Label::LikeWord,
        "spelling spelling_word vocabulary vocabulary_word vocab vocab_word headword keyword key_word key_term \
         sight_word target_word lemma phrase expression idiom front answer solution secret \
         mot wort vokabel begriff palabra palavra parola woord слово",
    ),
    (
        Label::LikeHint,
        "translation description explanation gloss back définition traduction übersetzung bedeutung \
         definición traducción significado tradução traduzione vertaling перевод",
    ),
    (Label::Sentence, "sentence example_sentence sample_sentence dictation_sentence"),
    (Label::LikeTopic, "unit lesson week level chapter theme group section module thème thema tema lektion"),
    (Label::Level, "easy medium hard difficult beginner intermediate advanced expert"),
    (
        Label::Other,
        "id no nr number index rank frequency count note comment example question tag type part_of_speech pos \
         word_class gender article plural singular pronunciation ipa phonetic reading transliteration \
         romanization pinyin hanzi kanji kana hiragana romaji simplified traditional infinitive past_tense \
         past_simple past_participle noun verb adjective synonym antonym difficulty audio image source target \
         name country capital en fr de es it pt nl ru ja zh ko",
    ),
];

static LABELS: LazyLock<HashMap<&str, Label>> = LazyLock::new(|| {
    let languages = include_str!("languages.txt").lines().enumerate();
    let languages = languages.map(|(line, names)| (Label::Language(line), names));
    languages
        .chain(NAMES)
        .flat_map(|(label, names)| names.split(' ').map(move |name| (name, label)))
        .collect()
});

impl Label {
    /// Case and plurals are free, and a language may stand beside a name, as in `French word`.
    pub fn of(cell: &str) -> Option<Self> {
        if cell.len() > MAX_LABEL_BYTES {
            return None;
        }
        let name = tidy(cell).trim_matches(['"', ':', '*', ' ']).to_lowercase();
        let name = name.strip_suffix("(s)").unwrap_or(&name);
        let is_gap = |character: char| " _-().".contains(character);
        let words: Vec<&str> = name.split(is_gap).filter(|word| !word.is_empty()).collect();
        if let Some(label) = Self::named(&words.join("_")) {
            return Some(label);
        }
        if let [first, second] | [first, "in", second] = words[..]
            && let Some(label) = Self::of_pair(first, second)
        {
            return Some(label);
        }
        // A remark in brackets does not change a language, as in `Spanish (Mexico)`.
        Self::named(name.split_once('(')?.0.trim()).filter(|label| label.is_language())
    }

    pub fn is_documented(self) -> bool {
        matches!(self, Self::Word | Self::Hint | Self::Topic | Self::Also)
    }

    pub fn is_language(self) -> bool {
        matches!(self, Self::Language(_))
    }

    fn of_pair(first: &str, second: &str) -> Option<Self> {
        let (language, other) = match (Self::named(first)?, Self::named(second)?) {
            (Self::Language(language), other) | (other, Self::Language(language)) => (language, other),
            _ => return None,
        };
        Some(match other {
            Self::Word | Self::LikeWord | Self::Language(_) => Self::Language(language),
            Self::Hint | Self::LikeHint => Self::LikeHint,
            _ => Self::Other,
        })
    }

    fn named(name: &str) -> Option<Self> {
        LABELS.get(name).or_else(|| LABELS.get(name.strip_suffix('s')?)).copied()
    }
}

/// Whether `cell` is `word` or `term`, in any of their forms.
pub fn names_words(cell: &str) -> bool {
    // Every row is asked, so rule out most of them without allocating.
    let start = cell.trim_start_matches(['"', '*', ' ']).get(..4).unwrap_or_default();
    (start.eq_ignore_ascii_case("word") || start.eq_ignore_ascii_case("term"))
        && Label::of(cell) == Some(Label::Word)
}

/// Whether `cells` have the documented names of the words and of another column, as no entry is likely to.
pub fn is_certain_header<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let labels: Vec<Label> = cells.into_iter().filter_map(Label::of).collect();
    labels.contains(&Label::Word) && labels.iter().any(|&label| label != Label::Word && label.is_documented())
}

/// Whether `cell` is a part of speech, such as `noun`, `(adj.)` or `noun, verb`. A meaning may start with one.
pub fn is_word_class(cell: &str) -> bool {
    const CLASSES: &str = "n v vt vi nm nf noun verb adj adjective adv adverb prep preposition pron pronoun conj \
                           conjunction interjection phrase phrasal nom verbe adjectif adverbe nomen substantiv \
                           adjektiv sustantivo verbo adjetivo adverbio";
    let is_class = |word: &str| CLASSES.split(' ').any(|class| class.eq_ignore_ascii_case(word));
    let mut words = cell.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    words.next().is_some_and(is_class) && words.all(is_class)
}

/// Whether `text` is like `Week 1`, `Unit two` or `Lesson 3: birds`.
pub fn is_numbered_topic(text: &str) -> bool {
    let (group, rest) = text.split_at(text.find(|next: char| !next.is_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches([' ', '#']);
    let (number, after) =
        rest.split_at(rest.find(|next: char| !next.is_alphanumeric()).unwrap_or(rest.len()));
    let ends_there = after.is_empty() || after.trim_start().starts_with([':', '-', '–', '—', '(', '.']);
    (ends_there && is_numbered_group(group, number)) || is_list_name(text)
}

/// Whether it is like `Week 4 spellings`, which nobody sets as a word.
pub fn is_list_name(text: &str) -> bool {
    const CONTENTS: &str = "spelling spellings words vocab vocabulary vocabulaire mots";
    const LONGEST: usize = 8;
    let words = text.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.take(LONGEST + 1).collect();
    let belongs = |word: &&str| is_among(CONTENTS, word) || is_among(GROUPS, word) || is_number(word);
    words.len() <= LONGEST
        && words.windows(2).any(|pair| is_numbered_group(pair[0], pair[1]))
        && words.iter().any(|word| is_among(CONTENTS, word))
        && words.iter().all(belongs)
}

const GROUPS: &str = "week unit lesson level chapter list set group day term module section part stage year \
                      grade topic theme round semaine unité leçon woche lektion kapitel semana unidad tema";

fn is_numbered_group(group: &str, number: &str) -> bool {
    is_number(number) && is_among(GROUPS, group)
}

fn is_number(word: &str) -> bool {
    const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
    word.starts_with(|first: char| first.is_ascii_digit()) || is_among(NUMBERS, word)
}

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_known_under_each_of_its_names() {
        assert!(Label::of("FRENCH").is_some_and(Label::is_language));
        for name in ["Français", "french_word", "Word (French)", "Words in French", "French (Canada)"] {
            assert_eq!(Label::of(name), Label::of("French"), "{name}");
        }
        assert_eq!(Label::of("English meaning"), Some(Label::LikeHint));
        assert_eq!(Label::of("French fries"), None);
    }

    #[test]
    fn a_numbered_topic_is_told_from_a_word_with_a_number() {
        for topic in ["Week 1", "week12", "UNIT TWO", "Lesson 3b: birds", "List #4 (short a)"] {
            assert!(is_numbered_topic(topic), "{topic}");
        }
        for word in ["apollo 11", "week", "level crossing", "set 2 tables"] {
            assert!(!is_numbered_topic(word), "{word}");
        }
    }
}

//! What a player may type to choose words: a level, a length and a topic.

use crate::words::hash::hash_word;
use crate::words::letter::Letter;

pub const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// Empty quotes, where a topic's name could stand.
pub const NO_TOPIC: &str = "\"\"";

/// Stands for a topic's name, whatever its case and accents, in any list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TopicKey(pub u64);

impl TopicKey {
    pub fn of(name: &str) -> Self {
        Self(hash_word(&folded(name).collect::<String>()))
    }
}

/// One way to read a request.
pub struct Request {
    /// A place in [`LEVELS`].
    pub level: Option<u8>,
    pub length: Option<u8>,
    /// Empty for the whole list.
    pub topic: String,
}

impl Request {
    /// Every way to take a level and a length off the ends of `text`. One that leaves a topic in quotes comes first,
    /// and then those that take least.
    pub fn readings(text: &str) -> Vec<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let cuts = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)];
        let readings = || cuts.into_iter().filter_map(|(front, back)| Self::cut(&words, front, back));
        readings().filter_map(Self::unquoted).chain(readings()).collect()
    }

    fn unquoted(self) -> Option<Self> {
        let topic = self.topic.strip_prefix('"')?.strip_suffix('"')?.to_owned();
        Some(Self { topic, ..self })
    }

    /// `None` unless the first `front` words and the last `back` are at most one level and one length.
    fn cut(words: &[&str], front: usize, back: usize) -> Option<Self> {
        let end = words.len().checked_sub(back)?;
        let mut request = Self { level: None, length: None, topic: words.get(front..end)?.join(" ") };
        for word in words[..front].iter().chain(&words[end..]) {
            let level = LEVELS.iter().position(|level| level.eq_ignore_ascii_case(word));
            if let (Some(level), None) = (level, request.level) {
                request.level = Some(level as u8);
            } else if request.length.is_none() && word.bytes().all(|byte| byte.is_ascii_digit()) {
                request.length = Some(word.parse().unwrap_or(u8::MAX));
            } else {
                return None;
            }
        }
        Some(request)
    }
}

/// A topic's name without its case, accents, spaces and punctuation.
pub fn squeezed(name: &str) -> String {
    folded(name).filter(|character| !character.is_whitespace() && !character.is_ascii_punctuation()).collect()
}

/// What `name` would be in the plural or the singular, by the endings of English.
pub fn other_numbers(name: &str) -> Vec<String> {
    let endings = [("", "s"), ("", "es"), ("y", "ies"), ("s", ""), ("es", ""), ("ies", "y")];
    endings.iter().filter_map(|(own, other)| Some(format!("{}{other}", name.strip_suffix(own)?))).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|character| Letter::new(character).map_or(character, Letter::lower))
}

//! The list of secrets, and its indexes: by topic, by day, by hint and by letters.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::hash::hash_word;
use super::letter::Letter;
use super::secret::Secret;

mod request;
mod rivals;
mod selection;

use request::{TopicKey, squeezed};
use rivals::Rivals;
use selection::Ranking;
pub use selection::{Selection, UnknownTopic};

/// The most topics that are searched for a near miss.
const MAX_TOPICS_SEARCHED: usize = 500;

/// A word list, which is never empty. The indexes that are slow to build wait for their first use, or for
/// [`Self::prepare`].
#[derive(Debug)]
pub struct Secrets {
    /// A word that is listed under two topics is here twice, each time with its own hint.
    entries: Vec<Arc<Secret>>,
    /// How many letters each entry has.
    lengths: Vec<u8>,
    /// The whole list, which has each word once, then each topic in order of appearance.
    pools: Vec<Pool>,
    pool_of_topic: HashMap<TopicKey, usize>,
    /// Topics by their names without spaces or punctuation. `None` where two share one.
    squeezed_topics: HashMap<String, Option<TopicKey>>,
    without_hint: usize,
    /// One for each pool.
    rankings: OnceLock<Vec<Ranking>>,
    rivals: OnceLock<Rivals>,
    calendar: OnceLock<Vec<u32>>,
    /// Each entry, by the hashes of its topic and its word.
    places: OnceLock<HashMap<(u64, u64), u32>>,
    alphabet: OnceLock<Vec<Letter>>,
    goes_beyond_a_to_z: OnceLock<bool>,
    is_foreign: OnceLock<bool>,
}

/// The whole list or one topic, as places in [`Secrets::entries`].
#[derive(Debug, Default)]
struct Pool {
    members: Vec<u32>,
    /// Bit `n` is set if a member has `n` letters.
    lengths: u64,
}

impl Pool {
    fn add(&mut self, index: u32, length: u8) {
        self.members.push(index);
        self.lengths |= 1 << length;
    }

    fn has_length(&self, length: u8) -> bool {
        length < 64 && self.lengths & (1 << length) != 0
    }
}

impl Secrets {
    pub fn embedded() -> Self {
        let rows = include_str!("../../data/secrets.tsv").lines().skip(1);
        let entries = rows.filter_map(|row| {
            let mut cells = row.split('\t');
            let secret = Secret::new(cells.next()?, cells.next()?, cells.next()?).ok()?;
            Some(secret.with_also(cells.flat_map(|also| also.split_terminator(';'))))
        });
        Self::new(entries.collect())
    }

    /// The wheel's phrases, whose topics are their categories.
    pub fn embedded_puzzles() -> Self {
        let rows =
            include_str!("../../data/puzzles.tsv").lines().skip(1).filter_map(|row| row.split_once('\t'));
        Self::new(rows.filter_map(|(phrase, category)| Secret::new(phrase, "", category).ok()).collect())
    }

    /// `entries` is not empty, and has no word twice under one topic.
    pub fn new(entries: Vec<Secret>) -> Self {
        let lengths: Vec<u8> = entries.iter().map(|entry| entry.letters().count().min(63) as u8).collect();
        let mut pools = vec![Pool::default()];
        let mut pool_of_topic = HashMap::new();
        let mut squeezed_topics = HashMap::new();
        let mut words = HashSet::with_capacity(entries.len());
        let mut without_hint = 0;
        for ((index, entry), &length) in (0..).zip(&entries).zip(&lengths) {
            if words.insert(entry.word()) {
                pools[0].add(index, length);
                without_hint += usize::from(entry.hint().is_empty());
            }
            if entry.topic().is_empty() {
                continue;
            }
            let topic = TopicKey::of(entry.topic());
            let pool = *pool_of_topic.entry(topic).or_insert(pools.len());
            if pool == pools.len() {
                pools.push(Pool::default());
                let name = squeezed(entry.topic());
                squeezed_topics.entry(name).and_modify(|shared| *shared = None).or_insert(Some(topic));
            }
            pools[pool].add(index, length);
        }
        drop(words);
        Self {
            entries: entries.into_iter().map(Arc::new).collect(),
            lengths,
            pools,
            pool_of_topic,
            squeezed_topics,
            without_hint,
            rankings: OnceLock::new(),
            rivals: OnceLock::new(),
            calendar: OnceLock::new(),
            places: OnceLock::new(),
            alphabet: OnceLock::new(),
            goes_beyond_a_to_z: OnceLock::new(),
            is_foreign: OnceLock::new(),
        }
    }

    /// How many different words there are.
    pub fn len(&self) -> usize {
        self.pools[0].members.len()
    }

    /// The entry at a place that [`Self::pool`] or [`Self::of_day`] gave.
    pub fn get(&self, index: u32) -> Arc<Secret> {
        Arc::clone(&self.entries[index as usize])
    }

    /// The entry as it is dealt. Any other word that the list gives the same hint is then one of its other answers.
    pub(super) fn for_play(&self, index: u32) -> Arc<Secret> {
        let secret = self.get(index);
        if secret.hint().is_empty() {
            return secret;
        }
        let sharing = self.rivals().with_hint(secret.hint()).map(|other| self.word(other));
        let synonyms: Vec<&str> = sharing.filter(|&word| word != secret.word()).collect();
        if synonyms.is_empty() {
            return secret;
        }
        Arc::new(Secret::clone(&secret).with_also(secret.also().chain(synonyms)))
    }

    /// The words of the list that have the same letters as `secret`, which may be one of them.
    pub fn with_letters_of(&self, secret: &Secret) -> impl Iterator<Item = String> {
        self.rivals().with_same_letters(secret).map(|index| self.entries[index as usize].wanted())
    }

    /// A word of the list that has this hint, or these shuffled letters.
    pub fn word_for(&self, clue: &str, is_shuffled: bool) -> Option<String> {
        if is_shuffled {
            return self.with_letters_of(&Secret::new(&clue.replace(' ', ""), "", "").ok()?).next();
        }
        self.rivals().with_hint(clue).next().map(|index| self.entries[index as usize].wanted())
    }

    pub fn word(&self, index: u32) -> &str {
        self.entries[index as usize].word()
    }

    /// How many of the different words have no hint.
    pub fn without_hint(&self) -> usize {
        self.without_hint
    }

    /// Every letter that a word holds, in the order of Unicode.
    pub fn alphabet(&self) -> &[Letter] {
        self.alphabet.get_or_init(|| {
            let mut letters = BTreeSet::new();
            for entry in &self.entries {
                letters.extend(entry.letters());
            }
            letters.into_iter().collect()
        })
    }

    /// Whether any word has an accent, or a letter of another alphabet.
    pub fn goes_beyond_a_to_z(&self) -> bool {
        let is_beyond = |character: char| !character.is_ascii() && character.is_alphabetic();
        *self
            .goes_beyond_a_to_z
            .get_or_init(|| self.entries.iter().any(|entry| entry.word().contains(is_beyond)))
    }

    /// Whether the list is in another language than the dictionary. `measure` is called only the first time.
    pub fn is_foreign(&self, measure: impl FnOnce(&[Arc<Secret>]) -> bool) -> bool {
        *self.is_foreign.get_or_init(|| measure(&self.entries))
    }

    /// The same number for all names that are one topic, whatever their case and accents.
    pub fn topic_key(name: &str) -> u64 {
        TopicKey::of(name).0
    }

    pub fn topic_count(&self) -> usize {
        self.pools.len() - 1
    }

    /// The first topics, as many as are worth searching for a near miss.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        self.topics_from(0).take(MAX_TOPICS_SEARCHED)
    }

    /// The topics in order of appearance, without the first `skipped`.
    pub fn topics_from(&self, skipped: usize) -> impl Iterator<Item = &str> {
        self.pools[1..].get(skipped..).unwrap_or_default().iter().map(|pool| self.name_of(pool))
    }

    /// Every topic, with how many words it has. Any words with no topic come first, under an empty name.
    pub fn topic_sizes(&self) -> Vec<(&str, usize)> {
        let mut sizes: Vec<(&str, usize)> =
            self.pools[1..].iter().map(|pool| (self.name_of(pool), pool.members.len())).collect();
        let without_topic = self.entries.len() - sizes.iter().map(|(_, words)| words).sum::<usize>();
        if without_topic > 0 {
            sizes.insert(0, ("", without_topic));
        }
        sizes
    }

    /// Where the list has `word` under the topic with this [`Self::topic_key`], if it does.
    pub fn place_of(&self, topic_key: u64, word: &str) -> Option<u32> {
        let places = self.places.get_or_init(|| {
            let keys =
                self.entries.iter().map(|entry| (Self::topic_key(entry.topic()), hash_word(entry.word())));
            keys.zip(0..).collect()
        });
        places.get(&(topic_key, hash_word(word))).copied()
    }

    /// The entry for a day, counted from 1970-01-01. The entries take turns in the order of their
    /// hashes, so the order of the file does not matter, and none returns before all have had a day.
    pub fn of_day(&self, day: i64) -> u32 {
        self.calendar()[day.rem_euclid(self.len() as i64) as usize]
    }

    /// Builds the indexes that games use now, so that no player's turn has to.
    pub fn prepare<D: Ord>(&self, measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>) {
        self.rankings(measure);
        self.rivals();
        self.calendar();
        self.alphabet();
        self.goes_beyond_a_to_z();
    }

    fn name_of(&self, topic: &Pool) -> &str {
        self.entries[topic.members[0] as usize].topic()
    }

    fn rivals(&self) -> &Rivals {
        self.rivals.get_or_init(|| Rivals::new(&self.entries))
    }

    fn calendar(&self) -> &[u32] {
        self.calendar.get_or_init(|| {
            let mut days = self.pools[0].members.clone();
            days.sort_by_cached_key(|&index| {
                let word = self.entries[index as usize].word();
                (hash_word(word), word)
            });
            days
        })
    }
}

#[cfg(test)]
mod tests;

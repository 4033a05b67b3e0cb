//! The list of secrets, by topic, by level, by length and by day.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::hash::hash_word;
use super::letter::Letter;
use super::secret::Secret;
use super::text::closest;

mod request;
mod rivals;

use request::{LEVELS, NO_TOPIC, Request, TopicKey, other_numbers, squeezed};
use rivals::Rivals;

/// The most topics that are searched for a near miss.
const MAX_TOPICS_SEARCHED: usize = 500;

/// Never empty.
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

#[derive(Debug, Default)]
struct Pool {
    members: Vec<u32>,
    /// Bit `n` is set if a member has `n` letters.
    lengths: u64,
}

/// The members of a pool, in the orders that make any selection a slice.
#[derive(Debug)]
struct Ranking {
    /// From easiest to hardest.
    by_difficulty: Vec<u32>,
    /// From shortest to longest, and within a length from easiest to hardest.
    by_length: Vec<u32>,
}

/// The part of the list that a player asked for. The default is all of it.
///
/// It holds no place in any list, so it may be kept while the list is replaced. A topic or a length
/// that the new list lacks then narrows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    topic: Option<TopicKey>,
    level: Option<u8>,
    length: Option<u8>,
}

/// Why a request selects nothing.
#[derive(Debug, PartialEq, Eq)]
pub struct UnknownTopic {
    /// The topic or level that was probably meant.
    pub suggestion: Option<String>,
    /// Set if the request was understood, but asks for a length that no word has.
    pub missing_length: Option<MissingLength>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissingLength {
    pub nearest: u8,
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
                let is_shared = squeezed_topics.contains_key(&name);
                squeezed_topics.insert(name, if is_shared { None } else { Some(topic) });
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
    pub(crate) fn goes_beyond_a_to_z(&self) -> bool {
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

    /// Whether `typed` asks for no one topic: it is `""`, or it is `all` and no topic has that name.
    pub fn means_every_topic(&self, typed: &str) -> bool {
        typed == NO_TOPIC || (typed.eq_ignore_ascii_case("all") && self.exact_topic(typed).is_none())
    }

    /// Whether a topic has a name that would otherwise mean a level or every topic.
    pub fn has_topic_named_like_a_keyword(&self) -> bool {
        LEVELS.iter().chain(&["all"]).any(|name| self.exact_topic(name).is_some())
    }

    /// `selection`, narrowed to `topic` unless it has one of its own or no word would be left.
    pub fn with_usual_topic(&self, selection: Selection, topic: &str) -> Selection {
        let topic = selection.topic.or(self.exact_topic(topic));
        self.with_words(Selection { topic, ..selection }).unwrap_or(selection)
    }

    /// Every topic, with how many words it has. Any words with no topic come first, under an empty name.
    pub fn topic_sizes(&self) -> Vec<(&str, usize)> {
        let topics = self.pools[1..].iter().map(|pool| (self.name_of(pool), pool.members.len()));
        let without_topic = self.entries.len() - topics.clone().map(|(_, words)| words).sum::<usize>();
        (without_topic > 0).then_some(("", without_topic)).into_iter().chain(topics).collect()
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

    /// The topic of `selection` as the list writes it, if it has one and the list has it too.
    pub fn topic_name(&self, selection: Selection) -> Option<&str> {
        let pool = *self.pool_of_topic.get(&selection.topic?)?;
        Some(self.name_of(&self.pools[pool]))
    }

    /// Reads `[LEVEL] [LENGTH] [TOPIC]`, in any order. A topic that is named like a level or a length is
    /// the topic, unless something else stands in quotes: in `hard "pets"` and `hard ""`, `hard` is the level.
    /// Spaces, punctuation and a plural's ending may differ, if only one topic then fits.
    pub fn select(&self, request: &str) -> Result<Selection, UnknownTopic> {
        if request.is_empty() {
            return Ok(Selection::default());
        }
        let readings = Request::readings(request);
        // Every exact reading comes first, so that "week 1 5" is not taken for "Week 15".
        for find_topic in [Self::exact_topic, Self::similar_topic] {
            for reading in &readings {
                let topic = find_topic(self, &reading.topic);
                if topic.is_some() || reading.topic.is_empty() {
                    return self.with_words(Selection {
                        topic,
                        level: reading.level,
                        length: reading.length,
                    });
                }
            }
        }
        let near = |reading: &Request| closest(&reading.topic, self.topics().chain(LEVELS));
        let suggestion = readings.iter().find_map(near).map(str::to_owned);
        Err(UnknownTopic { suggestion, missing_length: None })
    }

    /// The entries selected, never none. A level is a third of those with the topic and the length.
    /// `measure` gives each entry's difficulty, and is called only the first time that it is needed.
    pub fn pool<D: Ord>(
        &self,
        selection: Selection,
        measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>,
    ) -> &[u32] {
        let pool = self.pool_of(selection);
        let length = selection.length.filter(|&length| self.pools[pool].has_length(length));
        let members = match (length, selection.level) {
            (None, None) => &self.pools[pool].members[..],
            (None, Some(_)) => &self.rankings(measure)[pool].by_difficulty[..],
            (Some(length), _) => {
                let sorted = &self.rankings(measure)[pool].by_length;
                let start = sorted.partition_point(|&index| self.lengths[index as usize] < length);
                let end = sorted.partition_point(|&index| self.lengths[index as usize] <= length);
                &sorted[start..end]
            }
        };
        let Some(level) = selection.level.map(usize::from) else { return members };
        let start = members.len() * level / LEVELS.len();
        let end = members.len() * (level + 1) / LEVELS.len();
        &members[start..end.max(start + 1)]
    }

    /// The entry for a day, counted from 1970-01-01. The entries take turns in the order of their
    /// hashes, so the order of the file does not matter, and none returns before all have had a day.
    pub fn of_day(&self, day: i64) -> u32 {
        self.calendar()[day.rem_euclid(self.len() as i64) as usize]
    }

    /// Does now whatever would otherwise be done on first use.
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

    fn pool_of(&self, selection: Selection) -> usize {
        selection.topic.and_then(|topic| self.pool_of_topic.get(&topic)).copied().unwrap_or(0)
    }

    fn exact_topic(&self, name: &str) -> Option<TopicKey> {
        Some(TopicKey::of(name)).filter(|topic| self.pool_of_topic.contains_key(topic))
    }

    fn similar_topic(&self, name: &str) -> Option<TopicKey> {
        let name = squeezed(name);
        if name.is_empty() {
            return None;
        }
        if let Some(&topic) = self.squeezed_topics.get(&name) {
            return topic;
        }
        let forms = other_numbers(&name);
        let mut found = forms.iter().filter_map(|form| self.squeezed_topics.get(form));
        match (found.next(), found.next()) {
            (Some(&topic), None) => topic,
            _ => None,
        }
    }

    /// `selection`, unless no word has its length.
    fn with_words(&self, selection: Selection) -> Result<Selection, UnknownTopic> {
        let pool = &self.pools[self.pool_of(selection)];
        let Some(wanted) = selection.length.filter(|&length| !pool.has_length(length)) else {
            return Ok(selection);
        };
        let nearest =
            (1..64).filter(|&length| pool.has_length(length)).min_by_key(|length| wanted.abs_diff(*length));
        Err(UnknownTopic {
            suggestion: None,
            missing_length: nearest.map(|nearest| MissingLength { nearest }),
        })
    }

    fn rankings<D: Ord>(&self, measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>) -> &[Ranking] {
        self.rankings.get_or_init(|| {
            let difficulties = measure(&self.entries);
            let rank = |pool: &Pool| {
                let mut by_difficulty = pool.members.clone();
                by_difficulty.sort_by_key(|&index| &difficulties[index as usize]);
                let mut by_length = by_difficulty.clone();
                by_length.sort_by_key(|&index| self.lengths[index as usize]);
                Ranking { by_difficulty, by_length }
            };
            self.pools.iter().map(rank).collect()
        })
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

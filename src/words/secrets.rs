//! The list of secrets, by topic, by level and by day.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::hash::hash_word;
use super::{Letter, Secret, closest, first_word};

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// The most topics that are listed or searched for a near miss.
const MAX_TOPICS_SHOWN: usize = 100;

/// Never empty.
#[derive(Debug)]
pub struct Secrets {
    entries: Vec<Arc<Secret>>,
    /// The whole list, then each topic in order of appearance.
    pools: Vec<Vec<u32>>,
    pool_of_topic: HashMap<String, usize>,
    /// The same pools, each from easiest to hardest.
    ranked_pools: OnceLock<Vec<Vec<u32>>>,
    calendar: OnceLock<Vec<u32>>,
}

/// The part of the list that a player asked for. The default is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pool: usize,
    level: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct UnknownTopic {
    pub suggestion: Option<String>,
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

    /// `entries` is not empty, and has each word once.
    pub fn new(entries: Vec<Secret>) -> Self {
        let mut pools = vec![(0..entries.len() as u32).collect::<Vec<u32>>()];
        let mut pool_of_topic = HashMap::new();
        for (index, entry) in (0..).zip(&entries).filter(|(_, entry)| !entry.topic().is_empty()) {
            let pool = *pool_of_topic.entry(topic_key(entry.topic())).or_insert_with(|| {
                pools.push(Vec::new());
                pools.len() - 1
            });
            pools[pool].push(index);
        }
        let entries = entries.into_iter().map(Arc::new).collect();
        Self { entries, pools, pool_of_topic, ranked_pools: OnceLock::new(), calendar: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: u32) -> Arc<Secret> {
        Arc::clone(&self.entries[index as usize])
    }

    pub fn topic_count(&self) -> usize {
        self.pools.len() - 1
    }

    /// The first topics.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        let pools = self.pools[1..].iter().take(MAX_TOPICS_SHOWN);
        pools.map(|pool| self.entries[pool[0] as usize].topic())
    }

    /// Reads `[LEVEL] [TOPIC]`, in either order. A topic that is named like a level is the topic.
    pub fn select(&self, request: &str) -> Result<Selection, UnknownTopic> {
        let level = |word: &str| LEVELS.iter().position(|level| level.eq_ignore_ascii_case(word));
        let pool = |topic: &str| match topic {
            "" => Some(0),
            _ => self.pool_of_topic.get(&topic_key(topic)).copied(),
        };
        if let Some(pool) = pool(request) {
            return Ok(Selection { pool, level: None });
        }
        let (first, after_first) = first_word(request);
        let (level, topic) = match (level(first), request.rsplit_once(' ')) {
            (None, Some((before_last, last))) if level(last).is_some() => (level(last), before_last),
            (None, _) => (None, request),
            (level, _) => (level, after_first),
        };
        pool(topic).map(|pool| Selection { pool, level }).ok_or_else(|| {
            let names = self.topics().chain(LEVELS);
            UnknownTopic { suggestion: closest(topic, names).map(str::to_owned) }
        })
    }

    /// The entries selected, never none. A level is a third of its pool.
    /// `measure` gives each entry's difficulty, and is called only the first time that a level is asked for.
    pub fn pool<D: Ord>(
        &self,
        selection: Selection,
        measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>,
    ) -> &[u32] {
        let Some(level) = selection.level else { return &self.pools[selection.pool] };
        let ranked = &self.ranked_pools(measure)[selection.pool];
        let start = ranked.len() * level / LEVELS.len();
        let end = ranked.len() * (level + 1) / LEVELS.len();
        &ranked[start..end.max(start + 1)]
    }

    /// The entry for a day, counted from 1970-01-01. The entries take turns in the order of their
    /// hashes, so the order of the file does not matter, and none returns before all have had a day.
    pub fn of_day(&self, day: i64) -> u32 {
        self.calendar()[day.rem_euclid(self.len() as i64) as usize]
    }

    /// Does now whatever would otherwise be done on first use.
    pub fn prepare<D: Ord>(&self, measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>) {
        self.ranked_pools(measure);
        self.calendar();
    }

    fn ranked_pools<D: Ord>(&self, measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>) -> &[Vec<u32>] {
        self.ranked_pools.get_or_init(|| {
            let difficulties = measure(&self.entries);
            let mut pools = self.pools.clone();
            for pool in &mut pools {
                pool.sort_by_key(|&index| &difficulties[index as usize]);
            }
            pools
        })
    }

    fn calendar(&self) -> &[u32] {
        self.calendar.get_or_init(|| {
            let mut days = self.pools[0].clone();
            days.sort_by_cached_key(|&index| {
                let word = self.entries[index as usize].word();
                (hash_word(word), word)
            });
            days
        })
    }
}

/// A topic may be typed in any case and without its accents.
fn topic_key(topic: &str) -> String {
    topic.chars().map(|character| Letter::new(character).map_or(character, Letter::lower)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::finder::{Dictionary, parse_find};
    use crate::library::Library;

    fn list(rows: &[(&str, &str)]) -> Secrets {
        Secrets::new(rows.iter().map(|(word, topic)| Secret::new(word, "", topic).unwrap()).collect())
    }

    fn selected(secrets: &Secrets, request: &str) -> Vec<String> {
        let pool = Library::embedded().pool(secrets, secrets.select(request).unwrap());
        pool.iter().map(|&index| secrets.get(index).word().to_owned()).collect()
    }

    #[test]
    fn the_embedded_list_is_whole_and_varied() {
        let secrets = Secrets::embedded();
        assert_eq!(secrets.len(), include_str!("../../data/secrets.tsv").lines().count() - 1);
        assert!(secrets.len() >= 1500 && secrets.topic_count() >= 15);
        let words: HashSet<_> = secrets.entries.iter().map(|secret| secret.word()).collect();
        let hints: HashSet<_> = secrets.entries.iter().map(|secret| secret.hint()).collect();
        assert_eq!((words.len(), hints.len()), (secrets.len(), secrets.len()));
        assert!(["cat", "dog", "five", "dark", "cloudy"].iter().all(|word| words.contains(word)));
        assert!(words.iter().filter(|word| word.len() >= 5).count() * 4 > words.len() * 3);
    }

    #[test]
    fn every_embedded_secret_is_a_word_with_a_fair_hint() {
        let dictionary = Dictionary::embedded();
        for secret in &Secrets::embedded().entries {
            let (word, hint) = (secret.word(), secret.hint().to_lowercase());
            let query = parse_find(&format!("{} pattern {word}", word.len())).unwrap();
            assert_eq!(dictionary.find(&query[0]).len(), 1, "{word} is not in the dictionary");
            assert!(hint.is_ascii() && (10..=64).contains(&hint.len()), "{word}: {hint}");
            let stem = ["ing", "ed", "er", "es", "s", "y", "e"]
                .iter()
                .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() >= 5));
            assert!(!hint.contains(stem.unwrap_or(word)), "{word}: {hint}");
            // Scripts watch for these.
            assert!(["won", "lost", "already", "> "].iter().all(|text| !hint.contains(text)), "{hint}");
        }
    }

    #[test]
    fn levels_and_topics_combine_in_either_order() {
        let secrets =
            list(&[("jazz", "Café life"), ("elephant", "café LIFE"), ("cough", "Café life"), ("x", "")]);
        assert_eq!(selected(&secrets, "cafe life").len(), 3);
        assert_eq!(selected(&secrets, "EASY cafe life"), ["elephant"]);
        assert_eq!(selected(&secrets, "cafe life hard"), ["jazz"]);
        assert_eq!(
            secrets.select("hard cafe lief"),
            Err(UnknownTopic { suggestion: Some("Café life".into()) })
        );
    }

    #[test]
    fn a_list_of_one_has_every_level() {
        for level in LEVELS {
            assert_eq!(selected(&list(&[("cat", "")]), level), ["cat"]);
        }
    }

    #[test]
    fn the_days_use_up_the_list_in_an_order_that_never_changes() {
        let week = |secrets: Secrets| -> Vec<String> {
            (20_000..20_006).map(|day| secrets.get(secrets.of_day(day)).word().to_owned()).collect()
        };
        let mut rows = [("cat", ""), ("dog", ""), ("five", ""), ("dark", ""), ("cloudy", "")];
        let expected = ["five", "dog", "dark", "cat", "cloudy", "five"];
        assert_eq!(week(list(&rows)), expected);
        rows.reverse();
        assert_eq!(week(list(&rows)), expected);
    }
}

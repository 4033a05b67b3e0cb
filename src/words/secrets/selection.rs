//! Chooses the part of a list that a player asks for, by topic, level and length.

use std::sync::Arc;

use super::request::{LEVELS, NO_TOPIC, Request, TopicKey, other_numbers, squeezed};
use super::{Pool, Secrets};
use crate::words::secret::Secret;
use crate::words::text::closest;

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
    pub nearest_length: Option<u8>,
}

/// The members of a pool, in the orders that make any selection a slice.
#[derive(Debug)]
pub(super) struct Ranking {
    /// From easiest to hardest.
    by_difficulty: Vec<u32>,
    /// From shortest to longest, and within a length from easiest to hardest.
    by_length: Vec<u32>,
}

impl Secrets {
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
                    return self.check_length(Selection {
                        topic,
                        level: reading.level,
                        length: reading.length,
                    });
                }
            }
        }
        let near = |reading: &Request| closest(&reading.topic, self.topics().chain(LEVELS));
        let suggestion = readings.iter().find_map(near).map(str::to_owned);
        Err(UnknownTopic { suggestion, nearest_length: None })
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

    /// Whether `typed` asks for every topic: it is `""`, or it is `all` and no topic has that name.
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
        self.check_length(Selection { topic, ..selection }).unwrap_or(selection)
    }

    fn pool_of(&self, selection: Selection) -> usize {
        selection.topic.and_then(|topic| self.pool_of_topic.get(&topic)).copied().unwrap_or(0)
    }

    fn exact_topic(&self, name: &str) -> Option<TopicKey> {
        Some(TopicKey::of(name)).filter(|topic| self.pool_of_topic.contains_key(topic))
    }

    /// The one topic that differs from `name` only in its spaces, its punctuation or a plural's ending.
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

    /// Returns `selection`, or refuses it if no word has its length.
    fn check_length(&self, selection: Selection) -> Result<Selection, UnknownTopic> {
        let pool = &self.pools[self.pool_of(selection)];
        let Some(wanted) = selection.length.filter(|&length| !pool.has_length(length)) else {
            return Ok(selection);
        };
        let nearest_length =
            (1..64).filter(|&length| pool.has_length(length)).min_by_key(|length| wanted.abs_diff(*length));
        Err(UnknownTopic { suggestion: None, nearest_length })
    }

    pub(super) fn rankings<D: Ord>(&self, measure: impl FnOnce(&[Arc<Secret>]) -> Vec<D>) -> &[Ranking] {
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
}

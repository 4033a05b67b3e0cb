//! Sums a class's tries into a [`Report`], within a fixed amount of memory.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::report::{HardWords, PupilRow, Report, Tries, WordRow};

/// A report covers this many of the latest tries, so that no amount of practice can put it out of reach.
const MAX_TRIES: usize = 200_000;

/// The memory that a tally may spend on different words and wrong answers. Once half is spent it takes no new wrong
/// answers, and once all is spent it takes no more tries. An ordinary class spends under a tenth.
const MAX_BYTES: usize = 24 << 20;

/// What an entry of a map takes, apart from its text.
const BYTES_AN_ENTRY: usize = 96;

pub const MAX_WORDS: usize = 200;

/// One pupil's own table has room for a year's words.
const MAX_PUPIL_WORDS: usize = 1000;

const MAX_TOPICS: usize = 500;

/// Wrong answers for a word, and hard words for a pupil.
const MAX_EXAMPLES: usize = 5;

/// One pupil's game on one word.
#[derive(Default)]
pub struct Try<'a> {
    pub word: &'a str,
    /// Empty if the word had none.
    pub topic: &'a str,
    /// The pupil's key.
    pub pupil: &'a str,
    /// When it ended, in milliseconds since 1970.
    pub time: i64,
    pub is_in_test: bool,
    pub is_solved: bool,
    /// Solved with no miss.
    pub is_first_try: bool,
    /// One a line.
    pub wrong_answers: &'a str,
}

/// Give it the latest tries first, since it may fill up.
#[derive(Default)]
pub struct Tally {
    by_word: HashMap<Arc<str>, WordTally>,
    by_pupil: HashMap<String, PupilTally>,
    /// Each with the time of its latest try.
    topics: HashMap<String, i64>,
    tries: usize,
    bytes: usize,
}

#[derive(Default)]
struct WordTally {
    tries: Tries,
    wrong_answers: HashMap<Arc<str>, u32>,
}

#[derive(Default)]
struct PupilTally {
    tries: Tries,
    /// For each word, the tries that did not solve it, and those that missed at all.
    trouble: HashMap<Arc<str>, (u32, u32)>,
}

impl Tally {
    pub fn is_full(&self) -> bool {
        self.tries >= MAX_TRIES || self.bytes >= MAX_BYTES
    }

    pub fn add(&mut self, one: Try<'_>) {
        let Try { word, pupil, is_solved, is_first_try, wrong_answers, .. } = one;
        self.tries += 1;
        self.note_topic(one.topic, one.time);
        let word = match self.by_word.get_key_value(word) {
            Some((known, _)) => Arc::clone(known),
            None => {
                self.bytes += 2 * BYTES_AN_ENTRY + word.len();
                Arc::from(word)
            }
        };
        let word_tally = self.by_word.entry(Arc::clone(&word)).or_default();
        let pupil_tally = self.by_pupil.entry(pupil.to_owned()).or_default();
        for tries in [&mut word_tally.tries, &mut pupil_tally.tries] {
            tries.tries += 1;
            tries.first_try += u32::from(is_first_try);
            tries.solved += u32::from(is_solved);
        }
        for answer in wrong_answers.to_lowercase().lines() {
            if let Some(times) = word_tally.wrong_answers.get_mut(answer) {
                *times += 1;
            } else if self.bytes < MAX_BYTES / 2 {
                self.bytes += BYTES_AN_ENTRY + answer.len();
                word_tally.wrong_answers.insert(answer.into(), 1);
            }
        }
        if !is_first_try {
            let (unsolved, missed) = pupil_tally.trouble.entry(word).or_default();
            *unsolved += u32::from(!is_solved);
            *missed += 1;
        }
    }

    fn note_topic(&mut self, topic: &str, time: i64) {
        if let Some(latest) = self.topics.get_mut(topic) {
            *latest = time.max(*latest);
        } else if !topic.is_empty() && self.topics.len() < MAX_TOPICS {
            self.topics.insert(topic.to_owned(), time);
        }
    }

    /// `names` has the key and the name of every pupil in the class.
    pub fn into_report(mut self, names: Vec<(String, String)>) -> Report {
        let mut pupils = Vec::with_capacity(names.len());
        for (key, name) in names {
            let tally = self.by_pupil.remove(&key).unwrap_or_default();
            let hard_words = highest(tally.trouble).into_iter().map(|(word, _)| word).collect();
            pupils.push(PupilRow { name, tries: tally.tries, hard_words });
        }
        pupils.sort_by(|one, other| hardest_first(one.tries, other.tries).then(one.name.cmp(&other.name)));

        Report { words: hardest(self.by_word, MAX_WORDS), pupils, topics: latest_first(self.topics) }
    }

    /// For a tally of one pupil's tries.
    pub fn into_pupil_words(self) -> HardWords {
        hardest(self.by_word, MAX_PUPIL_WORDS)
    }
}

fn hardest(by_word: HashMap<Arc<str>, WordTally>, most: usize) -> HardWords {
    let mut words: Vec<(Arc<str>, WordTally)> = by_word.into_iter().collect();
    words.sort_by(|one, other| hardest_first(one.1.tries, other.1.tries).then(one.0.cmp(&other.0)));
    let row = |(word, tally): (Arc<str>, WordTally)| WordRow {
        word: word.to_string(),
        tries: tally.tries,
        wrong_answers: highest(tally.wrong_answers),
    };
    HardWords {
        left_out: words.len().saturating_sub(most),
        rows: words.into_iter().take(most).map(row).collect(),
    }
}

/// No tries at all come last.
fn hardest_first(one: Tries, other: Tries) -> Ordering {
    other.difficulty().total_cmp(&one.difficulty()).then(other.tries.cmp(&one.tries))
}

/// Names that differ only in case are one topic, which keeps its latest spelling.
fn latest_first(topics: HashMap<String, i64>) -> Vec<String> {
    let mut topics: Vec<(Reverse<i64>, String)> =
        topics.into_iter().map(|(topic, time)| (Reverse(time), topic)).collect();
    topics.sort_unstable();
    let mut seen = HashSet::new();
    topics.into_iter().map(|(_, topic)| topic).filter(|topic| seen.insert(topic.to_lowercase())).collect()
}

fn highest<T: Copy + Ord>(counts: HashMap<Arc<str>, T>) -> Vec<(String, T)> {
    let mut counts: Vec<(Reverse<T>, Arc<str>)> =
        counts.into_iter().map(|(text, count)| (Reverse(count), text)).collect();
    counts.sort_unstable();
    counts.into_iter().take(MAX_EXAMPLES).map(|(Reverse(count), text)| (text.to_string(), count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lost<'a>(word: &'a str, wrong_answers: &'a str) -> Try<'a> {
        Try { word, pupil: "ANN", wrong_answers, ..Try::default() }
    }

    #[test]
    fn endless_wrong_answers_cost_no_tries_and_a_common_one_is_still_counted() {
        let mut tally = Tally::default();
        for number in 0..60_000 {
            tally.add(lost("cat", &format!("kat\n{number:0>160}")));
        }
        assert!(!tally.is_full());
        assert!(tally.by_word["cat"].wrong_answers.len() < 50_000);
        let row = tally.into_report(Vec::new()).words.rows.remove(0);
        assert_eq!((row.tries.tries, &row.wrong_answers[0]), (60_000, &("kat".to_owned(), 60_000)));
    }

    #[test]
    fn endless_words_fill_the_tally_before_the_limit_on_tries_does() {
        let mut tally = Tally::default();
        while !tally.is_full() {
            tally.add(lost(&format!("{:0>160}", tally.tries), ""));
        }
        assert!(tally.tries < MAX_TRIES / 2);
    }
}

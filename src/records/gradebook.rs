//! How far each pupil of a class has got with each topic of its list.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::tally::Try;
use crate::words::Secrets;

/// Pupils times topics: 100 topics for a full class. Past that the list's first topics are left out, since a list
/// grows at its end.
const MAX_CELLS: usize = 20_000;

/// A row for each pupil, and a column for each topic. The words that have no topic make one more column.
///
/// A try counts only under the topic that its word had at the time, and only while the list still has the word
/// there. So neither last week's list nor a word that comes round again can pass for this week's work.
pub struct Gradebook {
    list: Arc<Secrets>,
    /// In the order of their keys.
    pupils: Vec<Arc<str>>,
    row_of_key: HashMap<String, usize>,
    /// In the order of the list.
    topics: Vec<Topic>,
    column_of_topic: HashMap<u64, usize>,
    pub topics_left_out: usize,
    /// Row by row.
    cells: Vec<Attainment>,
    /// A pupil's row, and the place in the list of a word that they have solved.
    solved: HashSet<(usize, u32)>,
}

pub struct Topic {
    /// `None` for the words that have no topic.
    pub name: Option<Arc<str>>,
    pub words: usize,
}

/// What one pupil has done on one topic.
#[derive(Clone, Default)]
pub struct Attainment {
    /// Different words, outside tests.
    pub solved: u32,
    /// Outside tests, so that a test cannot pass for practice.
    pub tries: u32,
    /// The time of the latest try, as [`Try::time`] has it.
    pub last: Option<i64>,
    latest_test: Option<Test>,
}

/// The part of a test that was on one topic.
#[derive(Clone)]
struct Test {
    time: i64,
    mark: Mark,
    /// Whether the topic still has any of its words.
    is_current: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub right: u32,
    pub out_of: u32,
}

impl Gradebook {
    /// `pupils` has the key and the name of every pupil in the class.
    pub fn new(list: Arc<Secrets>, mut pupils: Vec<(String, String)>) -> Self {
        pupils.sort();
        let all_topics = list.topic_sizes();
        let topics_left_out = all_topics.len().saturating_sub(MAX_CELLS / pupils.len().max(1));
        let shown = &all_topics[topics_left_out..];
        let topic =
            |&(name, words): &(&str, usize)| Topic { name: (!name.is_empty()).then(|| name.into()), words };
        Self {
            cells: vec![Attainment::default(); pupils.len() * shown.len()],
            topics: shown.iter().map(topic).collect(),
            column_of_topic: shown.iter().map(|(name, _)| Secrets::topic_key(name)).zip(0..).collect(),
            topics_left_out,
            pupils: pupils.iter().map(|(_, name)| name.as_str().into()).collect(),
            row_of_key: pupils.into_iter().map(|(key, _)| key).zip(0..).collect(),
            solved: HashSet::new(),
            list,
        }
    }

    /// Tries may come in any order.
    pub fn add(&mut self, Try { word, topic, pupil, time, is_in_test, is_solved, .. }: Try<'_>) {
        let topic = Secrets::topic_key(topic);
        let (Some(&row), Some(&column)) = (self.row_of_key.get(pupil), self.column_of_topic.get(&topic))
        else {
            return;
        };
        let cell = &mut self.cells[row * self.topics.len() + column];
        let place = self.list.place_of(topic, word);
        if is_in_test {
            cell.add_to_test(time, is_solved, place.is_some());
        }
        let Some(place) = place else { return };
        cell.last = cell.last.max(Some(time));
        cell.tries += u32::from(!is_in_test);
        if is_solved && !is_in_test && self.solved.insert((row, place)) {
            cell.solved += 1;
        }
    }

    /// Each pupil's name with each topic in turn, untouched ones included.
    pub fn cells(&self) -> impl Iterator<Item = (&Arc<str>, &Topic, &Attainment)> {
        let places = self.pupils.iter().flat_map(|pupil| self.topics.iter().map(move |topic| (pupil, topic)));
        places.zip(&self.cells).map(|((pupil, topic), cell)| (pupil, topic, cell))
    }
}

impl Attainment {
    /// The mark of the latest test, as it was given: a word that has left the list since is still part of it.
    pub fn mark(&self) -> Option<Mark> {
        self.latest_test.as_ref().filter(|test| test.is_current).map(|test| test.mark)
    }

    /// The words of one test all have the same `time`.
    fn add_to_test(&mut self, time: i64, is_right: bool, is_in_list: bool) {
        let empty = Test { time, mark: Mark::default(), is_current: false };
        let test = self.latest_test.get_or_insert(empty.clone());
        match time.cmp(&test.time) {
            Ordering::Less => return,
            Ordering::Equal => {}
            Ordering::Greater => *test = empty,
        }
        test.mark.right += u32::from(is_right);
        test.mark.out_of += 1;
        test.is_current |= is_in_list;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Secret;

    /// For Ann alone. Each entry is a word and its topic.
    fn gradebook(entries: &[(&str, &str)]) -> Gradebook {
        let entries = entries.iter().map(|(word, topic)| Secret::new(word, "", topic).unwrap()).collect();
        Gradebook::new(Arc::new(Secrets::new(entries)), vec![("ANN".into(), "Ann".into())])
    }

    fn solved<'a>(word: &'a str, topic: &'a str, time: i64) -> Try<'a> {
        Try { word, topic, time, pupil: "ANN", is_solved: true, ..Try::default() }
    }

    fn tested<'a>(word: &'a str, time: i64, is_solved: bool) -> Try<'a> {
        Try { is_in_test: true, is_solved, ..solved(word, "", time) }
    }

    fn summary(gradebook: &Gradebook) -> Vec<(usize, u32, Option<i64>)> {
        gradebook.cells().map(|(_, topic, cell)| (topic.words, cell.solved, cell.last)).collect()
    }

    #[test]
    fn a_word_counts_once_under_the_topic_that_it_was_solved_in() {
        let mut book = gradebook(&[("cat", "Été"), ("dog", "Été"), ("cat", "Week 2"), ("owl", "")]);
        let lost = Try { is_solved: false, ..solved("dog", "Été", 9) };
        for one in [solved("cat", "Été", 1), lost, solved("cat", "ete", 2), solved("cat", "Gone", 10)] {
            book.add(one);
        }
        assert_eq!(summary(&book), [(1, 0, None), (2, 1, Some(9)), (1, 0, None)]);
        assert_eq!(book.cells[1].tries, 3);
    }

    #[test]
    fn last_weeks_words_do_not_pass_for_those_that_replaced_them() {
        let mut book = gradebook(&[("cat", "")]);
        book.add(solved("old", "", 1));
        book.add(tested("old", 2, true));
        assert_eq!((summary(&book), book.cells[0].mark()), (vec![(1, 0, None)], None));
    }

    #[test]
    fn the_mark_is_the_whole_of_the_latest_test_in_whatever_order_its_words_come() {
        let mut book = gradebook(&[("cat", ""), ("friend", "")]);
        for one in [
            tested("cat", 1, true),
            tested("cat", 2, false),
            tested("friend", 1, true),
            tested("freind", 2, true),
        ] {
            book.add(one);
        }
        assert_eq!(book.cells[0].mark(), Some(Mark { right: 1, out_of: 2 }));
        assert_eq!((summary(&book), book.cells[0].tries), (vec![(2, 0, Some(2))], 0));
    }

    #[test]
    fn a_full_class_gets_the_last_hundred_topics() {
        let entries =
            (1..=130).map(|week| Secret::new("cat", "", &format!("Week {week}")).unwrap()).collect();
        let pupils = (0..200).map(|number| (format!("P{number}"), format!("P{number}"))).collect();
        let book = Gradebook::new(Arc::new(Secrets::new(entries)), pupils);
        assert_eq!((book.cells().count(), book.topics_left_out), (MAX_CELLS, 30));
        assert_eq!(book.topics[0].name.as_deref(), Some("Week 31"));
    }
}

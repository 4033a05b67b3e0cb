//! Chooses words that a few yes-or-no letter tries can always tell apart.

use std::collections::{HashMap, HashSet};

use rand::RngExt;

use super::letter::{Letter, cells};

/// This many different words nearly always hold a full line-up, and are quick to search.
const FIRST_SAMPLE: usize = 64;

/// The most letters that are read from the list. This and `MAX_WORK` bound the time on any list, since
/// the search runs on an I/O thread.
const MAX_LETTERS_READ: usize = 2000;

/// The letters that a search may look at before it stops going back to try other questions.
const MAX_WORK: usize = 10_000;

/// Up to `wanted` of `words` that `tries` well-chosen letters always tell apart. Earlier words are
/// preferred. There are fewer only if the list allows no more, or the bounded search finds no more.
pub fn choose_lineup<T: Copy, W: AsRef<str>>(
    mut words: impl Iterator<Item = (T, W)>,
    tries: usize,
    wanted: usize,
) -> Vec<T> {
    let (mut ids, mut letter_sets) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    let mut letters_read = 0;
    let mut best = Vec::new();
    for sample_size in [FIRST_SAMPLE, usize::MAX] {
        let searched = ids.len();
        while ids.len() < sample_size && letters_read < MAX_LETTERS_READ {
            let Some((id, word)) = words.next() else { break };
            letters_read += word.as_ref().chars().count();
            // No try tells "listen" from "silent", so only the first of them is of any use.
            let letters = letter_set(word.as_ref());
            if seen.insert(letters.clone()) {
                ids.push(id);
                letter_sets.push(letters);
            }
        }
        if ids.len() > searched {
            let all: Vec<usize> = (0..ids.len()).collect();
            let found = Search { letter_sets: &letter_sets, work: 0 }.settle(&all, tries, wanted);
            if found.len() > best.len() {
                best = found;
            }
        }
        if best.len() == wanted {
            break;
        }
    }
    best.into_iter().map(|word| ids[word]).collect()
}

/// `pool` in a random order. It shuffles only as far as it is read, and does not copy a long pool.
pub fn shuffled(pool: &[u32], mut generator: impl RngExt) -> impl Iterator<Item = u32> {
    // This is the Fisher-Yates shuffle, with the places that it has overwritten kept in a map.
    let mut overwritten = HashMap::new();
    (1..=pool.len()).rev().map(move |left| {
        let last = overwritten.get(&(left - 1)).copied().unwrap_or(pool[left - 1]);
        let place = generator.random_range(..left);
        overwritten.insert(place, last).unwrap_or(pool[place])
    })
}

/// The tries that `word` answers with a yes, sorted.
fn letter_set(word: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = cells(word).flat_map(Letter::all_of_cell).collect();
    letters.retain(|letter| !letter.is_jamo());
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// A search for a tree of questions with one word at each leaf. A word is its place in `letter_sets`.
struct Search<'a> {
    letter_sets: &'a [Vec<Letter>],
    work: usize,
}

impl Search<'_> {
    /// As many of `words` as `tries` can tell apart, up to `wanted`. Neither of those is zero.
    fn settle(&mut self, words: &[usize], tries: usize, wanted: usize) -> Vec<usize> {
        let mut best = vec![words[0]];
        if tries == 0 || wanted == 1 || words.len() == 1 {
            return best;
        }
        let questions = self.questions(words);
        // No later question parts off more words than the best one does now.
        let most_parted = questions.first().map_or(0, |&(parted, _)| parted);
        let reach = |tries: usize| 1 + (0..tries).map(|left| most_parted.min(1 << left)).sum::<usize>();
        let wanted = wanted.min(words.len()).min(reach(tries));

        for (parted, letter) in questions {
            let ceiling = wanted.min(parted.min(reach(tries - 1)) + reach(tries - 1));
            if best.len() >= ceiling || (self.work > MAX_WORK && best.len() > 1) {
                break;
            }
            let found = self.settle_by(letter, words, tries, wanted);
            if found.len() > best.len() {
                best = found;
            }
        }
        best
    }

    /// The same, when the first try is `letter`.
    fn settle_by(&mut self, letter: Letter, words: &[usize], tries: usize, wanted: usize) -> Vec<usize> {
        self.work += words.len();
        let (with, without): (Vec<usize>, Vec<usize>) =
            words.iter().partition(|&&word| self.letter_sets[word].binary_search(&letter).is_ok());
        let (fewer, more) = if with.len() < without.len() { (with, without) } else { (without, with) };

        // An even share is the easiest to fill. If either side falls short, the other is asked for more.
        let mut first = self.settle(&fewer, tries - 1, wanted / 2);
        let second = self.settle(&more, tries - 1, wanted - first.len());
        if first.len() == wanted / 2 && first.len() + second.len() < wanted {
            let again = self.settle(&fewer, tries - 1, wanted - second.len());
            if again.len() > first.len() {
                first = again;
            }
        }
        [first, second].concat()
    }

    /// Each letter that divides `words`, with the size of the smaller part; the most even first.
    fn questions(&mut self, words: &[usize]) -> Vec<(usize, Letter)> {
        let mut letters: Vec<Letter> =
            words.iter().flat_map(|&word| &self.letter_sets[word]).copied().collect();
        self.work += letters.len();
        letters.sort_unstable();
        let mut questions: Vec<(usize, Letter)> = letters
            .chunk_by(|one, next| one == next)
            .map(|run| (run.len().min(words.len() - run.len()), run[0]))
            .filter(|&(parted, _)| parted > 0)
            .collect();
        questions.sort_unstable_by(|one, other| other.cmp(one));
        questions
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::testing::seeded;
    use crate::words::{Secrets, letters};

    fn chosen(words: &[String], tries: usize, wanted: usize) -> Vec<&str> {
        choose_lineup(words.iter().map(|word| (word.as_str(), word)), tries, wanted)
    }

    /// The most of `words` that `tries` can tell apart, by trying every question.
    fn most_settled(words: &[&str], tries: usize) -> usize {
        let mut most = words.len().min(1);
        let alphabet: HashSet<Letter> = words.iter().flat_map(|word| letters(word)).collect();
        for letter in alphabet {
            if tries == 0 || most == words.len() {
                break;
            }
            let (with, without): (Vec<&str>, Vec<&str>) =
                words.iter().partition(|word| letters(word).any(|own| own == letter));
            if !with.is_empty() && !without.is_empty() {
                most = most.max(most_settled(&with, tries - 1) + most_settled(&without, tries - 1));
            }
        }
        most
    }

    /// Whether `tries` can tell all of `words` apart.
    fn is_settled(words: &[&str], tries: usize) -> bool {
        let divides = |letter| {
            let (with, without): (Vec<&str>, Vec<&str>) =
                words.iter().partition(|word| letters(word).any(|own| own == letter));
            [with, without].iter().all(|part| !part.is_empty() && is_settled(part, tries - 1))
        };
        words.len() <= 1
            || (words.len() <= 1 << tries && words.iter().flat_map(|word| letters(word)).any(divides))
    }

    fn han(number: u32) -> char {
        char::from_u32(0x4e00 + number).unwrap()
    }

    #[test]
    fn every_stretch_of_the_built_in_list_gives_sixteen_that_five_tries_settle() {
        let secrets = Secrets::embedded();
        let words: Vec<String> = (0..secrets.len() as u32).map(|at| secrets.get(at).word().into()).collect();
        for stretch in words.windows(20).step_by(7).chain(words.windows(100).step_by(7)) {
            let lineup = chosen(stretch, 5, 16);
            assert!(lineup.len() == 16 && is_settled(&lineup, 5), "{lineup:?}");
        }
    }

    #[test]
    fn an_awkward_list_gives_what_it_can() {
        let anagrams = ["listen", "silent", "enlist", "cat"].map(String::from);
        assert_eq!(chosen(&anagrams, 5, 16).len(), 2);
        // Each try finds one word or rules it out, and the sixth is what remains.
        let characters: Vec<String> = (0..5000).map(|number| han(number).into()).collect();
        assert_eq!(chosen(&characters, 5, 16).len(), 6);
    }

    #[test]
    fn the_rest_of_the_list_is_searched_if_its_start_is_not_enough() {
        let mut words: Vec<String> = (0..100).map(|number| han(number).into()).collect();
        words.extend(
            (1..32).map(|bits| (0..5).filter(|bit| bits >> bit & 1 == 1).map(han).collect::<String>()),
        );
        let lineup = chosen(&words, 5, 16);
        assert!(lineup.len() == 16 && is_settled(&lineup, 5), "{lineup:?}");
    }

    #[test]
    fn the_work_is_bounded_on_any_list() {
        let endless = (0..).map(|number| (number, "a"));
        assert_eq!(choose_lineup(endless, 5, 16), [0]);

        // Every letter is in a few words, so no question is much better than another.
        let sparse =
            |word: u32| letter_set(&[word, word + 1, word + 2, word + 3].map(han).iter().collect::<String>());
        let letter_sets: Vec<Vec<Letter>> = (0..500).map(sparse).collect();
        let mut search = Search { letter_sets: &letter_sets, work: 0 };
        assert!(search.settle(&(0..500).collect::<Vec<usize>>(), 5, 32).len() >= 15);
        assert!(search.work < 3 * MAX_WORK, "{}", search.work);
    }

    #[test]
    fn a_list_of_chinese_words_gives_sixteen() {
        // As in real lists, a few characters are far commoner than the rest.
        let mut generator = ChaCha8Rng::seed_from_u64(1);
        let mut character = || han(3000_f64.powf(generator.random_range(0.5..1.0)) as u32);
        let words: Vec<String> = (0..6000).map(|_| String::from_iter([character(), character()])).collect();
        for stretch in words.chunks(1000) {
            let lineup = chosen(stretch, 5, 16);
            assert!(lineup.len() == 16 && is_settled(&lineup, 5), "{lineup:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_shuffle_gives_each_of_the_pool_once(size in 0..50_u32, seed: u64) {
            let pool: Vec<u32> = (100..100 + size).collect();
            let mut given: Vec<u32> = shuffled(&pool, ChaCha8Rng::seed_from_u64(seed)).collect();
            given.sort_unstable();
            prop_assert_eq!(given, pool);
        }

        #[test]
        fn a_lineup_is_settled_and_as_long_as_its_list_allows(
            words in prop::collection::vec("[a-h]{1,3}", 1..24),
            tries in 3..=5_usize,
        ) {
            let lineup = chosen(&words, tries, 16);
            prop_assert!(is_settled(&lineup, tries));
            let all: Vec<&str> = words.iter().map(String::as_str).collect();
            prop_assert_eq!(lineup.len(), most_settled(&all, tries).min(16));
        }
    }
}

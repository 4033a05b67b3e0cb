//! Holds the embedded files to their formats, and to one another.

use std::collections::HashSet;

use super::{EMBEDDED, find};
use crate::finder::Query;
use crate::finder::embedded::{CONTRACTIONS, EXCLUDED_PAIRS, Entry, FAMILIAR, PAIRS, PHRASES, WORDS};
use crate::finder::model::{Model, words_of};
use crate::finder::shelf::NAME_TIER;

fn known() -> HashSet<&'static str> {
    WORDS.lines().chain(CONTRACTIONS.lines()).map(|line| Entry::parse(line).spelling).collect()
}

#[test]
fn the_files_have_the_order_that_the_index_relies_on() {
    for (text, apostrophes) in [(WORDS, 0), (CONTRACTIONS, 1)] {
        assert!(text.ends_with('\n') && text.lines().is_sorted_by_key(str::len));
        for entry in text.lines().map(Entry::parse) {
            let letters = entry.spelling.bytes().filter(u8::is_ascii_lowercase).count();
            assert_eq!(letters + apostrophes, entry.spelling.len(), "{entry:?}");
        }
    }
    assert!(FAMILIAR.ends_with('\n') && FAMILIAR.lines().is_sorted_by_key(|word| (word.len(), word)));

    let all = EMBEDDED.dictionary().find(&Query::default());
    assert!(all.by_length().is_sorted_by_key(|word| (word.key.len(), word)));
    assert_eq!(all.len() + CONTRACTIONS.lines().count(), known().len());
    assert!(all.len() >= 120_000);
    assert_eq!(all.by_length().filter(|word| word.tier == 0).count(), 1000);
}

#[test]
fn offensive_words_are_out_and_innocent_ones_are_in() {
    let known = known();
    let stems: HashSet<&str> = known.iter().filter_map(|word| word.split('\'').next()).collect();
    let excluded = include_str!("../../../data/excluded.txt").lines();
    let reported = "greaser buckra pinko whity wench poof cripple knockers raper frottage".split(' ');
    assert_eq!(excluded.chain(reported).find(|word| stems.contains(word)), None);
    for word in ["boy", "queen", "tool", "fairy", "class", "assassin", "cocktail"] {
        assert!(known.contains(word), "{word}");
    }
}

#[test]
fn familiar_modern_and_accented_words_are_words_and_not_names() {
    let words = WORDS.lines().map(Entry::parse).filter(|entry| entry.tier < NAME_TIER);
    let words: HashSet<&str> = words.map(|entry| entry.spelling).collect();
    let everyday = "app wifi offline tech donut sudoku cafe fiancee jalapeno \
                    monday tuesday wednesday thursday friday saturday sunday";
    assert_eq!(FAMILIAR.lines().chain(everyday.split(' ')).find(|word| !words.contains(word)), None);
    assert_eq!(find("anagram café"), ["face", "cafe"]);
}

#[test]
fn pairs_and_phrases_have_only_known_words_and_no_excluded_pair() {
    let known = known();
    let is_word = |field: &&str| *field != "^" && field.parse::<u16>().is_err();
    assert_eq!(PAIRS.split_ascii_whitespace().filter(is_word).find(|word| !known.contains(word)), None);

    let excluded: HashSet<(&str, &str)> =
        EXCLUDED_PAIRS.lines().map(|pair| pair.split_once(' ').unwrap()).collect();
    for phrase in PHRASES.lines() {
        let words: Vec<&str> = words_of(phrase).collect();
        assert!(words.iter().all(|word| known.contains(word)), "{phrase}");
        assert!(!words.windows(2).any(|pair| excluded.contains(&(pair[0], pair[1]))), "{phrase}");
    }
}

#[test]
fn a_follower_costs_less_than_backing_off_to_it() {
    let model = Model::embedded();
    for token in 0..known().len() as u32 + 2 {
        for follower in model.followers(token, 0..u32::MAX) {
            assert!(follower.cost < u32::from(model.facts(token).backoff + model.facts(follower.token).cost));
        }
    }
}

//! Whole answers. How often they are right is a benchmark's question; these are the rules.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use proptest::prelude::*;

use super::{EMBEDDED, finder_of};
use crate::finder::embedded::{EXCLUDED_PAIRS, PHRASES, SENSITIVE};
use crate::finder::lattice::{Column, Path, cheapest};
use crate::finder::model::Model;
use crate::finder::{Advice, Query};
use crate::testing::seeded;

static MODEL: LazyLock<Model> = LazyLock::new(Model::embedded);

fn answers(query: &str) -> Vec<String> {
    EMBEDDED.solve(query).unwrap()
}

fn board(puzzle: &str, called: &str) -> String {
    puzzle.replace(|cell: char| cell.is_alphabetic() && !called.contains(cell), "_")
}

fn answers_for(puzzle: &str, called: &str) -> Vec<String> {
    answers(&format!("{} called {called}", board(puzzle, called)))
}

#[test]
fn a_board_is_read_as_it_is_shown_with_any_punctuation() {
    for puzzle in [
        "salt & pepper",
        "what's for dinner?",
        "wait... there's more!",
        "merry-go-round",
        "the so-called expert",
        "she called the police",
        "not from here",
        "boston, massachusetts",
        "my sister's keeper",
        "route 66: the open road",
    ] {
        assert_eq!(answers_for(puzzle, "rstlnecdma")[0], puzzle);
    }
}

#[test]
fn a_word_is_chosen_by_its_neighbours() {
    assert_eq!(answers("MY TENNIS ?ALL")[0], "my tennis ball");
    assert_eq!(answers("MY PHONE ?ALL")[0], "my phone call");
}

#[test]
fn a_long_board_is_read_three_words_at_a_time() {
    // Pairs alone give "he had to what a long time" and "she was a lot of hard to go".
    for puzzle in ["we had to wait a long time", "she has a lot of work to do"] {
        assert_eq!(answers_for(puzzle, "rstlne")[0], puzzle);
    }
}

#[test]
fn a_word_that_nothing_fits_keeps_its_blanks_and_one_that_is_shown_stands() {
    assert_eq!(answers("T_E _QQ_ called e")[0], "the _qq_");
    assert_eq!(answers("T_E XYZZY called e")[0], "the xyzzy");
    assert_eq!(answers("TH_ AARDV_LF'S called x")[0], "the aardv_lf's");
    assert_eq!(answers("TH_ AARDW_LF'S called x")[0], "the aardwolf's");
}

#[test]
fn no_blank_is_filled_with_a_sensitive_word_or_an_excluded_pair() {
    let hide_first = |text: &str| format!("?{}", &text[1..]);
    for word in SENSITIVE.lines() {
        let offered = answers(&format!("the {}", hide_first(word)));
        assert!(!offered.contains(&format!("the {word}")), "{word}");
    }
    for pair in EXCLUDED_PAIRS.lines() {
        let offered = answers(&format!("the {}", hide_first(pair)));
        assert!(!offered.is_empty() && !offered.contains(&format!("the {pair}")), "{pair}");
    }
}

#[test]
fn an_operators_dictionary_gives_answers_in_its_own_order() {
    let finder = finder_of("cot cat été eau");
    assert_eq!(finder.solve("c?t, l'?t?!").unwrap(), ["cat, l'été!", "cot, l'été!"]);
}

#[test]
fn best_goes_by_the_whole_answers() {
    assert_eq!(EMBEDDED.best("FOLLOW YOUR _REAM called z"), Ok(Some('d')));
    assert_eq!(EMBEDDED.best("WHIPPING _REAM called z"), Ok(Some('c')));
    let advice = |query| EMBEDDED.advise(&EMBEDDED.parse_best(query).unwrap());
    assert_eq!(advice("THE END called e"), Advice::NothingLeft);
    assert_eq!(advice("_QQ_ _XX_X called e"), Advice::NoWords);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn answers_fit_the_board_and_differ(
        puzzle in prop::sample::select(PHRASES.lines().collect::<Vec<&str>>()),
        called in "[a-z]{1,8}",
    ) {
        let answers = answers_for(puzzle, &called);
        prop_assert!(answers.iter().all(|answer| board(answer, &called) == board(puzzle, &called)));
        prop_assert_eq!(answers.iter().collect::<HashSet<_>>().len(), answers.len());
    }

    #[test]
    fn the_search_finds_the_paths_that_trying_every_one_does(
        picks in prop::collection::vec((2..6_usize, prop::collection::btree_set(0..60_u32, 1..12)), 1..5),
        count in 1..30_usize,
    ) {
        // A shelf begins with its commonest words, among which there are many pairs.
        let column = |(length, indices): &(usize, BTreeSet<u32>)| {
            let first = MODEL.first_token(&Query::of_length(*length)).unwrap();
            Column { tokens: indices.iter().map(|index| first + index).collect(), is_given: true }
        };
        let columns: Vec<Column> = picks.iter().map(column).collect();
        let mut every = vec![Vec::new()];
        for column in &columns {
            let longer = |path: &Vec<u32>| -> Vec<Vec<u32>> {
                column.tokens.iter().map(|&token| [&path[..], &[token]].concat()).collect()
            };
            every = every.iter().flat_map(longer).collect();
        }
        let mut costs: Vec<u32> = every.iter().map(|tokens| Path::through(&MODEL, tokens).cost).collect();
        costs.sort_unstable();
        costs.truncate(count);

        let found = cheapest(&MODEL, &columns, count);
        prop_assert_eq!(found.iter().map(|path| path.cost).collect::<Vec<u32>>(), costs);
        prop_assert!(found.iter().all(|path| *path == Path::through(&MODEL, &path.tokens)));
    }
}

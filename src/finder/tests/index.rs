//! Each kind of term, against a plain scan of the words.

use std::cmp::Reverse;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::{EMBEDDED, find, finder_of};
use crate::finder::Subject;
use crate::finder::embedded::{Entry, WORDS};
use crate::finder::shelf::NAME_TIER;
use crate::testing::seeded;

/// In the order that is promised: the commonest by alphabet, other words by frequency, then names.
static ORDERED: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries: Vec<Entry> = WORDS.lines().map(Entry::parse).collect();
    let cost = |entry: &Entry| if entry.tier == 0 { 0 } else { entry.cost };
    entries.sort_by_key(|entry| (entry.tier == NAME_TIER, cost(entry), entry.spelling));
    entries
});

fn scan(fits: impl Fn(&str) -> bool) -> Vec<&'static str> {
    ORDERED.iter().map(|entry| entry.spelling).filter(|word| fits(word)).collect()
}

fn scan_without_names(fits: impl Fn(&str) -> bool) -> Vec<&'static str> {
    let words = ORDERED.iter().filter(|entry| entry.tier != NAME_TIER);
    words.map(|entry| entry.spelling).filter(|word| fits(word)).collect()
}

/// The letters that a piece of a slot allows, or `None` for a star.
fn allowed(piece: &str) -> Option<Vec<u8>> {
    let allows = |&letter: &u8| piece == "?" || piece.contains(char::from(letter)) != piece.contains('^');
    (piece != "*").then(|| (b'a'..=b'z').filter(allows).collect())
}

fn matches_glob(pieces: &[Option<Vec<u8>>], word: &[u8]) -> bool {
    match (pieces, word) {
        ([], _) => word.is_empty(),
        ([None, rest @ ..], []) => matches_glob(rest, word),
        ([None, rest @ ..], [_, after @ ..]) => matches_glob(rest, word) || matches_glob(pieces, after),
        ([Some(letters), rest @ ..], [letter, after @ ..]) => {
            letters.contains(letter) && matches_glob(rest, after)
        }
        ([Some(_), ..], []) => false,
    }
}

/// The letters of `word` that `rack` has no tile for.
fn shortfall(rack: &str, word: &str) -> usize {
    let count = |text: &str, letter| text.bytes().filter(|&own| own == letter).count();
    word.bytes().enumerate().filter(|&(at, letter)| count(&word[..at], letter) >= count(rack, letter)).count()
}

#[test]
fn the_commonest_words_are_alphabetical_and_the_others_go_by_frequency() {
    assert_eq!(find("5 pattern pp")[..4], ["apple", "apply", "happy", "upper"]);
}

#[test]
fn names_come_last_and_stay_out_of_word_games() {
    let words = find("?aris");
    let place = |word| words.iter().position(|&own| own == word).unwrap();
    assert!(place("saris") < place("paris"));
    for query in ["anagram paris", "from paris", "only paris"] {
        assert!(find(query).contains(&"pairs") && !find(query).contains(&"paris"), "{query}");
    }
    assert_eq!(find("chicag_"), ["chicago"]);
    assert_eq!(EMBEDDED.best("chicag_"), Ok(None));
    assert_eq!(EMBEDDED.best("chicag_ called chiag"), Ok(None));
}

#[test]
fn an_apostrophe_is_matched_only_where_the_board_shows_it() {
    assert_eq!(find("__n't"), ["don't", "can't", "isn't", "won't", "ain't"]);
    assert_eq!(find("_ _ N ’ T not a"), ["don't", "isn't", "won't"]);
    assert!(find("do_'s").contains(&"dog's"));
    assert!(find("?on?").iter().all(|word| word.len() == 4 && *word != "dont"));
}

#[test]
fn an_operators_dictionary_is_alphabetical_and_shows_accents_that_it_does_not_match() {
    assert_eq!(finder_of("cage café cafe cage").find("ca_e").unwrap(), ["cafe", "café", "cage"]);
    assert_eq!(finder_of("eau air").find("l'_a_").unwrap(), ["eau"]);
}

#[test]
fn impossible_lengths_match_nothing() {
    let huge = "9".repeat(30);
    for query in ["5 6", "5 _a_", "65", "65+", "5+ 2-4", &huge, &"_".repeat(70), "3 pattern abcd"] {
        assert_eq!(find(query), [""; 0], "{query}");
    }
    assert_eq!(find(&format!("20-{huge}")), find("20+"));
}

#[test]
fn pages_join_up_across_lengths() {
    for query in ["pattern zz", "from retain?", "___'_"] {
        let Subject::Word(word) = EMBEDDED.parse_find(query).unwrap().subject else { panic!("{query}") };
        let matches = EMBEDDED.dictionary().find(&word);
        let (mut paged, mut page) = (Vec::new(), matches.first_page(7));
        while let Some(&(_, last)) = page.last() {
            paged.extend(page.iter().map(|(word, _)| word.spelling));
            page = matches.page(Some(last), 7);
        }
        assert_eq!(paged, matches.spellings());
        assert_eq!(paged.len(), matches.len());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn boards_letters_runs_and_misses(
        board in prop::option::of("[_?]{1,3}[aeirst_.]{0,3}[_?]{0,4}"),
        required in "[a-z]{0,2}",
        run in "[aeilnrst]{0,2}",
        missed in "[a-z]{1,3}",
    ) {
        let mut query = board.clone().unwrap_or_default();
        let excluded = missed.replace(|letter| query.contains(letter), "");
        for (keyword, letters) in [("not", &missed), ("letters", &required), ("pattern", &run)] {
            if !letters.is_empty() {
                query += &format!(" {keyword} {letters}");
            }
        }
        let scanned = scan(|word| {
            let on_board = |board: &String| {
                board.len() == word.len()
                    && board.chars().zip(word.chars()).all(|(cell, letter)| match cell {
                        '_' => !board.contains(letter),
                        '?' | '.' => true,
                        shown => shown == letter,
                    })
            };
            board.as_ref().is_none_or(on_board)
                && required.chars().all(|letter| word.contains(letter))
                && word.contains(&run)
                && !excluded.chars().any(|letter| word.contains(letter))
        });
        prop_assert!(find(&query) == scanned, "{query}");
    }

    #[test]
    fn stars_sets_and_length_ranges(
        pieces in prop::collection::vec(r"\*|\*|\?|[aeinrst]|\[\^?[a-z]{1,5}\]", 1..7),
        shortest in 1..7_usize,
        spread in prop::option::of(0..5_usize),
        is_run: bool,
    ) {
        let slot = pieces.concat();
        prop_assume!(slot.contains(['*', '?', '[']));
        let longest = spread.map(|spread| shortest + spread);
        let lengths = longest.map_or(format!("{shortest}+"), |longest| format!("{shortest}-{longest}"));
        let star = ["*".to_owned()];
        let (query, pieces) = match is_run {
            true => (format!("{lengths} pattern {slot}"), [&star[..], &pieces, &star].concat()),
            false => (format!("{lengths} {slot}"), pieces),
        };
        let pieces: Vec<_> = pieces.iter().map(|piece| allowed(piece)).collect();
        let lengths = shortest..=longest.unwrap_or(usize::MAX);
        let scanned = scan(|word| lengths.contains(&word.len()) && matches_glob(&pieces, word.as_bytes()));
        prop_assert!(find(&query) == scanned, "{query}");
    }

    #[test]
    fn anagrams_and_racks(rack in "[aeinrst]{1,5}[a-z]{0,3}[?]{0,3}") {
        let blanks = rack.matches('?').count();
        let mut made = scan_without_names(|word| word.len() <= rack.len() && shortfall(&rack, word) <= blanks);
        made.sort_by_key(|word| Reverse(word.len()));
        prop_assert!(find(&format!("from {rack}")) == made, "{rack}");
        made.retain(|word| word.len() == rack.len());
        prop_assert!(find(&format!("anagram {rack}")) == made, "{rack}");
    }

    #[test]
    fn only(letters in "[aeio][a-z]{1,8}") {
        let scanned = scan_without_names(|word| word.chars().all(|letter| letters.contains(letter)));
        prop_assert!(find(&format!("only {letters}")) == scanned, "{letters}");
    }
}

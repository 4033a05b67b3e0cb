//! Reads a Wordle guess with its colours, as in `crane=-gy--`.

use super::query::{LetterCount, Query, key_of};
use super::query_error::QueryError;
use crate::words::LetterSet;

const GREEN: u8 = b'g';
const YELLOW: u8 = b'y';
const GREY: u8 = b'-';

const EXAMPLE: &str = "crane=-gy--";

/// Whether `term` has the form of a guess and its colours. It may still be a faulty one.
pub fn is_guess(term: &str) -> bool {
    term.split_once('=').is_some_and(|(word, colours)| {
        !word.is_empty() && !colours.is_empty() && word.chars().all(char::is_alphabetic)
    })
}

/// The query for the words that would give that guess those colours.
pub fn read(term: &str) -> Result<Query, QueryError> {
    let fault = |problem| QueryError::in_term(term, problem, EXAMPLE);
    let (word, colours) = term.split_once('=').unwrap_or((term, ""));
    let word = key_of(word).ok_or_else(|| fault("may hold only the letters A to Z"))?;
    if colours.len() != word.len() || !colours.bytes().all(|colour| [GREEN, YELLOW, GREY].contains(&colour)) {
        return Err(fault("needs g, y or - for each letter"));
    }
    let tiles = || word.bytes().map(|byte| usize::from(byte - b'a')).zip(colours.bytes());

    let slot = |(letter, colour)| {
        let only = LetterSet::NONE.with(letter);
        if colour == GREEN { only } else { LetterSet::ALL - only }
    };
    let mut query = Query { slots: Some(tiles().map(slot).collect()), skips_names: true, ..Query::default() };

    // Each green or yellow tile stands for one of that letter in the word. A grey one says that there are no more.
    for letter in LetterSet::of_key(&word).indices() {
        let coloured = tiles().filter(|&(own, colour)| own == letter && colour != GREY).count();
        let has_grey = tiles().any(|tile| tile == (letter, GREY));
        if coloured == 0 {
            query.unavailable = query.unavailable.with(letter);
            continue;
        }
        query.required = query.required.with(letter);
        if coloured > 1 || has_grey {
            let letter = char::from(b'a' + letter as u8);
            query.counts.push(LetterCount { letter, least: coloured, most: has_grey.then_some(coloured) });
        }
    }
    Ok(query)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::finder::Finder;
    use crate::testing::seeded;

    /// The game's own rule: greens first, and then yellows from the left while the secret has letters to spare.
    fn colours(guess: &str, secret: &str) -> String {
        let pairs = || guess.chars().zip(secret.chars());
        let mut spare: Vec<char> =
            pairs().filter(|(own, right)| own != right).map(|(_, right)| right).collect();
        let colour = |(own, right)| {
            if own == right {
                return 'g';
            }
            let Some(index) = spare.iter().position(|&letter| letter == own) else { return '-' };
            spare.remove(index);
            'y'
        };
        pairs().map(colour).collect()
    }

    fn finder(words: &[&str]) -> Finder {
        Finder::from_words(words.iter().map(|&word| word.to_owned()).collect())
    }

    #[test]
    fn a_yellow_and_a_grey_of_one_letter_mean_that_it_comes_once() {
        let finder = finder(&["abide", "eerie", "elate", "later", "olive"]);
        assert_eq!(finder.find("SPEED=--Y--").unwrap(), ["olive"]);
        assert_eq!(finder.find("speed=--yy-").unwrap(), ["eerie", "elate"]);
        assert_eq!(finder.find("speed=--yy- train=y-g--").unwrap(), ["elate"]);
    }

    #[test]
    fn a_guess_needs_one_colour_for_each_letter() {
        for term in ["crane=gy", "crane=gybbb", "crane=------"] {
            let error = finder(&["crane"]).parse_find(term).unwrap_err();
            assert_eq!(error.problem(), format!("\"{term}\" needs g, y or - for each letter"));
        }
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn it_finds_just_the_words_that_would_give_those_colours(
            words in proptest::collection::btree_set("[abc]{4}", 1..60),
            guess in "[abcd]{4}",
            secret in "[abc]{4}",
        ) {
            let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
            let (finder, shown) = (finder(&words), colours(&guess, &secret));
            words.retain(|word| colours(&guess, word) == shown);
            prop_assert_eq!(finder.find(&format!("{guess}={shown}")).unwrap(), words);
        }
    }
}

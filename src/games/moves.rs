//! The moves of a game of hangman.

use crate::protocol::Guess;
use crate::words::Letter;

const HIT: char = '+';
const MISS: char = '-';
const RIGHT_WORD: char = '!';
const WRONG_WORD: char = '?';

/// A guess that was made, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub guess: Guess,
    pub is_hit: bool,
}

/// Each guess with a mark after it, as in `e+z-OFFER?`. A guess has only letters, so it holds no mark.
///
/// Most connections are idle in mid-game. This takes 2 bytes a letter, where a list of [`Move`]s takes 24.
#[derive(Clone, Debug, Default)]
pub struct Moves(String);

impl Moves {
    pub fn push(&mut self, guess: &Guess, is_hit: bool) {
        match guess {
            Guess::Letter(letter) => {
                self.0.push(letter.lower());
                self.0.push(if is_hit { HIT } else { MISS });
            }
            Guess::Word(word) => {
                self.0.push_str(word);
                self.0.push(if is_hit { RIGHT_WORD } else { WRONG_WORD });
            }
        }
    }

    /// In the order that they were made.
    pub fn iter(&self) -> impl Iterator<Item = Move> {
        let mut rest = self.0.chars();
        std::iter::from_fn(move || {
            let text = rest.as_str();
            let first = rest.next()?;
            let mark = rest.find(|character| matches!(*character, HIT | MISS | RIGHT_WORD | WRONG_WORD))?;
            let guess = match mark {
                HIT | MISS => Guess::Letter(Letter::new(first)?),
                _ => Guess::Word(text[..text.len() - rest.as_str().len() - mark.len_utf8()].into()),
            };
            Some(Move { guess, is_hit: matches!(mark, HIT | RIGHT_WORD) })
        })
    }

    /// The first `count` wrong guesses. Every turn's board needs these, so it skips the hits without reading them.
    pub fn missed(&self, count: usize) -> Vec<Guess> {
        let (mut missed, mut rest) = (Vec::with_capacity(count), self.0.as_str());
        while missed.len() < count
            && let Some(at) = rest.bytes().position(|byte| matches!(char::from(byte), MISS | WRONG_WORD))
        {
            let (before, marked) = rest.split_at(at);
            if marked.starts_with(MISS) {
                missed.extend(before.chars().next_back().and_then(Letter::new).map(Guess::Letter));
            } else {
                missed.extend(before.rsplit(HIT).next().map(|word| Guess::Word(word.into())));
            }
            rest = &marked[1..];
        }
        missed
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ends_with_right_word(&self) -> bool {
        self.0.as_bytes().last() == Some(&(RIGHT_WORD as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_out_as_they_went_in() {
        let (letter, word) =
            (|c| Guess::Letter(Letter::new(c).unwrap()), |text: &str| Guess::Word(text.into()));
        let made =
            [(letter('e'), true), (word("Я"), false), (letter('я'), false), (word("CAFE\u{301}"), true)];
        let mut moves = Moves::default();
        for (guess, is_hit) in &made {
            assert!(!moves.ends_with_right_word());
            moves.push(guess, *is_hit);
        }
        assert!(moves.ends_with_right_word());
        assert_eq!(moves.missed(2), [word("Я"), letter('я')]);
        assert_eq!(moves.iter().map(|made| (made.guess, made.is_hit)).collect::<Vec<_>>(), made);
    }
}

//! Goes back over a game of hangman: what each guess risked, and what the solver would have called.

use super::gallows::Gallows;
use super::game::Review;
use super::moves::Move;
use crate::finder::{Advice, Dictionary, Finder, Position};
use crate::protocol::{Block, CannotHelp, Guess, Message, NoReview, Outcome, ReviewRow, Table, TurningPoint};
use crate::words::{Letter, letters};

/// A miss is worth a remark if the solver's letter was likelier by this many points.
const NOTABLE_GAP: u8 = 15;

/// Each step works out one guess, which is one search by the solver.
#[derive(Debug)]
pub struct HangmanReview {
    game: Gallows,
    /// The same game, up to the first guess that has no row yet.
    replay: Gallows,
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    made: Move,
    /// The dictionary words that fitted before the guess; for a phrase, those of all its unfinished words.
    fits: usize,
    /// The same after it, or `None` if it won the game.
    left: Option<usize>,
    /// In percent; `None` if no word fitted.
    chance: Option<u8>,
    /// The solver's letter, and its chance.
    best: Option<(Letter, u8)>,
}

impl Review for HangmanReview {
    fn is_done(&self) -> bool {
        self.rows.len() == self.game.moves().count()
    }

    fn advance(&mut self, finder: &Finder) {
        let Some(made) = self.game.moves().nth(self.rows.len()) else { return };
        let position = self.replay.position();
        let fitting = Fitting::of(&position, &self.replay, finder.dictionary());
        let best = match finder.advise(&position) {
            Advice::Guess { letter, .. } => {
                fitting.chance(&Guess::Letter(letter)).map(|chance| (letter, chance))
            }
            _ => None,
        };
        self.replay.apply(&made.guess);
        let left = match self.replay.outcome() {
            Some(Outcome::Won) => None,
            _ => Some(Fitting::of(&self.replay.position(), &self.replay, finder.dictionary()).count()),
        };
        let chance = fitting.chance(&made.guess);
        self.rows.push(Row { made, fits: fitting.count(), left, chance, best });
    }

    fn tell(&self, out: &mut Vec<Block>) {
        let shown = |row: &Row| ReviewRow {
            guess: row.made.guess.to_string(),
            hit: row.made.is_hit,
            fits: row.fits,
            chance: row.chance,
            best: row.best.map(|(letter, _)| letter.to_string()),
            left: row.left,
        };
        out.push(Table::Review(self.rows.iter().map(shown).collect()).into());
        out.push(self.turning_point().into());
    }
}

impl HangmanReview {
    /// Refuses a game that the solver has nothing to say about.
    pub fn of(game: &Gallows) -> Result<Self, Message> {
        if !game.progress().has_guessed {
            Err(Message::NoReview(NoReview::NoGuesses))
        } else if !game.is_in_a_to_z() {
            Err(Message::CannotHelp(CannotHelp::ReviewInOtherAlphabet))
        } else {
            // An evil host's last word agrees with all its answers, so it replays them too.
            Ok(Self { game: game.clone(), replay: Gallows::new(game.secret().clone()), rows: Vec::new() })
        }
    }

    /// A winner hears of their best guess, and anyone else of the one that they could most learn from.
    fn turning_point(&self) -> Message {
        let (breakthrough, gamble) = (self.breakthrough(), self.gamble());
        let is_won = self.game.outcome() == Some(Outcome::Won);
        let point = if is_won { breakthrough.or(gamble) } else { gamble.or(breakthrough) };
        if let Some((index, turn)) = point {
            return Message::TurningPoint { number: Some(index + 1), turn };
        }
        let turn = match self.rows.last() {
            Some(last) if last.fits == 0 => TurningPoint::NoWordFitted,
            _ if is_won => TurningPoint::PlainWin,
            _ => TurningPoint::PlainLoss,
        };
        Message::TurningPoint { number: None, turn }
    }

    /// The hit that left the smallest share of the words, if any halved them.
    fn breakthrough(&self) -> Option<(usize, TurningPoint)> {
        let hits = self.rows.iter().enumerate().filter(|(_, row)| row.made.is_hit);
        let cuts = hits.filter_map(|(index, row)| Some((index, row.fits, row.left?)));
        let (index, before, after) = cuts
            .filter(|&(_, before, after)| after > 0 && before >= 2 * after)
            // This compares `before / after` without rounding.
            .max_by(|&(_, before, after), &(_, other_before, other_after)| {
                (before * other_after).cmp(&(other_before * after))
            })?;
        Some((
            index,
            TurningPoint::Breakthrough { guess: self.rows[index].made.guess.clone(), before, after },
        ))
    }

    /// The miss whose chance was furthest below that of the solver's letter.
    fn gamble(&self) -> Option<(usize, TurningPoint)> {
        let misses = self.rows.iter().enumerate().filter(|(_, row)| !row.made.is_hit);
        let (index, chance, (best, best_chance)) = misses
            .filter_map(|(index, row)| Some((index, row.chance?, row.best?)))
            .filter(|&(_, chance, (_, better))| better >= chance + NOTABLE_GAP)
            .max_by_key(|&(_, chance, (_, better))| better - chance)?;
        let row = &self.rows[index];
        // A chance is rounded, so 0 alone does not show that no word had the guess.
        let was_ruled_out = chance == 0 && row.left == Some(row.fits);
        Some((
            index,
            TurningPoint::Gamble { guess: row.made.guess.clone(), chance, was_ruled_out, best, best_chance },
        ))
    }
}

/// The dictionary words that fit each unfinished word of a board. Those that nothing fits are left out.
struct Fitting<'a>(Vec<Vec<&'a str>>);

impl<'a> Fitting<'a> {
    fn of(position: &Position, game: &Gallows, dictionary: &'a Dictionary) -> Self {
        let is_guessed = |letter| game.moves().any(|made| made.guess.letter() == Some(letter));
        let is_unfinished =
            |words: &Vec<&str>| words.first().is_some_and(|word| !letters(word).all(is_guessed));
        Self(
            position
                .words
                .iter()
                .map(|word| dictionary.find(word).spellings())
                .filter(is_unfinished)
                .collect(),
        )
    }

    fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// How often `guess` would be right, in percent, if every word that fits were as likely as any other.
    fn chance(&self, guess: &Guess) -> Option<u8> {
        if self.0.is_empty() {
            return None;
        }
        let share = |words: &[&str], is_counted: &dyn Fn(&str) -> bool| {
            words.iter().filter(|word| is_counted(word)).count() as f64 / words.len() as f64
        };
        let chance: f64 = match guess {
            Guess::Letter(letter) => {
                let lacks_it = |word: &str| letters(word).all(|own| own != *letter);
                1.0 - self.0.iter().map(|words| share(words, &lacks_it)).product::<f64>()
            }
            Guess::Word(whole) => {
                let plain = |text: &str| letters(text).map(Letter::lower).collect::<String>();
                let whole = plain(whole);
                let is_part = |word: &str| whole.contains(&plain(word));
                self.0.iter().map(|words| share(words, &is_part)).product()
            }
        };
        Some((100.0 * chance).round() as u8)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::words::Secret;

    fn reviewed(word: &str, guesses: &str) -> HangmanReview {
        let finder =
            Finder::from_words("bat cat hat mat cot dog dig ox".split(' ').map(String::from).collect());
        let mut game = Gallows::new(Arc::new(Secret::new(word, "", "").unwrap()));
        for line in guesses.split(' ') {
            game.apply(&game.read(line).unwrap());
        }
        let mut review = HangmanReview::of(&game).unwrap();
        while !review.is_done() {
            review.advance(&finder);
        }
        review
    }

    fn odds(review: &HangmanReview) -> Vec<(usize, Option<u8>)> {
        review.rows.iter().map(|row| (row.fits, row.chance)).collect()
    }

    #[test]
    fn each_guess_is_weighed_against_the_words_that_fitted_before_it() {
        let review = reviewed("cat", "z t a bat c");
        assert_eq!(odds(&review), [(7, Some(0)), (7, Some(71)), (5, Some(80)), (4, Some(25)), (3, Some(33))]);
        assert_eq!(review.gamble().unwrap().0, 0);
    }

    #[test]
    fn the_drop_is_on_the_row_of_the_guess_that_caused_it() {
        let left: Vec<Option<usize>> =
            reviewed("cat", "z t a bat c").rows.iter().map(|row| row.left).collect();
        assert_eq!(left, [Some(7), Some(5), Some(4), Some(3), None]);
    }

    #[test]
    fn a_miss_that_no_word_had_is_told_from_a_long_shot() {
        let ruled_out = reviewed("cat", "a z").gamble();
        assert!(
            matches!(ruled_out, Some((1, TurningPoint::Gamble { was_ruled_out: true, .. }))),
            "{ruled_out:?}"
        );
        let long_shot = reviewed("cat", "b").gamble();
        assert!(
            matches!(long_shot, Some((0, TurningPoint::Gamble { was_ruled_out: false, .. }))),
            "{long_shot:?}"
        );
    }

    #[test]
    fn a_cut_to_nearly_a_third_beats_a_later_cut_to_a_half() {
        let mut review = reviewed("dog", "d o");
        for (row, (fits, left)) in review.rows.iter_mut().zip([(29, 10), (10, 5)]) {
            row.fits = fits;
            row.left = Some(left);
        }
        assert_eq!(review.breakthrough().unwrap().0, 0);
    }

    #[test]
    fn the_breakthrough_is_the_hit_that_ruled_out_most() {
        for guesses in ["d g o", "d"] {
            let found = reviewed("dog", guesses).breakthrough();
            assert!(
                matches!(found, Some((0, TurningPoint::Breakthrough { before: 7, after: 2, .. }))),
                "{found:?}"
            );
        }
    }

    #[test]
    fn a_phrase_counts_only_its_unfinished_words() {
        assert_eq!(odds(&reviewed("ox cat", "o x c")), [(8, Some(100)), (6, Some(100)), (5, Some(20))]);
    }

    #[test]
    fn a_word_that_the_dictionary_lacks_has_no_odds() {
        let review = reviewed("zebra", "e zebra");
        assert_eq!(odds(&review), [(0, None), (0, None)]);
        assert!(review.rows.iter().all(|row| row.best.is_none()));
    }
}

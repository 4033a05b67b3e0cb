//! The rules of hangman.

use std::sync::Arc;

use super::Progress;
use crate::finder::Position;
use crate::screen::{Board, Guess, Outcome};
use crate::words::{GUESSES, Letter, LetterSet, Secret, cells, letters};

/// Why a line is not a guess. None of these costs anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    NotALetter,
    Repeated(Guess),
    WrongLength { expected: usize, given: usize },
    AgainstTheBoard,
    UsesGuessedLetter(Letter),
}

#[derive(Debug)]
pub struct Gallows {
    /// May be exchanged for any word that agrees with the answers so far.
    pub secret: Arc<Secret>,
    found: Vec<Letter>,
    missed: Vec<Guess>,
}

impl Gallows {
    pub fn new(secret: Arc<Secret>) -> Self {
        Self { secret, found: Vec::new(), missed: Vec::new() }
    }

    /// Reads a line as a guess without making it. A refusal tells nothing that the board does not.
    pub fn read(&self, line: &str) -> Result<Guess, Mistake> {
        let guess = match Letter::parse(line) {
            Some(letter) => Guess::Letter(letter),
            None if self.is_wordlike(line) => Guess::Word(letters(line).map(Letter::upper).collect()),
            None => return Err(Mistake::NotALetter),
        };
        match &guess {
            Guess::Letter(letter) if self.has_guessed(*letter) => Err(Mistake::Repeated(guess)),
            Guess::Word(_) if self.missed.contains(&guess) => Err(Mistake::Repeated(guess)),
            Guess::Word(word) if !self.secret.is(word) => self.check_fit(word).map(|()| guess.clone()),
            _ => Ok(guess),
        }
    }

    /// Letters, with only the usual punctuation or what the board shows.
    fn is_wordlike(&self, line: &str) -> bool {
        let is_allowed = |cell: &str| {
            Letter::of_cell(cell).is_some() || " -'’".contains(cell) || self.secret.word().contains(cell)
        };
        letters(line).next().is_some() && cells(line).all(is_allowed)
    }

    fn check_fit(&self, word: &str) -> Result<(), Mistake> {
        let (expected, given) = (self.secret.letters().count(), letters(word).count());
        if expected != given {
            return Err(Mistake::WrongLength { expected, given });
        }
        for (own, offered) in self.secret.letters().zip(letters(word)) {
            match self.found.contains(&own) {
                true if own != offered => return Err(Mistake::AgainstTheBoard),
                false if self.has_guessed(offered) => return Err(Mistake::UsesGuessedLetter(offered)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes a guess that [`Self::read`] gave.
    pub fn apply(&mut self, guess: &Guess) {
        match guess {
            Guess::Letter(letter) if self.secret.contains(*letter) => self.found.push(*letter),
            Guess::Word(word) if self.secret.is(word) => self.found = self.secret.letters().collect(),
            _ => self.missed.push(guess.clone()),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.guesses_left() == 0 {
            Some(Outcome::Lost)
        } else {
            self.secret.letters().all(|letter| self.found.contains(&letter)).then_some(Outcome::Won)
        }
    }

    pub fn guesses_left(&self) -> u8 {
        GUESSES - self.missed.len() as u8
    }

    pub fn progress(&self) -> Progress {
        Progress {
            has_guessed: !self.found.is_empty() || !self.missed.is_empty(),
            misses: self.missed.len() as u8,
            found: self.secret.letters().filter(|letter| self.found.contains(letter)).count() as u8,
        }
    }

    pub fn is_in_a_to_z(&self) -> bool {
        self.secret.letters().all(|letter| letter.index().is_some())
    }

    pub fn board(&self) -> Board {
        let used = self.missed_letters() | self.found.iter().copied().collect();
        Board {
            word: self.masked(),
            missed: self.missed.clone(),
            guesses_left: self.guesses_left(),
            unused: self.is_in_a_to_z().then_some(LetterSet::ALL - used),
            guess: None,
            answer: None,
        }
    }

    pub fn position(&self) -> Position {
        let wrong_words = self.missed.iter().filter_map(Guess::word);
        let board = if self.is_in_a_to_z() { self.masked() } else { String::new() };
        Position::of_game(&board, self.missed_letters(), wrong_words, self.guesses_left())
    }

    fn masked(&self) -> String {
        self.secret.masked(|letter| self.found.contains(&letter))
    }

    fn missed_letters(&self) -> LetterSet {
        self.missed.iter().filter_map(Guess::letter).collect()
    }

    fn has_guessed(&self, letter: Letter) -> bool {
        self.found.contains(&letter) || self.missed.contains(&Guess::Letter(letter))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::words::tidy;

    fn after(word: &str, guesses: &str) -> Gallows {
        let mut game = Gallows::new(Arc::new(Secret::new(word, "", "").unwrap()));
        for line in guesses.split_whitespace() {
            game.apply(&game.read(line).unwrap());
        }
        game
    }

    fn letter(character: char) -> Letter {
        Letter::new(character).unwrap()
    }

    #[test]
    fn only_a_wrong_guess_is_used_up() {
        let board = after("happy", "P e a T").board();
        assert_eq!((board.word.as_str(), board.guesses_left), ("_APP_", 6));
        assert_eq!(board.missed, [Guess::Letter(letter('e')), Guess::Letter(letter('t'))]);
    }

    #[test]
    fn the_eighth_miss_loses() {
        assert_eq!(after("cat", "b d e f g h i").outcome(), None);
        assert_eq!(after("cat", "b d e f g h i j").outcome(), Some(Outcome::Lost));
        assert_eq!(after("cat", "b d e f g h i c a t").outcome(), Some(Outcome::Won));
    }

    #[test]
    fn a_whole_word_wins_or_costs_one_guess() {
        assert_eq!(after("happy", "HAPPY").outcome(), Some(Outcome::Won));
        assert_eq!(after("happy", "a p sappy").board().missed, [Guess::Word("SAPPY".into())]);
    }

    #[test]
    fn mistakes_are_told_apart() {
        let game = after("happy", "a p e sappy");
        for (line, mistake) in [
            ("", Mistake::NotALetter),
            ("7", Mistake::NotALetter),
            ("h4ppy", Mistake::NotALetter),
            // Were this a win, any word could be tried for nothing by adding a mark.
            ("happy!", Mistake::NotALetter),
            ("A", Mistake::Repeated(Guess::Letter(letter('a')))),
            ("é", Mistake::Repeated(Guess::Letter(letter('e')))),
            ("Sappy", Mistake::Repeated(Guess::Word("SAPPY".into()))),
            ("hap", Mistake::WrongLength { expected: 5, given: 3 }),
            ("hippy", Mistake::AgainstTheBoard),
            ("pappy", Mistake::UsesGuessedLetter(letter('p'))),
            ("happe", Mistake::UsesGuessedLetter(letter('e'))),
        ] {
            assert_eq!(game.read(line), Err(mistake), "{line}");
        }
    }

    #[test]
    fn a_plain_letter_reveals_its_accented_kin() {
        assert_eq!(after("Élève straße", "e s").board().word, "É_È_E S___ßE");
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn any_entry_is_won_without_a_miss_by_typing_what_it_shows(
            word in "[a-zßẞıİΣςάΐǰŉǅﬁæĳ0-9 '_./-]{1,8}|[\\p{L}\\p{M}]{1,8}|\\PC{1,12}"
        ) {
            let Ok(secret) = Secret::new(&word, "", "") else { return Ok(()) };
            let revealed = secret.revealed();
            let mut game = Gallows::new(Arc::new(secret));
            prop_assert!(game.secret.is(&tidy(&revealed)));
            for cell in cells(&revealed) {
                if let Ok(guess) = game.read(&tidy(cell)) {
                    game.apply(&guess);
                }
            }
            prop_assert_eq!((game.outcome(), game.guesses_left()), (Some(Outcome::Won), GUESSES));
        }
    }
}

//! The rules of hangman.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::moves::{Move, Moves};
use super::progress::Progress;
use crate::finder::Position;
use crate::protocol::{Board, Guess, Outcome};
use crate::words::{
    GUESSES, Glyph, Letter, LetterSet, Secret, capitals, cells, glyphs, letters, spelled_out,
};

/// Why a line is not a guess. None of these costs anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    NotALetter,
    /// A part of a Korean syllable.
    Jamo,
    Repeated(Guess),
    WrongLength {
        expected: usize,
        given: usize,
    },
    AgainstTheBoard,
    UsesGuessedLetter(Letter),
}

/// What the player is told about the word before the first guess, beyond its blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub letters: usize,
    /// How many letters it has when ß, œ and their like are typed as two.
    pub letters_spelled_out: usize,
    /// Whether it has parts of Korean syllables on their own, as a list for learning them does.
    pub has_jamo: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SavedGallows", try_from = "SavedGallows")]
pub struct Gallows {
    secret: Arc<Secret>,
    moves: Moves,
    // The rest follows from those. It is kept because every turn asks for it, and few change it.
    /// The word as the board shows it.
    shown: Box<str>,
    /// Those of A to Z.
    guessed: LetterSet,
    misses: u8,
    is_in_a_to_z: bool,
}

impl Gallows {
    pub fn new(secret: Arc<Secret>) -> Self {
        let is_in_a_to_z = secret.letters().all(|letter| letter.index().is_some());
        Self {
            shown: secret.masked(|_| false).into(),
            is_in_a_to_z,
            secret,
            moves: Moves::default(),
            guessed: LetterSet::NONE,
            misses: 0,
        }
    }

    pub fn secret(&self) -> &Arc<Secret> {
        &self.secret
    }

    /// Takes another word of the dictionary that agrees with the answers so far.
    pub fn exchange(&mut self, secret: Arc<Secret>) {
        self.secret = secret;
        self.redraw();
    }

    pub fn outline(&self) -> Outline {
        let (word, count) = (self.secret.word(), self.secret.letters().count());
        Outline {
            letters: count,
            letters_spelled_out: if word.is_ascii() { count } else { letters(&spelled_out(word)).count() },
            has_jamo: self.secret.letters().any(Letter::is_jamo),
        }
    }

    /// Reads a line as a guess without making it. This looks only at the board and the outline,
    /// so a refusal tells the player nothing new.
    pub fn read(&self, line: &str) -> Result<Guess, Mistake> {
        if letters(line).any(Letter::is_jamo) && !self.outline().has_jamo {
            return Err(Mistake::Jamo);
        }
        match Letter::parse(line) {
            Some(letter) if self.has_guessed(letter) => Err(Mistake::Repeated(Guess::Letter(letter))),
            Some(letter) => Ok(Guess::Letter(letter)),
            None => self.read_word(line),
        }
    }

    fn read_word(&self, line: &str) -> Result<Guess, Mistake> {
        let board = &*self.shown;
        if !is_wordlike(line, board) {
            return Err(Mistake::NotALetter);
        }
        let word: String = cells(line).filter(|cell| Letter::of_cell(cell).is_some()).map(capitals).collect();
        let guess = Guess::Word(word.as_str().into());
        if self.missed().contains(&guess) {
            return Err(Mistake::Repeated(guess));
        }
        match self.check_fit(&word, board) {
            Err(mistake) if !self.fits_spelled_out(&word, board) => Err(mistake),
            _ => Ok(guess),
        }
    }

    fn check_fit(&self, word: &str, board: &str) -> Result<(), Mistake> {
        let slots: Vec<Option<Glyph>> = cells(board)
            .filter(|&cell| cell == "_" || Letter::of_cell(cell).is_some())
            .map(Glyph::of_cell)
            .collect();
        let offered = glyphs(word);
        if slots.len() != offered.len() {
            return Err(Mistake::WrongLength { expected: slots.len(), given: offered.len() });
        }
        let shows_accents = slots.iter().flatten().any(Glyph::has_accent);
        for (slot, offered) in slots.iter().zip(&offered) {
            match slot {
                Some(shown) if !shown.accepts(offered, shows_accents) => {
                    return Err(Mistake::AgainstTheBoard);
                }
                None if self.has_guessed(offered.letter()) => {
                    return Err(Mistake::UsesGuessedLetter(offered.letter()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether `word` might be the secret once both have ß, œ and their like typed as two letters.
    fn fits_spelled_out(&self, word: &str, board: &str) -> bool {
        let (word, outline) = (spelled_out(word), self.outline());
        if outline.letters_spelled_out == outline.letters {
            self.check_fit(&word, board).is_ok()
        } else {
            // The board may not show which blank is the double one, so only the length can be checked.
            letters(&word).count() == outline.letters_spelled_out
        }
    }

    /// Makes a guess that [`Self::read`] gave.
    pub fn apply(&mut self, guess: &Guess) {
        let is_hit = match guess {
            Guess::Letter(letter) => self.secret.contains(*letter),
            Guess::Word(word) => self.secret.is(word),
        };
        self.moves.push(guess, is_hit);
        if let Guess::Letter(letter) = guess {
            self.guessed |= (*letter).into();
        }
        if is_hit {
            self.redraw();
        } else {
            self.misses += 1;
        }
    }

    /// In the order that they were made.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.guesses_left() == 0 {
            Some(Outcome::Lost)
        } else {
            // No secret holds an underscore of its own.
            (!self.shown.bytes().any(|byte| byte == b'_')).then_some(Outcome::Won)
        }
    }

    pub fn guesses_left(&self) -> u8 {
        GUESSES - self.misses
    }

    pub fn progress(&self) -> Progress {
        Progress {
            has_guessed: !self.moves.is_empty(),
            misses: self.misses,
            found: letters(&self.shown).count() as u8,
        }
    }

    pub fn is_in_a_to_z(&self) -> bool {
        self.is_in_a_to_z
    }

    pub fn board(&self) -> Board {
        let mut used = self.guessed;
        if self.is_solved_whole() {
            used |= self.secret.letters().collect();
        }
        Board {
            word: String::from(&*self.shown),
            missed: self.missed(),
            guesses_left: self.guesses_left(),
            unused: self.is_in_a_to_z.then_some(LetterSet::ALL - used),
            guess: None,
            answer: None,
        }
    }

    pub fn position(&self) -> Position {
        // The dictionary files œ under O alone. So to the solver it stays a blank until O is guessed,
        // and an E that was found only there is not in the word.
        let absent = self.guessed - self.secret.letters().collect();
        let mut board = String::new();
        if self.is_in_a_to_z {
            for cell in cells(&self.shown) {
                let is_blank = Letter::of_cell(cell).is_some_and(|letter| !self.shows(letter));
                board.push_str(if is_blank { "_" } else { cell });
            }
        }
        Position::of_game(&board, absent, self.missed().iter().filter_map(Guess::word), self.guesses_left())
    }

    fn redraw(&mut self) {
        self.shown = self.secret.masked(|letter| self.shows(letter)).into();
    }

    /// Whether the board shows `letter` wherever the word has it.
    fn shows(&self, letter: Letter) -> bool {
        self.is_solved_whole() || self.has_guessed(letter)
    }

    fn is_solved_whole(&self) -> bool {
        self.moves.ends_with_right_word()
    }

    fn missed(&self) -> Vec<Guess> {
        self.moves.missed(self.misses.into())
    }

    fn has_guessed(&self, letter: Letter) -> bool {
        if letter.index().is_some() {
            !(self.guessed & letter.into()).is_empty()
        } else {
            self.moves.iter().any(|made| made.guess.letter() == Some(letter))
        }
    }
}

/// The deal and the moves, from which the rest of a [`Gallows`] follows.
#[derive(Serialize, Deserialize)]
struct SavedGallows {
    secret: Arc<Secret>,
    guesses: Vec<Guess>,
}

impl From<Gallows> for SavedGallows {
    fn from(gallows: Gallows) -> Self {
        Self { guesses: gallows.moves().map(|made| made.guess).collect(), secret: gallows.secret }
    }
}

impl TryFrom<SavedGallows> for Gallows {
    type Error = &'static str;

    fn try_from(saved: SavedGallows) -> Result<Self, Self::Error> {
        let mut gallows = Self::new(saved.secret);
        for guess in &saved.guesses {
            if gallows.outcome().is_some() {
                return Err("a guess after the end of the game");
            }
            gallows.apply(guess);
        }
        Ok(gallows)
    }
}

/// Letters, with only the usual punctuation or what the board shows.
fn is_wordlike(line: &str, board: &str) -> bool {
    let is_shown = |cell: &str| cell != "_" && cells(board).any(|shown| shown == cell);
    let is_allowed = |cell: &str| Letter::of_cell(cell).is_some() || " -'’".contains(cell) || is_shown(cell);
    letters(line).next().is_some() && cells(line).all(is_allowed)
}

#[cfg(test)]
mod tests;

//! The rules of hangman.

use std::sync::Arc;

use super::Progress;
use crate::finder::Position;
use crate::screen::{Board, Guess, Outcome};
use crate::words::{GUESSES, Glyph, Letter, LetterSet, Secret, cells, glyphs, letters, spelled_out, upper};

/// Why a line is not a guess. None of these costs anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    NotALetter,
    Repeated(Guess),
    WrongLength { expected: usize, given: usize },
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

    pub fn outline(&self) -> Outline {
        Outline {
            letters: self.secret.letters().count(),
            letters_spelled_out: letters(&spelled_out(self.secret.word())).count(),
            has_jamo: self.secret.letters().any(Letter::is_jamo),
        }
    }

    /// Reads a line as a guess without making it. This looks only at the board and the outline,
    /// so a refusal tells the player nothing new.
    pub fn read(&self, line: &str) -> Result<Guess, Mistake> {
        if letters(line).any(Letter::is_jamo) && !self.outline().has_jamo {
            return Err(Mistake::NotALetter);
        }
        match Letter::parse(line) {
            Some(letter) if self.has_guessed(letter) => Err(Mistake::Repeated(Guess::Letter(letter))),
            Some(letter) => Ok(Guess::Letter(letter)),
            None => self.read_word(line),
        }
    }

    fn read_word(&self, line: &str) -> Result<Guess, Mistake> {
        let board = self.masked();
        if !is_wordlike(line, &board) {
            return Err(Mistake::NotALetter);
        }
        let letter_cells = cells(line).filter(|cell| Letter::of_cell(cell).is_some());
        let word: String = letter_cells.flat_map(str::chars).map(upper).collect();
        let guess = Guess::Word(word.as_str().into());
        if self.missed.contains(&guess) {
            return Err(Mistake::Repeated(guess));
        }
        match self.check_fit(&word, &board) {
            Err(mistake) if !self.fits_spelled_out(&word, &board) => Err(mistake),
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
            self.letters_shown().all(|is_shown| is_shown).then_some(Outcome::Won)
        }
    }

    pub fn guesses_left(&self) -> u8 {
        GUESSES - self.missed.len() as u8
    }

    pub fn progress(&self) -> Progress {
        Progress {
            has_guessed: !self.found.is_empty() || !self.missed.is_empty(),
            misses: self.missed.len() as u8,
            found: self.letters_shown().filter(|&is_shown| is_shown).count() as u8,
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
        // The dictionary files œ under O alone, so to the solver an E that was found only there is not.
        let filed: LetterSet = self.secret.letters().collect();
        let absent = self.missed_letters() | (self.found.iter().copied().collect::<LetterSet>() - filed);
        let mut board = String::new();
        if self.is_in_a_to_z() {
            for cell in cells(&self.masked()) {
                let is_unguessed = Letter::of_cell(cell).is_some_and(|letter| !self.found.contains(&letter));
                board.push_str(if is_unguessed { "_" } else { cell });
            }
        }
        Position::of_game(&board, absent, wrong_words, self.guesses_left())
    }

    /// For each letter of the word, whether the board shows it.
    fn letters_shown(&self) -> impl Iterator<Item = bool> {
        let letter_cells = cells(self.secret.word()).filter(|cell| Letter::of_cell(cell).is_some());
        letter_cells.map(|cell| Letter::all_of_cell(cell).any(|letter| self.found.contains(&letter)))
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

/// Letters, with only the usual punctuation or what the board shows.
fn is_wordlike(line: &str, board: &str) -> bool {
    let is_shown = |cell: &str| cell != "_" && cells(board).any(|shown| shown == cell);
    let is_allowed = |cell: &str| Letter::of_cell(cell).is_some() || " -'’".contains(cell) || is_shown(cell);
    letters(line).next().is_some() && cells(line).all(is_allowed)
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

    #[test]
    fn a_letter_reveals_every_form_that_its_readers_know_it_in() {
        for (word, guess, board) in [
            ("לחם", "מ", "__ם"),
            ("أرنب", "ا", "أ___"),
            ("мёд", "е", "_Ё_"),
            ("がっこう", "か つ", "がっ__"),
            ("sœur", "e", "_Œ__"),
            ("sœur", "e o", "_Œ__"),
        ] {
            let game = after(word, guess);
            assert_eq!((game.board().word.as_str(), game.guesses_left()), (board, GUESSES));
        }
        assert_eq!(after("sœur", "s e u r").outcome(), Some(Outcome::Won));
    }

    #[test]
    fn the_solver_is_never_left_to_advise_a_letter_that_was_found() {
        let position = after("sœur", "s e").position();
        assert_eq!(position, Position::of_game("S___", letter('e').into(), std::iter::empty(), GUESSES));
    }

    #[test]
    fn part_of_a_korean_syllable_is_free_unless_the_word_is_made_of_them() {
        assert_eq!(after("바다", "").read("ㅂ"), Err(Mistake::NotALetter));
        assert_eq!(after("바다", "바 다").outcome(), Some(Outcome::Won));
        assert_eq!(after("ㄱㄴ", "ㄱ ㄴ").outcome(), Some(Outcome::Won));
    }

    #[test]
    fn a_word_with_other_marks_is_a_miss_and_the_right_one_still_wins() {
        for (word, other) in [("दिल", "दाल"), ("ข้าว", "ขาว"), ("cá", "cà"), ("かぎ", "かき")]
        {
            assert_eq!(after(word, other).board().missed, [Guess::Word(other.to_uppercase().into())]);
            assert_eq!(after(word, &format!("{other} {word}")).outcome(), Some(Outcome::Won));
        }
        assert_eq!(after("cá", "a").read("cà"), Err(Mistake::AgainstTheBoard));
    }

    #[test]
    fn a_double_letter_may_be_typed_as_two_but_is_no_free_try() {
        assert_eq!(after("straße", "strasse").outcome(), Some(Outcome::Won));
        assert_eq!(after("strasse", "straße").outcome(), Some(Outcome::Won));
        assert_eq!(after("straße", "klassen").guesses_left(), GUESSES - 1);
    }

    #[test]
    fn a_stray_vowel_sign_does_not_probe_the_word() {
        let game = after("किताब", "");
        assert_eq!((game.read("िक"), game.read("ुक")), (Err(Mistake::NotALetter), Err(Mistake::NotALetter)));
    }

    /// Few enough that two words often make the same board.
    const CELL: &str = "[aáàeosßœ]|क[िु]?|ข้?|[かが바ㅂמם]";

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_refusal_follows_from_what_the_player_can_see(
            pairs in prop::collection::vec((CELL, CELL, 0..8), 1..4),
            lines in prop::collection::vec("[aáàeosßœकिुข้かが바ㅂמם2. ]{1,4}", 0..12),
        ) {
            // The words share some cells and all their punctuation.
            let (mut one, mut other) = (String::new(), String::new());
            for (own, theirs, choice) in &pairs {
                let gap = ["2", ".", " "].get(*choice as usize).unwrap_or(&"");
                one += &format!("{own}{gap}");
                other += &format!("{}{gap}", if choice % 2 == 0 { own } else { theirs });
            }
            let mut games = [after(&one, ""), after(&other, "")];
            let seen = |game: &Gallows| (game.masked(), game.missed.clone(), game.outline());
            for line in lines.iter().map(|line| tidy(line)) {
                if seen(&games[0]) != seen(&games[1]) || games[0].outcome().is_some() {
                    break;
                }
                for probe in [&*line, one.trim(), other.trim()] {
                    prop_assert_eq!(games[0].read(probe), games[1].read(probe));
                }
                prop_assert!(games[0].read(one.trim()).is_ok() || Letter::parse(one.trim()).is_some());
                if let Ok(guess) = games[0].read(&line) {
                    games[0].apply(&guess);
                    games[1].apply(&guess);
                }
            }
        }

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

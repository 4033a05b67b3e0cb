//! How a house player chooses a move in a race. It is given what a person in its seat would see, and never the word.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use crate::finder::{Finder, Position};
use crate::games::house::{self, Level, WORDS_IN_MIND};
use crate::games::{GIVE_UP, Game};
use crate::protocol::{Asks, GameView};
use crate::words::{Letter, LetterSet, Secrets};

impl Level {
    /// The chance, at each move, that it remembers which word of the list has the hint.
    fn chance_of_recall(self) -> f64 {
        match self {
            Self::Easy => 0.1,
            Self::Medium => 0.25,
            Self::Hard => 0.5,
        }
    }

    /// How long it takes over a move.
    pub(super) fn milliseconds_a_move(self) -> RangeInclusive<u64> {
        match self {
            Self::Easy => 3500..=7000,
            Self::Medium => 3000..=6000,
            Self::Hard => 2500..=5000,
        }
    }
}

/// All that a house player knows of its game.
pub struct Sight {
    view: GameView,
    position: Option<Position>,
}

impl Sight {
    pub fn of(game: &dyn Game) -> Self {
        Self { view: game.view(), position: game.position() }
    }
}

/// The line that it types. It knows the dictionary's commoner words, and has studied the list as a pupil might.
pub fn choose_move(
    level: Level,
    sight: &Sight,
    finder: &Finder,
    list: &Secrets,
    rng: &mut impl Rng,
) -> String {
    let Sight { view, position } = sight;
    if let Some(position) = position {
        let thinks = rng.random_bool(level.chance_of_thinking());
        let likeliest =
            thinks.then(|| finder.likeliest_letter(position, LetterSet::ALL, WORDS_IN_MIND)).flatten();
        return likeliest
            .or_else(|| any_common_letter(view, rng))
            .map_or(GIVE_UP.to_owned(), |letter| letter.to_string());
    }
    // A game with no board is won by knowing the word. Spelling gives one chance to remember, so it is a better one.
    let chances = if view.asks == Asks::Spelling { 3 } else { 1 };
    let remembers = (0..chances).any(|_| rng.random_bool(level.chance_of_recall()));
    let known =
        view.hint.as_ref().filter(|_| remembers).and_then(|clue| list.word_for(&clue.text, clue.shuffled));
    match known {
        Some(word) => format!("/guess {word}"),
        None if view.asks == Asks::Letter => {
            any_common_letter(view, rng).map_or(GIVE_UP.to_owned(), |letter| letter.to_string())
        }
        None => GIVE_UP.to_owned(),
    }
}

/// A letter that has not been tried, the commoner the likelier.
fn any_common_letter(view: &GameView, rng: &mut impl Rng) -> Option<Letter> {
    let is_tried = |letter: char| match &view.board {
        Some(board) if let Some(unused) = &board.unused => !unused.contains(letter),
        _ => view.tries.iter().any(|tried| tried.guess.chars().eq([letter])),
    };
    let untried = (0..26).map(Letter::from_index).filter(|letter| !is_tried(letter.upper()));
    house::any_common_letter(untried.collect(), rng)
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::games::{Kind, RaceWord, Step, race_named};
    use crate::library::Library;
    use crate::protocol::Outcome;
    use crate::words::Secret;

    /// Plays a game to its end, and gives what a race would rank it by, apart from time. Lower is better.
    fn rank(
        kind: &Kind,
        secret: &Secret,
        mut choose: impl FnMut(&dyn Game) -> String,
    ) -> (bool, Reverse<u8>, u8) {
        let word =
            RaceWord { secret: secret.clone().into(), shows_hint: false, luck: 1, anagrams: Vec::new() };
        let mut game = kind.race.unwrap()(&word);
        loop {
            let line = choose(game.as_ref());
            match game.play(&line, &mut Vec::new()) {
                Step::Ended(Outcome::Won) => return (false, Reverse(0), game.penalty()),
                Step::Ended(_) => return (true, Reverse(game.progress().found), game.penalty()),
                step => assert!(matches!(step, Step::Played), "{line} was refused"),
            }
        }
    }

    /// The levels were set by judgment, and never tuned on these words. `docs/performance.md` has the figures.
    #[test]
    fn easy_usually_loses_to_letter_frequency_and_hard_usually_wins() {
        let (library, hangman) = (Library::embedded(), race_named("hangman").unwrap());
        let list = library.secrets();
        let secrets: HashSet<String> =
            (0..list.len() as u32).map(|index| list.get(index).word().into()).collect();
        let is_wanted = |word: &&str| !secrets.contains(*word) && word.len() >= 4;
        let words = include_str!("../../data/familiar.txt").lines().filter(is_wanted).step_by(6);
        let words: Vec<Secret> = words.map(|word| Secret::new(word, "", "").unwrap()).collect();
        let rng = &mut ChaCha8Rng::seed_from_u64(1);

        let [easy, medium, hard] = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
            let (mut ahead, mut behind, mut solved) = (0, 0, 0);
            for word in &words {
                let mut order = "etaoinshrdlcumwfgypbvkjxqz".chars();
                let theirs = rank(hangman, word, |_| order.next().unwrap().into());
                let own = rank(hangman, word, |game| {
                    choose_move(level, &Sight::of(game), library.finder(), &list, rng)
                });
                ahead += usize::from(own < theirs);
                behind += usize::from(own > theirs);
                solved += usize::from(!own.0);
            }
            let percentages = [ahead, behind, solved].map(|count| 100 * count / words.len());
            println!("{level:?} on {} words: ahead, behind and solved are {percentages:?}%", words.len());
            percentages
        });
        assert!(easy[1] > 50 && hard[0] > 80 && easy[0] < medium[0] && medium[0] < hard[0]);
    }

    #[test]
    fn it_finishes_any_game_and_knows_only_words_of_the_list() {
        let (library, rng) = (Library::embedded(), &mut ChaCha8Rng::seed_from_u64(1));
        let list = library.secrets();
        let mut wins = |game: &str, secret: &Secret| {
            let mut choose =
                |game: &dyn Game| choose_move(Level::Hard, &Sight::of(game), library.finder(), &list, rng);
            (0..20).filter(|_| !rank(race_named(game).unwrap(), secret, &mut choose).0).count()
        };
        for game in ["hello", "spell"] {
            assert!(wins(game, &list.get(0)) > 10, "{game}");
            assert_eq!(wins(game, &Secret::new("otter", "A hint of her own", "").unwrap()), 0, "{game}");
        }
        assert_eq!(wins("hangman", &Secret::new("кошка", "", "").unwrap()), 0);
        assert!(wins("hangman", &Secret::new("don't stop now", "", "").unwrap()) > 10);
    }
}

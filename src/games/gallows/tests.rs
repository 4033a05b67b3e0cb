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
    assert_eq!(after("바다", "").read("ㅂ"), Err(Mistake::Jamo));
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
        let seen = |game: &Gallows| (game.board().word, game.board().missed, game.outline());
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

//! What holds for every game, and for the games that have no board.

use std::sync::Arc;
use std::time::SystemTime;

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::library::Library;
use crate::protocol::{Block, LineEnd, Outcome, Reply, Style};
use crate::testing::{library_of, seeded};
use crate::words::{Deck, Secret};

fn dealer(library: &Arc<Library>, seed: u64) -> Dealer {
    Dealer::new(Arc::clone(library), Deck::new(seed, 1))
}

fn as_json(blocks: Vec<Block>) -> Value {
    let text = Reply { blocks, style: Style::Json, ..Reply::default() }.render(LineEnd::Lf);
    serde_json::from_str::<Value>(&text).unwrap()["blocks"].take()
}

fn race_word(secret: Secret, shows_hint: bool) -> RaceWord {
    RaceWord { secret: secret.into(), shows_hint, luck: 7, anagrams: Vec::new() }
}

/// A round of `kind` after `lines`, which `|` divides; its outcome; and all that it said.
fn raced(kind: &Kind, secret: Secret, lines: &str) -> (Box<dyn Game>, Option<Outcome>, Value) {
    let mut game = kind.race.unwrap()(&race_word(secret, false));
    let (mut outcome, mut out) = (None, Vec::new());
    game.open(&mut out);
    for line in lines.split_terminator('|') {
        assert_eq!(outcome, None, "{line} came after the end");
        if let Step::Ended(ended) = game.play(line, &mut out) {
            outcome = Some(ended);
        }
    }
    (game, outcome, as_json(out))
}

fn secret(word: &str) -> Secret {
    Secret::new(word, "A hint", "").unwrap()
}

#[test]
fn every_game_can_be_given_up() {
    let mut dealer = dealer(&Library::embedded().into(), 1);
    for kind in CATALOGUE {
        let mut game = (kind.start)("", &mut dealer, SystemTime::UNIX_EPOCH).ok().unwrap().game;
        let mut out = Vec::new();
        let step = match game.play(GIVE_UP, &mut out) {
            Step::Slow => game.play_slowly(GIVE_UP, dealer.library.finder(), &mut out),
            step => step,
        };
        assert!(matches!(step, Step::Ended(Outcome::Lost)), "{}", kind.name);
        // An audition has many answers, which are in its table.
        let has_answers = out.iter().any(|block| matches!(block, Block::Table(_)));
        assert!(game.reveal(Outcome::Lost).is_some() || has_answers, "{}", kind.name);
    }
}

#[test]
fn a_race_shows_its_word_only_to_a_winner() {
    // Between them these lose any game: wrong letters, wrong words, and wrong words after `guess`.
    let wrong_lines = "b|c|d|f|g|h|i|j|oter|ottar|otta|guess beaver";
    for kind in CATALOGUE.iter().filter(|kind| kind.race.is_some()) {
        for (lines, shows_hint) in [(wrong_lines, false), (wrong_lines, true), (GIVE_UP, true)] {
            let mut game = kind.race.unwrap()(&race_word(secret("otter"), shows_hint));
            let mut out = vec![game.hint().into()];
            game.open(&mut out);
            let is_lost = |line| matches!(game.play(line, &mut out), Step::Ended(Outcome::Lost));
            assert!(lines.split('|').any(is_lost), "{} needs a line here that loses it", kind.name);
            game.show(&mut out);
            for outcome in [Outcome::Lost, Outcome::Abandoned] {
                assert_eq!(game.reveal(outcome), None, "{}", kind.name);
                game.sign_off(outcome, &mut out);
            }
            let said = as_json(out).to_string();
            assert!(!said.to_lowercase().contains("otter"), "{said}");
        }
        let (game, outcome, _) = raced(kind, secret("otter"), "guess otter");
        assert_eq!((outcome, game.reveal(Outcome::Won)), (Some(Outcome::Won), Some("OTTER".into())));
    }
}

#[test]
fn every_game_is_read_back_as_it_was_written() {
    let mut dealer = dealer(&Library::embedded().into(), 1);
    let word = race_word(secret("otter"), true);
    for kind in CATALOGUE {
        let solo = (kind.start)("", &mut dealer, SystemTime::UNIX_EPOCH).ok().unwrap().game;
        for mut game in [Some(solo), kind.race.map(|race| race(&word))].into_iter().flatten() {
            assert_eq!(game.kind().name, kind.name);
            for line in ["e", "z", "offer"] {
                game.play_slowly(line, dealer.library.finder(), &mut Vec::new());
            }
            let copy: Box<dyn Game> = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
            let [shown, shown_by_copy] = [game, copy].map(|game| {
                let mut out = Vec::new();
                game.open(&mut out);
                (as_json(out), game.progress(), game.reveal(Outcome::Lost))
            });
            assert_eq!(shown, shown_by_copy);
        }
    }
}

#[test]
fn a_saved_game_that_could_not_have_been_played_is_refused() {
    let hangman = |guesses: &str| {
        format!(
            r#"["hangman",{{"gallows":{{"secret":{{"word":"cat"}},"guesses":{guesses}}},"setter":"solo"}}]"#
        )
    };
    let read = |text: String| serde_json::from_str::<Box<dyn Game>>(&text);
    assert_eq!(read(hangman(r#"["z",{"word":"COT"}]"#)).unwrap().progress().misses, 2);
    assert!(read(hangman(r#"["7"]"#)).is_err());
    assert!(read(hangman(r#"["b","d","e","f","g","h","i","j","k"]"#)).is_err());
    assert!(read(hangman("[]").replace("hangman", "chess")).is_err());
}

#[test]
fn each_game_says_how_it_ranks_and_what_was_wrong() {
    for (kind, lines, penalty, wrong) in [
        (&hangman::KIND, "o|z|older", 2, "older"),
        (&hello::KIND, "o|t|z|guess Beaver", 3, "Beaver"),
        (&spell::KIND, "oter|OTER|7|o|ottr", 2, "oter ottr"),
    ] {
        let (game, ..) = raced(kind, secret("otter"), lines);
        assert_eq!((game.penalty(), game.wrong_answers().join(" ").as_str()), (penalty, wrong));
    }
}

#[test]
fn guess_comes_before_an_answer_unless_it_may_be_the_answer() {
    for (word, lines) in [
        ("myth", "guess myth"),
        ("myth", "/guess|/guess myth"),
        ("rhythm", "guess r|rhythm"),
        ("guess", "/guess|guess"),
        ("guess who", "guess who"),
        ("guess who", "/guess guess who"),
    ] {
        for kind in [&hangman::KIND, &spell::KIND] {
            let (game, outcome, _) = raced(kind, secret(word), lines);
            assert_eq!((outcome, game.progress().misses), (Some(Outcome::Won), 0), "{}: {lines}", kind.name);
        }
    }
}

#[test]
fn a_letter_is_never_taken_for_the_one_guess_unless_it_could_be_a_word() {
    let outcome = |word, lines| raced(&hello::KIND, secret(word), lines).1;
    assert_eq!(outcome("cat", "a|b|c|d|e|f|cat"), Some(Outcome::Won));
    assert_eq!(outcome("cat", "guess|t|guess cat"), Some(Outcome::Won));
    assert_eq!(outcome("a", "guess|a"), Some(Outcome::Won));
    assert_eq!(outcome("猫", "guess|犬"), Some(Outcome::Lost));
}

#[test]
fn an_audition_answer_that_is_typed_again_is_no_move() {
    let library = Library::embedded().with_puzzle_list(vec![secret("sea lion"), secret("barn owl")]);
    let mut dealer = dealer(&library.into(), 1);
    let mut game = (audition::KIND.start)("", &mut dealer, SystemTime::UNIX_EPOCH).ok().unwrap().game;
    assert!(matches!(game.play("sea lion", &mut Vec::new()), Step::Played));
    assert!(matches!(game.play("sea lion", &mut Vec::new()), Step::Unchanged));
}

#[test]
fn any_form_of_a_word_is_a_right_spelling() {
    for (word, attempt) in [("(to) knit", "knit"), ("(to) knit", "To knit"), ("sofa/couch", "couch")] {
        assert_eq!(raced(&spell::KIND, secret(word), attempt).1, Some(Outcome::Won), "{attempt}");
    }
    let (.., said) = raced(&spell::KIND, secret("sofa/couch"), "cowch");
    assert_eq!((&said[1]["letters"], &said[2]["word"]), (&4.into(), &"CO___".into()));
}

/// The code of the first thing that `kind` says to `line`, or its outcome. The first of `entries` is the secret.
fn answer_to(kind: &Kind, entries: &[(&str, &str)], line: &str) -> String {
    let topic = |index| if index == 0 { "wanted" } else { "" };
    let entries =
        entries.iter().enumerate().map(|(index, (word, hint))| Secret::new(word, hint, topic(index)));
    let library = Library::embedded().with_secrets(entries.map(Result::unwrap).collect());
    let mut game =
        (kind.start)("wanted", &mut dealer(&library.into(), 1), SystemTime::UNIX_EPOCH).ok().unwrap().game;
    let mut out = Vec::new();
    match game.play(line, &mut out) {
        Step::Ended(outcome) => format!("{outcome:?}"),
        _ => format!("{} {}", as_json(out)[0]["code"].as_str().unwrap(), game.progress().misses),
    }
}

#[test]
fn another_word_that_fits_the_clue_is_a_free_try_in_spell() {
    let seats = [("couch", "A long seat"), ("sofa", "a long seat.")];
    assert_eq!(answer_to(&spell::KIND, &seats, "Sofa"), "not_that_one 0");
    assert_eq!(answer_to(&spell::KIND, &seats, "sofer"), "misspelt 1");
    assert_eq!(answer_to(&spell::KIND, &[("quite", "")], "quiet"), "not_that_one 0");
    assert_eq!(
        answer_to(&spell::KIND, &[("aimer", ""), ("ramie", ""), ("maire", "mayor")], "maire"),
        "not_that_one 0"
    );
    assert_eq!(answer_to(&spell::KIND, &[("quite", "")], "qiute"), "misspelt 1");
    assert_eq!(answer_to(&spell::KIND, &[("quite", "Fairly")], "quiet"), "misspelt 1");
    assert_eq!(answer_to(&spell::KIND, &[("it's", "")], "its"), "misspelt 1");
}

#[test]
fn a_word_with_the_same_hint_wins_hello_word_unless_the_hint_is_a_category() {
    let seats = [("couch", "A long seat"), ("sofa", "A long seat"), ("stool", "A short seat")];
    assert_eq!(answer_to(&hello::KIND, &seats, "guess sofa"), "Won");
    assert_eq!(answer_to(&hello::KIND, &seats, "guess stool"), "Lost");
    assert_eq!(answer_to(&hello::KIND, &[("cat", ""), ("dog", "")], "guess dog"), "Lost");
    let animals = ["cat", "dog", "hen", "pig", "cow"].map(|word| (word, "An animal"));
    assert_eq!(answer_to(&hello::KIND, &animals, "guess dog"), "Lost");
}

#[test]
fn no_deal_of_spell_shows_another_word() {
    let library: Arc<Library> = library_of(&["this", "ears", "said", "quite", "stop"]).into();
    let mut dealer = dealer(&library, 1);
    for _ in 0..500 {
        let game = (spell::KIND.start)("", &mut dealer, SystemTime::UNIX_EPOCH).ok().unwrap().game;
        let clue =
            as_json(vec![game.hint().into()])[0]["hint"].as_str().unwrap().replace(' ', "").to_lowercase();
        let is_word = library.find(&format!("anagram {clue}")).unwrap().contains(&clue.as_str());
        assert!(!is_word && !["shit", "arse", "aids"].contains(&clue.as_str()), "{clue}");
    }
}

#[test]
fn a_lineup_is_settled_by_five_tries_on_every_topic() {
    let library: Arc<Library> = Library::embedded().into();
    let secrets = library.secrets();
    for (seed, topic) in (0..400).zip(secrets.topics().chain([""]).collect::<Vec<&str>>().iter().cycle()) {
        let mut dealer = dealer(&library, seed);
        let mut game = (lineup::KIND.start)(topic, &mut dealer, SystemTime::UNIX_EPOCH).ok().unwrap().game;
        let mut out = Vec::new();
        game.show(&mut out);
        let words_in =
            |notice: &Value| serde_json::from_value::<Vec<String>>(notice["words"].clone()).unwrap();
        let mut words = words_in(&as_json(out)[0]);
        assert_eq!(words.len(), 16, "{topic}");
        for tries_left in (0..hello::TRIES).rev() {
            let Some(letter) = settling_letter(&words, tries_left) else { break };
            let mut out = Vec::new();
            game.play(&letter.to_string(), &mut out);
            words = words_in(&as_json(out)[1]);
        }
        assert_eq!(words.len(), 1, "{topic}");
        let step = game.play(&format!("guess {}", words[0]), &mut Vec::new());
        assert!(matches!(step, Step::Ended(Outcome::Won)), "{topic}");
    }
}

/// A letter that divides `words` into two parts that `tries_left` more letters can settle.
fn settling_letter(words: &[String], tries_left: usize) -> Option<char> {
    let can_settle = |part: &Vec<String>| match part.len() {
        0 => false,
        1 => true,
        many => many <= 1 << tries_left && settling_letter(part, tries_left - 1).is_some(),
    };
    ('a'..='z').find(|&letter| {
        let (with, without) = words.iter().cloned().partition(|word| word.contains(letter));
        [with, without].iter().all(can_settle)
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn with_no_hint_the_clue_is_the_letters_in_another_order(word in "[a-cé]{2,6}") {
        let (.., said) = raced(&spell::KIND, Secret::new(&word, "", "").unwrap(), "");
        let mut clue: Vec<char> = said[0]["hint"].as_str().unwrap().replace(' ', "").chars().collect();
        let mut letters: Vec<char> = word.to_uppercase().chars().collect();
        prop_assert_ne!(&clue, &letters);
        if letters.iter().any(|&letter| letter != letters[0]) {
            clue.sort_unstable();
            letters.sort_unstable();
            prop_assert_eq!(clue, letters);
        }
    }
}

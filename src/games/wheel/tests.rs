//! The wheel's rules, its house players' strength, and its puzzles.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::house::Level;
use crate::library::Library;
use crate::protocol::{COLUMNS, Message, Passing, VOWEL_PRICE, Wedge, WheelEvent};
use crate::testing::seeded;
use crate::words::{Letter, LetterSet, Secret, letters};

fn wheel_of(phrase: &str, players: usize, luck: u64) -> Wheel {
    let players = (0..players).map(|index| (index.to_string(), 0)).collect();
    Wheel::new(Secret::new(phrase, "", "Thing").unwrap().into(), players, 0, luck)
}

/// Plays a line for whoever has the turn.
fn say(wheel: &mut Wheel, line: &str) -> Result<Vec<WheelEvent>, Message> {
    let mut events = Vec::new();
    wheel.play(wheel.turn(), &Move::read(line)?, &mut events)?;
    Ok(events)
}

/// A wheel for two on which the first player has just spun, and the value of that spin.
fn after_a_spin(phrase: &str) -> (Wheel, u32) {
    let spun = |luck| {
        let mut wheel = wheel_of(phrase, 2, luck);
        say(&mut wheel, "spin").unwrap();
        Some((wheel.block().stake?, wheel)).map(|(stake, wheel)| (wheel, stake))
    };
    (0..).find_map(spun).unwrap()
}

fn refusal(wheel: &mut Wheel, line: &str) -> String {
    format!("{:?}", say(wheel, line).unwrap_err())
}

#[test]
fn a_consonant_earns_the_spin_for_each_tile_and_only_the_solver_banks() {
    let (mut wheel, stake) = after_a_spin("banana bread");
    say(&mut wheel, "N").unwrap();
    say(&mut wheel, "/buy a").unwrap();
    let block = wheel.block();
    assert_eq!((block.board.as_str(), block.called.as_str()), ("_ANANA ___A_", "AN"));
    assert_eq!((block.players[0].money, wheel.turn()), (2 * stake - VOWEL_PRICE, 0));

    say(&mut wheel, "solve banana breed").unwrap();
    say(&mut wheel, "solve Banana-Bread!").unwrap();
    let purses: Vec<(u32, u32)> =
        wheel.players().iter().map(|player| (player.money, player.banked)).collect();
    assert_eq!((purses, wheel.solver()), (vec![(0, 0), (0, 1000)], Some(1)));
}

#[test]
fn each_move_out_of_its_place_says_why() {
    let mut fresh = wheel_of("banana", 2, 1);
    for (line, why) in [
        ("b", "SpinFirst"),
        ("a", "VowelsAreBought"),
        ("buy a", "CannotAfford"),
        ("buy b", "NoVowel"),
        ("buy", "NoVowel"),
        ("solve ?", "NoSolution"),
        ("banana", "Unknown"),
        ("ж", "Unknown"),
    ] {
        assert!(refusal(&mut fresh, line).contains(why), "{line}");
    }
    assert!(matches!(fresh.play(1, &Move::Spin, &mut Vec::new()), Err(Message::NotYourTurn { .. })));

    let (mut spun, _) = after_a_spin("a-ha");
    for line in ["spin", "a", "buy a", "solve a-ha"] {
        assert!(refusal(&mut spun, line).contains("ConsonantIsDue"), "{line}");
    }
    say(&mut spun, "h").unwrap();
    assert!(refusal(&mut spun, "spin").contains("OnlyVowels") && refusal(&mut spun, "h").contains("Already"));
    // Whoever turns the last tile has solved it.
    say(&mut spun, "buy a").unwrap();
    assert_eq!(spun.solver(), Some(0));
}

#[test]
fn a_puzzle_that_nobody_can_finish_is_read_out() {
    let mut wheel = wheel_of("aioli", 3, 1);
    for turn in 0..9 {
        assert!(!wheel.is_over());
        say(&mut wheel, if turn % 2 == 0 { "pass" } else { "solve oh no" }).unwrap();
    }
    assert_eq!((wheel.is_over(), wheel.solver(), wheel.block().board.as_str()), (true, None, "AIOLI"));
}

#[test]
fn the_turn_passes_over_those_who_have_left() {
    let mut wheel = wheel_of("banana", 4, 1);
    wheel.set_left(|player| player < 2, &mut Vec::new());
    assert_eq!(wheel.turn(), 2);
    wheel.remove(0);
    assert_eq!(wheel.block().turn.as_deref(), Some("2"));
    say(&mut wheel, "pass").unwrap();
    say(&mut wheel, "pass").unwrap();
    assert_eq!(wheel.block().turn.as_deref(), Some("2"));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The purses are worked out again from the events alone.
    #[test]
    fn money_adds_up_nothing_hidden_is_told_and_every_puzzle_ends(
        phrase in "[a-h]{1,6}( [a-h]{1,6}){0,2}",
        players in 1..=6_usize,
        luck: u64,
        lines in prop::collection::vec("spin|spin|[a-k]|[a-k]|buy [aeiou]|solve [a-h]{1,2}|pass", 0..150),
    ) {
        let mut wheel = wheel_of(&phrase, players, luck);
        let (mut money, mut banked) = (vec![0; players], vec![0; players]);
        // However the lines leave it, a table that then falls idle must come to an end.
        for line in lines.iter().map(String::as_str).chain(std::iter::repeat_n("pass", 3 * players)) {
            let (before, mover) = (wheel.block(), wheel.turn());
            let Ok(events) = say(&mut wheel, line) else {
                prop_assert_eq!(wheel.block(), before);
                continue;
            };
            for event in events {
                match event {
                    WheelEvent::Spun { value: Wedge::Bankrupt, .. } => money[mover] = 0,
                    WheelEvent::Spun { value: Wedge::Money(stake), .. } => prop_assert!(stake >= 300),
                    WheelEvent::LetterCalled { letter, count, stake, .. } => {
                        prop_assert_eq!(count as usize, phrase.matches(letter.lower()).count());
                        prop_assert_eq!(stake, before.stake);
                        money[mover] = stake.map_or_else(|| money[mover] - 250, |stake| money[mover] + stake * count);
                    }
                    WheelEvent::Solved { .. } => banked[mover] = money[mover].max(1000),
                    _ => {}
                }
            }
            let block = wheel.block();
            if wheel.is_over() {
                money.fill(0);
            } else {
                prop_assert!(letters(&block.board).all(|letter| block.called.contains(letter.upper())));
            }
            let purses: (Vec<u32>, Vec<u32>) = block.players.iter().map(|player| (player.money, player.banked)).unzip();
            prop_assert_eq!(purses, (money.clone(), banked.clone()));
        }
        prop_assert!(wheel.is_over());
    }
}

/// A model of a fair player. They call and buy the commonest letters, and once two thirds of the tiles are turned
/// they have an even chance at each move of seeing the answer.
fn fair_move(wheel: &Wheel, luck: &mut ChaCha8Rng) -> Move {
    let (puzzle, block) = (wheel.puzzle(), wheel.block());
    let next = |order: &str| letters(order).find(|&letter: &Letter| !puzzle.called().has(letter));
    let can_buy = block.players[wheel.turn()].money >= VOWEL_PRICE;
    if block.stake.is_some() {
        Move::Call(next("tnsrhldcmgpbfwykvxjqz").unwrap())
    } else if (puzzle.share_shown() >= 2.0 / 3.0 || block.only_vowels) && luck.random_bool(0.5) {
        Move::Solve(puzzle.secret().word().to_owned())
    } else if let Some(vowel) =
        next("eaoiu").filter(|_| can_buy && (block.only_vowels || luck.random_bool(0.5)))
    {
        Move::Buy(vowel)
    } else if block.only_vowels {
        Move::Pass(Passing::Passed)
    } else {
        Move::Spin
    }
}

/// `docs/performance.md` has the figures, which this prints.
#[test]
fn a_fair_player_usually_beats_easy_and_seldom_hard() {
    const GAMES: u32 = 150;
    let library = Library::embedded();
    let [easy, medium, hard] = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        let (luck, mut wins, mut shares) = (&mut ChaCha8Rng::seed_from_u64(2), 0, Vec::new());
        for _ in 0..GAMES {
            let mut banked = [0; 3];
            for _ in 0..PUZZLES {
                let secret = library.puzzles().get(luck.random_range(..library.puzzles().len() as u32));
                let mut wheel = Wheel::new(secret, banked.map(|money| (String::new(), money)).into(), 0, luck.random());
                while !wheel.is_over() {
                    let (player, share) = (wheel.turn(), wheel.puzzle().share_shown());
                    let made = match player {
                        0 => fair_move(&wheel, luck),
                        _ => choose_move(level, &wheel, library.finder(), luck),
                    };
                    wheel.play(player, &made, &mut Vec::new()).unwrap();
                    if player > 0 && wheel.solver() == Some(player) {
                        shares.push(share);
                    }
                }
                banked = [0, 1, 2].map(|player| wheel.players()[player].banked);
            }
            wins += u32::from(banked[0] > banked[1].max(banked[2]));
        }
        shares.sort_by(f64::total_cmp);
        let (median, wins) = (100.0 * shares[shares.len() / 2], 100 * wins / GAMES);
        println!("{level:?} solves with {median:.0}% of the tiles turned, and the fair player wins {wins}% of games");
        wins
    });
    assert!(easy > 55 && easy > medium && medium > hard && (10..40).contains(&hard));
}

#[test]
fn the_puzzles_fit_the_board_and_are_not_in_the_finders_data() {
    let key = |phrase: &str| -> String {
        let rest = ["a ", "an ", "the "].iter().find_map(|article| phrase.strip_prefix(article));
        letters(&rest.unwrap_or(phrase).replace('&', "and")).map(Letter::lower).collect()
    };
    let mut seen: HashSet<String> = include_str!("../../../data/phrases.txt").lines().map(key).collect();
    let (library, mut categories) = (Library::embedded(), BTreeMap::new());
    let puzzles: Vec<Arc<Secret>> =
        (0..library.puzzles().len() as u32).map(|index| library.puzzles().get(index)).collect();
    for secret in &puzzles {
        let rows = Puzzle::new(Arc::clone(secret)).block().rows();
        assert!(rows.len() <= 4 && rows.iter().all(|row| row.len() <= COLUMNS), "{}", secret.word());
        assert!((secret.letters().collect::<LetterSet>() & CONSONANTS).len() >= 4, "{}", secret.word());
        assert!(seen.insert(key(secret.word())), "{} is known already", secret.word());
        *categories.entry(secret.topic()).or_insert(0) += 1;
    }
    assert_eq!(puzzles.len() + 1, include_str!("../../../data/puzzles.tsv").lines().count());
    assert!(puzzles.len() >= 2000 && categories.len() >= 10 && categories.contains_key("Food & Drink"));
}

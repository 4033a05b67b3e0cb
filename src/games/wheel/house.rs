//! How a house player chooses its move at the wheel. It sees the board, and never the phrase or the list of puzzles.

use rand::{Rng, RngExt};

use super::puzzle::{CONSONANTS, VOWELS};
use super::rules::{Move, Wheel};
use crate::finder::{Finder, Position};
use crate::games::house::{Level, WORDS_IN_MIND, any_common_letter};
use crate::protocol::{Passing, VOWEL_PRICE};
use crate::words::{Letter, LetterSet};

/// Once enough of the board is shown, the chance at each move that the answer comes to it.
const CHANCE_OF_SEEING_IT: f64 = 0.6;

/// It keeps an answer to itself unless that is at least this likely, or it has no other move.
const CONFIDENCE: f64 = 0.6;

/// All that a house player knows.
struct Sight<'a> {
    position: Position,
    share_shown: f64,
    uncalled: LetterSet,
    has_stake: bool,
    can_buy: bool,
    only_vowels: bool,
    /// These were called out at the table.
    wrong_solutions: &'a [String],
}

/// The part of the tiles that must be turned before it can see an answer. `docs/performance.md` has how that plays.
fn share_needed(level: Level) -> f64 {
    match level {
        Level::Easy => 0.85,
        Level::Medium => 0.7,
        Level::Hard => 0.6,
    }
}

fn chance_of_buying(level: Level) -> f64 {
    match level {
        Level::Easy => 0.25,
        Level::Medium => 0.4,
        Level::Hard => 0.55,
    }
}

/// The move of whoever has the turn. It is always one that the rules allow.
pub fn choose_move(level: Level, wheel: &Wheel, finder: &Finder, luck: &mut impl Rng) -> Move {
    let (puzzle, block) = (wheel.puzzle(), wheel.block());
    let sight = Sight {
        position: puzzle.position(),
        share_shown: puzzle.share_shown(),
        uncalled: LetterSet::ALL - puzzle.called(),
        has_stake: block.stake.is_some(),
        can_buy: block.players[wheel.turn()].money >= VOWEL_PRICE,
        only_vowels: block.only_vowels,
        wrong_solutions: wheel.wrong_solutions(),
    };
    decide(level, &sight, finder, luck).unwrap_or(Move::Pass(Passing::Passed))
}

fn decide(level: Level, sight: &Sight, finder: &Finder, luck: &mut impl Rng) -> Option<Move> {
    if sight.has_stake {
        return pick(level, sight, CONSONANTS, finder, luck).map(Move::Call);
    }
    let answer = || finder.likeliest_answer(&sight.position, sight.wrong_solutions);
    if sight.share_shown >= share_needed(level)
        && luck.random_bool(CHANCE_OF_SEEING_IT)
        && let Some((phrase, CONFIDENCE..)) = answer()
    {
        return Some(Move::Solve(phrase));
    }
    if sight.can_buy
        && (sight.only_vowels || luck.random_bool(chance_of_buying(level)))
        && let Some(vowel) = pick(level, sight, VOWELS, finder, luck)
    {
        return Some(Move::Buy(vowel));
    }
    if !sight.only_vowels {
        return Some(Move::Spin);
    }
    // With every consonant on show, even a weak player has a go now and then.
    let (phrase, _) = luck.random_bool(CHANCE_OF_SEEING_IT).then(answer)??;
    Some(Move::Solve(phrase))
}

fn pick(
    level: Level,
    sight: &Sight,
    kind: LetterSet,
    finder: &Finder,
    luck: &mut impl Rng,
) -> Option<Letter> {
    let choices = sight.uncalled & kind;
    let thinks = luck.random_bool(level.chance_of_thinking());
    let likeliest =
        thinks.then(|| finder.likeliest_letter(&sight.position, choices, WORDS_IN_MIND)).flatten();
    likeliest.or_else(|| any_common_letter(choices, luck))
}

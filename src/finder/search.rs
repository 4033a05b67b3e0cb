//! The search for the letter that wins the most games with the guesses that are left.
//!
//! Each candidate word has a weight, which is how likely it is to be the secret. A guess splits the candidates
//! into families, one for each answer that it could get, and a family that runs out of guesses is lost. The
//! search looks for the letter that loses the least weight. It is depth first and memoised, and gives a letter
//! up as soon as it has lost as much as the best so far.
//!
//! Trying every letter at every turn would take too long. So the first search tries only the likeliest letter,
//! and each later one tries more, until a fixed amount of work has been spent.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::candidate::{Candidate, families, letter_weights, likeliest, total_weight};
use crate::words::LetterSet;
use crate::words::scramble;

/// How many of the likeliest letters are tried at each turn, in searches of growing cost.
const WIDTHS: [usize; 5] = [1, 2, 3, 4, 6];

/// The candidates that one request may look at, over all its searches.
const WORK_LIMIT: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub letter: usize,
    /// Candidates looked at.
    pub work: usize,
}

/// Searches ever wider until the work runs out, and keeps the last finished search's letter.
/// `None` if no candidate has a letter left to guess.
pub fn choose(candidates: &mut [Candidate<'_>], guessed: LetterSet, guesses_left: u8) -> Option<Choice> {
    let likeliest = likeliest(candidates, guessed)?;
    let mut choice = Choice { letter: likeliest, work: 0 };
    // A letter that every candidate holds costs nothing.
    if candidates.iter().all(|candidate| candidate.positions(likeliest) != 0) {
        return Some(choice);
    }
    for width in WIDTHS {
        let mut search = LossSearch { width, work: choice.work, known: HashMap::new() };
        let best = search.best(candidates, guessed, guesses_left, u64::MAX);
        choice.work = search.work;
        let Ok((loss, letter)) = best else { break };
        choice.letter = letter.unwrap_or(likeliest);
        if loss == 0 {
            break;
        }
    }
    Some(choice)
}

#[derive(Debug)]
struct OutOfWork;

struct LossSearch {
    width: usize,
    work: usize,
    /// Losses by set of candidates and guesses left. Guessing the same letters in another order reaches the same set.
    known: HashMap<(u64, u8), Loss>,
}

/// The weight of the candidates that would be lost.
#[derive(Clone, Copy)]
enum Loss {
    Exactly(u64),
    AtLeast(u64),
}

impl LossSearch {
    /// The least loss from here; or `ceiling`, if it is no less than that.
    fn loss(
        &mut self,
        candidates: &mut [Candidate<'_>],
        guessed: LetterSet,
        guesses_left: u8,
        ceiling: u64,
    ) -> Result<u64, OutOfWork> {
        if guesses_left == 0 {
            return Ok(total_weight(candidates));
        }
        // Each miss rules out at least one candidate.
        if candidates.len() <= usize::from(guesses_left) {
            return Ok(0);
        }
        let key = (fingerprint(candidates), guesses_left);
        match self.known.get(&key) {
            Some(&Loss::Exactly(loss)) => return Ok(loss),
            Some(&Loss::AtLeast(loss)) if loss >= ceiling => return Ok(ceiling),
            _ => {}
        }
        let (loss, _) = self.best(candidates, guessed, guesses_left, ceiling)?;
        self.known.insert(key, if loss < ceiling { Loss::Exactly(loss) } else { Loss::AtLeast(loss) });
        Ok(loss)
    }

    /// The least loss below `ceiling`, and the letter that gives it.
    fn best(
        &mut self,
        candidates: &mut [Candidate<'_>],
        guessed: LetterSet,
        guesses_left: u8,
        ceiling: u64,
    ) -> Result<(u64, Option<usize>), OutOfWork> {
        let weights = letter_weights(candidates, guessed);
        let mut letters: Vec<usize> = (0..26).filter(|&letter| weights[letter] > 0).collect();
        letters.sort_by_key(|&letter| Reverse(weights[letter]));
        let Some(&likeliest) = letters.first() else { return Ok((0, None)) };
        let is_certain = weights[likeliest] == total_weight(candidates);
        letters.truncate(if is_certain { 1 } else { self.width });

        let mut best = (ceiling, None);
        for letter in letters {
            self.work += candidates.len();
            if self.work > WORK_LIMIT {
                return Err(OutOfWork);
            }
            let mut loss = 0;
            for (positions, family) in families(candidates, letter) {
                let left = guesses_left - u8::from(positions == 0);
                loss += self.loss(family, guessed.with(letter), left, best.0 - loss)?;
                if loss >= best.0 {
                    break;
                }
            }
            if loss < best.0 {
                best = (loss, Some(letter));
            }
            if best.0 == 0 {
                break;
            }
        }
        Ok(best)
    }
}

/// A hash of a set of candidates that does not depend on their order. Each is identified by its key's address.
fn fingerprint(candidates: &[Candidate<'_>]) -> u64 {
    let scrambled = candidates.iter().map(|candidate| scramble(candidate.key.as_ptr() as u64));
    scrambled.fold(0, u64::wrapping_add)
}

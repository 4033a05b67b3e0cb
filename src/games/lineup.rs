//! Hello Word with no hint: the secret is one of the words shown, and the tries must tell which.

use std::sync::Arc;
use std::time::SystemTime;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::commands::GUESS;
use super::dealer::{Dealer, unknown_topic};
use super::game::{Kind, NewGame, restore};
use super::hello::{Hello, Riddle, TRIES, Try};
use crate::protocol::{Block, CannotFit, Message, NoHint};
use crate::words::{Secret, Spelling, Verdict, choose_lineup, shuffled};

/// Five tries could tell 32 words apart. Half that leaves room for a try that is less than perfect.
const WORDS: usize = 16;

pub static KIND: Kind = Kind {
    name: "lineup",
    title: "Line-up",
    arguments: "[TOPIC]",
    summary: "Pick the secret out of 16 words, with five letters",
    rules: "One of the words is the secret. Type a letter to hear whether it has it.\n\
            You get five tries, so pick letters that about half of the words have.\n\
            Type guess WORD when you know it. You get one guess.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: None,
    restore: restore::<Hello<Lineup>>,
    uses_list: true,
    needs_hints: false,
    ranks_by_letters_tried: true,
};

fn start(request: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
    let secrets = dealer.library.secrets();
    let selection = secrets.select(request).map_err(unknown_topic)?;
    let pool = dealer.library.pool(&secrets, selection);
    let order = shuffled(pool, ChaCha8Rng::seed_from_u64(dealer.deck.random()));
    let chosen =
        choose_lineup(order.map(|index| (index, secrets.get(index).word().to_owned())), TRIES, WORDS);

    // The secret is drawn after the words are chosen, so that nothing about them points to it.
    let secret = dealer.deck.deal(&secrets, &chosen);
    let mut words: Vec<Arc<Secret>> = chosen.iter().map(|&index| secrets.get(index)).collect();
    words.sort_by(|one, other| one.letters().cmp(other.letters()));
    Ok(Hello::new(secret, Lineup(words)).into())
}

/// In alphabetical order.
#[derive(Clone, Serialize, Deserialize)]
struct Lineup(Vec<Arc<Secret>>);

impl Lineup {
    /// The word that `answer` names: the one that it spells exactly, or else the first that it could be.
    fn named(&self, answer: &str) -> Option<&Secret> {
        let (lower, spelling) = (answer.to_lowercase(), Spelling::new(answer));
        let exact = self.0.iter().find(|word| word.word() == lower);
        exact.or_else(|| self.0.iter().find(|word| word.has_form(&spelling))).map(Arc::as_ref)
    }
}

impl Riddle for Lineup {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, out: &mut Vec<Block>) {
        out.push(KIND.announce("Line-up! Try letters that about half of the words have.").into());
    }

    fn pose(&self, _secret: &Secret) -> Message {
        Message::Lineup { words: self.0.iter().map(|word| word.word().to_owned()).collect() }
    }

    fn hint(&self, _secret: &Secret) -> Message {
        Message::NoHint(NoHint::Lineup)
    }

    fn sum_up(&self, tries: &[Try], out: &mut Vec<Block>) {
        let agrees = |word: &Secret| tries.iter().all(|&(letter, is_hit)| word.contains(letter) == is_hit);
        let words = self.0.iter().filter(|word| agrees(word)).map(|word| word.word().to_owned()).collect();
        out.push(Message::StillPossible { words, tries_left: TRIES - tries.len() }.into());
    }

    fn judge(&self, secret: &Secret, answer: &str) -> Result<Verdict, Message> {
        match self.named(answer) {
            Some(word) if word.word() == secret.word() => Ok(Verdict::Right),
            Some(_) => Ok(Verdict::Wrong),
            None => Err(Message::CannotFit(CannotFit::Lineup)),
        }
    }

    fn claims(&self, _secret: &Secret, line: &str) -> bool {
        self.named(line).is_some()
    }
}

//! Makes a game's view from the blocks with which the game shows itself.
//!
//! So a game describes itself once, for every client, and its view can hold no more than a terminal is shown.

use super::blocks::Block;
use super::message::Message;
use super::table::Table;
use super::view::{Asks, Choice, Clue, GameView, Tried};
use super::wording;

impl GameView {
    pub fn add(&mut self, blocks: Vec<Block>) {
        for block in blocks {
            match block {
                Block::Message(message) => self.add_message(message),
                Block::Board(board) => {
                    self.asks = Asks::Letter;
                    self.word = Some(board.word.clone());
                    self.tries = board
                        .missed
                        .iter()
                        .map(|guess| Tried { guess: guess.to_string(), hit: false })
                        .collect();
                    self.tries_left = Some(board.guesses_left.into());
                    self.board = Some((&board).into());
                }
                Block::Wheel(board, _) => {
                    self.asks = Asks::Move;
                    self.wheel = Some((*board).into());
                }
                Block::Table(Table::Audition(rows)) => self.sheet = rows,
                // No game shows itself with these.
                Block::Outcome { .. }
                | Block::Words(_)
                | Block::Phrases(_)
                | Block::Table(_)
                | Block::Csv(_)
                | Block::View(_) => {}
            }
        }
    }

    fn add_message(&mut self, message: Message) {
        match message {
            Message::GameStarted { date, .. } => self.date = date,
            Message::HowToPlay { letters, .. } => self.letters = Some(letters),
            Message::Hint { hint, shuffled } => {
                self.hint = Some(Clue { text: hint, shuffled: shuffled.is_some() })
            }
            Message::AskPicks => self.asks = Asks::Picks,
            Message::AskPhrase => self.asks = Asks::Word,
            Message::BestPicks(picks) => self.best_picks = Some(*picks),
            Message::Say(speech) => self.say = Some(speech),
            Message::AskLetter { tries_left, .. } => {
                self.asks = Asks::Letter;
                self.tries_left = Some(tries_left);
            }
            Message::AskWord { tries_left, .. } => {
                self.asks = Asks::Word;
                self.tries_left = Some(tries_left);
            }
            Message::AskSpelling { letters, tries_left, .. } => {
                self.asks = Asks::Spelling;
                self.tries_left = Some(tries_left);
                self.letters = Some(letters);
            }
            Message::LetterTried { letter, hit, .. } => {
                self.tries.push(Tried { guess: letter.to_string(), hit })
            }
            Message::Misspelt(misspelling) => {
                self.tries.push(Tried { guess: misspelling.attempt, hit: false });
                self.word = Some(misspelling.word);
            }
            Message::Lineup { words } => {
                self.choices = words.into_iter().map(|word| Choice { word, possible: true }).collect();
            }
            Message::StillPossible { words, .. } => {
                for choice in &mut self.choices {
                    choice.possible = words.contains(&choice.word);
                }
            }
            Message::Share(_) => {
                if let Some(ending) = &mut self.ending {
                    ending.share = Some(wording::for_screen(&message).text.into_owned());
                }
            }
            other => self.notes.push(wording::for_screen(&other).text.into_owned()),
        }
    }
}

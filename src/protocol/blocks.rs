//! What a reply is made of. Games speak only in these, and every writer knows them all.

use super::message::Message;
use super::play::{Board, Outcome};
use super::table::{LazyTable, Table};
use super::view::View;
use super::wheel::{Drawing, Wedge, WheelBoard};

#[derive(Clone, Debug)]
pub enum Block {
    Message(Message),
    Board(Board),
    Wheel(Box<WheelBoard>, Drawing),
    /// `word` is `None` while it is withheld.
    Outcome {
        outcome: Outcome,
        word: Option<String>,
        /// Whether people are to be told of a phrase, rather than of a word.
        is_puzzle: bool,
    },
    Words(Words),
    /// Whole answers for a board, likeliest first.
    Phrases(Vec<String>),
    Table(Table),
    /// A table to be saved and opened in a spreadsheet.
    Csv(LazyTable),
    /// The last block of each reply to a client that has asked for views. Only the JSON style writes it.
    View(Box<View>),
}

/// The blocks that a person is shown. A program gets them all.
pub(super) fn for_people(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    let is_shown = |&(index, block): &(usize, &Block)| match block {
        // One table after a round is enough, and in a match it is the one with the match's totals.
        Block::Table(Table::Standings(_))
            if matches!(blocks.get(index + 1), Some(Block::Table(Table::MatchStandings(_)))) =>
        {
            false
        }
        // The wheel's board has a heading of its own, and a clock on each move rather than on the round.
        Block::Message(Message::RoundStarted { .. }) => {
            !matches!(blocks.get(index + 1), Some(Block::Wheel(..)))
        }
        Block::Wheel(_, drawing) => *drawing != Drawing::Nothing,
        // Another player's spin is told in one line with the letter that follows it.
        Block::Message(Message::Spun { value: Wedge::Money(_), is_you, .. }) => *is_you,
        // It would be a heading over nothing.
        Block::Table(table) => table.row_count() > 0,
        _ => true,
    };
    blocks.iter().enumerate().filter(is_shown).map(|(_, block)| block)
}

impl From<Message> for Block {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

/// A page of the finder's results.
#[derive(Clone, Debug)]
pub struct Words {
    pub words: Vec<String>,
    pub total: usize,
    /// How many `next` can still show.
    pub remaining: usize,
    /// What to type here for the next page, if there is a way to get one.
    pub next: Option<&'static str>,
    /// Written on one line, so that a phrase's whole answers stay on the screen.
    pub is_brief: bool,
}

impl Words {
    /// On this page and any before it.
    pub(super) fn shown(&self) -> usize {
        if self.next.is_some() { self.total - self.remaining } else { self.words.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every turn allocates and moves blocks, so a message with many fields belongs in a `Box`.
    #[test]
    fn no_message_makes_a_block_larger_than_a_board_does() {
        assert!(size_of::<Block>() <= size_of::<Board>());
    }
}

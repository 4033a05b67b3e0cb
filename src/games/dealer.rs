//! Where one player's games come from, and what they remember of each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::library::Library;
use crate::protocol::Message;
use crate::records::Record;
use crate::words::{Deck, Secret, UnknownTopic};

type WordsByGame = BTreeMap<Box<str>, Vec<Box<str>>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Dealer {
    #[serde(skip, default = "Library::placeholder")]
    pub library: Arc<Library>,
    pub deck: Deck,
    /// The player's results, which hold their tries at the daily.
    pub record: Record,
    /// Few players have any, and every connection has room for this, so it is boxed.
    latest_words: Option<Box<WordsByGame>>,
}

impl Dealer {
    pub fn new(library: Arc<Library>, deck: Deck) -> Self {
        Self { library, deck, record: Record::default(), latest_words: None }
    }

    /// Deals for `[LEVEL] [TOPIC]`.
    pub(super) fn deal(&mut self, request: &str) -> Result<Arc<Secret>, Message> {
        let secrets = self.library.secrets();
        let selection = secrets.select(request).map_err(unknown_topic)?;
        Ok(self.deck.deal(&secrets, self.library.pool(&secrets, selection)))
    }

    pub(super) fn deal_puzzle(&mut self) -> Arc<Secret> {
        self.library.deal_puzzle(&mut self.deck)
    }

    /// The words that a game has used in this visit, for one that does not deal from the deck.
    /// The game keeps the list short.
    pub(super) fn latest_words(&mut self, game: &str) -> &mut Vec<Box<str>> {
        self.latest_words.get_or_insert_default().entry(game.into()).or_default()
    }
}

/// The refusal for a `[LEVEL] [TOPIC]` that names no part of the list.
pub fn unknown_topic(unknown: UnknownTopic) -> Message {
    Message::UnknownTopic { suggestion: unknown.suggestion, nearest_length: unknown.nearest_length }
}

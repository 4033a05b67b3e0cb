//! Where one player's games come from, and what they remember of each other.

use std::any::Any;
use std::sync::Arc;

use crate::library::Library;
use crate::protocol::Message;
use crate::records::Record;
use crate::words::{Deck, Secret, UnknownTopic};

pub struct Dealer {
    pub library: Arc<Library>,
    pub deck: Deck,
    /// The player's results, from which the daily knows whether it has been tried.
    pub record: Record,
    /// At most one value of each type.
    memories: Vec<Box<dyn Any + Send + Sync>>,
}

impl Dealer {
    pub fn new(library: Arc<Library>, deck: Deck) -> Self {
        Self { library, deck, record: Record::default(), memories: Vec::new() }
    }

    /// Deals for `[LEVEL] [TOPIC]`.
    pub(super) fn deal(&mut self, request: &str) -> Result<Arc<Secret>, Message> {
        let secrets = self.library.secrets();
        let selection = secrets.select(request).map_err(unknown_topic)?;
        Ok(self.deck.deal(&secrets, &self.library.pool(&secrets, selection)))
    }

    /// What a game keeps for the rest of the visit, in a type of its own. It starts as the default.
    pub(super) fn memory<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if !self.memories.iter().any(|memory| memory.is::<T>()) {
            self.memories.push(Box::new(T::default()));
        }
        self.memories.iter_mut().find_map(|memory| memory.downcast_mut()).expect("it was added above")
    }
}

/// The refusal for a `[LEVEL] [TOPIC]` that names no part of the list.
pub fn unknown_topic(unknown: UnknownTopic) -> Message {
    let nearest_length = unknown.missing_length.map(|missing| missing.nearest);
    Message::UnknownTopic { suggestion: unknown.suggestion, nearest_length }
}

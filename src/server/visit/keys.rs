//! The effects of `save`, `hold` and `forget`.

use super::Visit;
use crate::limits::Quota;
use crate::records::{Key, KeyHash, Record};
use crate::server::link::Link;
use crate::server::parking::KeyLock;
use crate::session::{Answer, KeyAnswer, KeyRequest};
use crate::store::StoreError;

/// The key that this connection answers to. Only its hash is ever stored.
pub struct HeldKey {
    pub lock: KeyLock,
    /// To show again when asked.
    text: String,
}

impl<L: Link> Visit<L> {
    pub(super) async fn use_key(&mut self, request: Box<KeyRequest>) -> Answer {
        let answer = match *request {
            KeyRequest::Save(record) => self.save(record).await,
            KeyRequest::Hold => self.hold().await.into(),
            KeyRequest::Resume(typed) => self.resume(&typed).await.into(),
            KeyRequest::Forget => self.forget().await,
        };
        self.excuse_wait();
        answer
    }

    async fn save(&mut self, record: Record) -> Answer {
        let mut stored = Ok(());
        if !self.visitor.session.is_saved() {
            if self.admitted.address.take_quota(Quota::Keys, 1).is_none() {
                return KeyAnswer::TooManyKeys.into();
            }
            let key = Key::generate(&mut rand::rng());
            stored = self.shared.store.create_player(key.hash(), record).await;
            if has_failed(&stored) {
                self.admitted.address.give_back_quota(Quota::Keys, 1);
                return KeyAnswer::Unavailable.into();
            }
            self.key = Some(self.claim(key.as_str()).await);
        }
        as_stored(
            KeyAnswer::Saved { key: self.key_text(), is_lasting: self.shared.store.is_lasting() },
            &stored,
        )
    }

    /// A player's key reconnects too, so one who has that needs no other.
    async fn hold(&mut self) -> KeyAnswer {
        if self.key.is_none() {
            let key = Key::generate(&mut rand::rng());
            self.key = Some(self.claim(key.as_str()).await);
        }
        KeyAnswer::Held { key: self.key_text() }
    }

    async fn forget(&mut self) -> Answer {
        let stored = match &self.key {
            Some(key) if self.visitor.session.is_saved() => {
                self.shared.store.forget_player(key.lock.key()).await
            }
            _ => Ok(()),
        };
        if has_failed(&stored) {
            return KeyAnswer::Unavailable.into();
        }
        self.key = None;
        as_stored(KeyAnswer::Forgotten, &stored)
    }

    pub(super) async fn claim(&mut self, text: &str) -> Box<HeldKey> {
        let lock = self.shared.parking.claim(KeyHash::of(text), self.id, self.stop.clone()).await;
        Box::new(HeldKey { lock, text: text.to_ascii_uppercase() })
    }

    pub(super) fn key_hash(&self) -> Option<KeyHash> {
        self.key.as_ref().map(|key| key.lock.key())
    }

    pub(super) fn key_text(&self) -> String {
        self.key.as_ref().map(|key| key.text.clone()).unwrap_or_default()
    }
}

/// An unconfirmed write has not failed: the store will see it through, so the visit goes on as if it were made.
fn has_failed(stored: &Result<(), StoreError>) -> bool {
    !matches!(stored, Ok(()) | Err(StoreError::Unconfirmed))
}

fn as_stored(answer: KeyAnswer, stored: &Result<(), StoreError>) -> Answer {
    if stored.is_ok() { answer.into() } else { Answer::Unconfirmed(Box::new(answer.into())) }
}

//! Making a class, and giving one its list.

use std::sync::Arc;

use super::{CLASS_CODE_LENGTH, Found, Joiner, KEY_LENGTH, Rooms, secret_code};
use crate::hall::rooms::open_room::ListMemory;
use crate::hall::rooms::seat::Seat;
use crate::limits::{Need, PerAddress, Quota};
use crate::records::{ClassId, KeyHash};
use crate::rooms::{Refusal, Room, Welcome};
use crate::store::{NewClass, RoomId, StoreError};
use crate::words::{Secret, Secrets};

/// What an entry of a list takes in memory, apart from its text.
const BYTES_AN_ENTRY: usize = 256;

/// The same in the database.
const STORED_BYTES_AN_ENTRY: usize = 16;

impl Rooms {
    /// Cancel safe, though it may leave an empty class in the store, to expire there.
    pub async fn open_class(&self, teacher: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let made_before =
            teacher.address.take_quota(Quota::Classes, 1).ok_or(Refusal::TooManyClassesToday)?;
        let key = secret_code(KEY_LENGTH);
        let created = loop {
            let (code, settings) =
                (secret_code(CLASS_CODE_LENGTH), Room::new_class_settings(teacher.name.as_ref()));
            let class = NewClass { code, key: KeyHash::of(&key), settings, made_before };
            let created = self.directory.store.create_class(class).await;
            if created != Err(StoreError::CodeInUse) {
                break created;
            }
        };
        let class = created.map_err(|error| {
            teacher.address.give_back_quota(Quota::Classes, 1);
            if error == StoreError::TooManyClasses { Refusal::TooManyClasses } else { Refusal::Unavailable }
        })?;
        let (seat, welcome) = self
            .join(Found::Here { typed: KeyHash::of(&key), stored: Some(RoomId::Class(class)) }, teacher)
            .await?;
        Ok((seat, Welcome { key: Some(key), ..welcome }))
    }

    /// Gives a class its own list, whether or not it is open. Cancel safe.
    pub async fn set_class_list(
        self: &Arc<Self>,
        class: ClassId,
        entries: Vec<Secret>,
        sender: Arc<PerAddress>,
    ) -> Result<(), Refusal> {
        let bytes = entries.iter().map(|entry| STORED_BYTES_AN_ENTRY + text_bytes(entry)).sum();
        sender.take_quota(Quota::ListBytes, bytes).ok_or(Refusal::TooManyListsToday)?;
        let replaced = self.replace_list(class, entries, &sender).await;
        replaced.inspect_err(|_| sender.give_back_quota(Quota::ListBytes, bytes))
    }

    async fn replace_list(
        self: &Arc<Self>,
        class: ClassId,
        entries: Vec<Secret>,
        sender: &Arc<PerAddress>,
    ) -> Result<(), Refusal> {
        let (list, memory) = self.prepare_list(entries.clone(), sender).await?;
        let class_lock = self.room_locks.lock(&RoomId::Class(class)).await?;
        let (lease, rooms) = (self.claim(RoomId::Class(class)).await?, Arc::clone(self));
        let on_commit = move || {
            if let Some(open) = rooms.find_open_class(class) {
                open.change(|state, _| {
                    state.room.set_list(list);
                    state.list_memory = Some(memory);
                });
            }
            // Until now, nobody could open the class with its old list, here or on another instance.
            drop((class_lock, lease));
        };
        self.directory.store.replace_list(class, entries, on_commit).await.map_err(|error| match error {
            StoreError::Unconfirmed => Refusal::Unconfirmed,
            _ => Refusal::Unavailable,
        })
    }

    /// Ranks a class's list off the I/O threads, so that no deal has to. `payer` answers for that work,
    /// and for the list's memory until the permit is dropped.
    pub(super) async fn prepare_list(
        &self,
        entries: Vec<Secret>,
        payer: &Arc<PerAddress>,
    ) -> Result<(Arc<Secrets>, ListMemory), Refusal> {
        let bytes = entries.iter().map(|entry| BYTES_AN_ENTRY + text_bytes(entry)).sum();
        let permit = payer.reserve_list(bytes).ok_or(Refusal::TooManyLists)?;
        let library = Arc::clone(&self.library);
        let rank = move || {
            let secrets = Secrets::new(entries);
            library.prepare_list(&secrets);
            Arc::new(secrets)
        };
        let list = self.searches.run(payer.turn(Need::Advice).await, rank).await;
        Ok((list.map_err(|_| Refusal::Unavailable)?, (permit, Arc::clone(payer))))
    }
}

fn text_bytes(entry: &Secret) -> usize {
    [entry.word(), entry.hint(), entry.topic()].into_iter().chain(entry.also()).map(str::len).sum()
}

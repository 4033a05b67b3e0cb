//! What a member asks of a class that needs an answer from the store.

use std::sync::Arc;

use tracing::info;

use super::registry::{CLASS_CODE_LENGTH, KEY_LENGTH, secret_code};
use super::seat::Seat;
use crate::records::{ClassChange, ClassId, KeyHash};
use crate::rooms::{ClassRequest, Refusal, Removal, Request, Response};
use crate::store::{Store, StoreError};

impl Seat {
    /// Cancel safe: the store undoes a new code or key that nobody was told.
    pub async fn ask_class(&mut self, request: ClassRequest) -> Result<Response, Refusal> {
        let class = self.open.class.ok_or(Refusal::NotAClass)?;
        let (open, member) = (Arc::clone(&self.open), self.member);
        let store = &open.directory.store;
        let (is_host, listing) = open.change(|state, _| (state.room.is_host(member), state.listing));
        match request {
            ClassRequest::Practice(topic) => {
                let pupil = open
                    .change(|state, _| state.room.name_of(member).cloned())
                    .ok_or(Refusal::NoSuchMember)?;
                // Without the store, practice goes on in any order.
                let mut solved = Box::default();
                if !store.statistics().is_failing {
                    *solved = store.solved_words(class, pupil.key()).await.unwrap_or_default();
                }
                self.ask(Request::Practice { topic, solved }).0
            }
            _ if !is_host => Err(Refusal::NotHost),
            ClassRequest::Report(typed) => {
                // A topic that the list no longer has may still have results.
                let listed = |typed: Box<str>| {
                    open.change(|state, _| state.room.topic_named(&typed)).unwrap_or(typed.into())
                };
                let topic = typed.map(listed);
                let report = store.report(class, topic.as_deref()).await.map_err(unavailable)?;
                Ok(Response::Report(Box::new(report), topic))
            }
            ClassRequest::RemovePupil(name) => {
                let name = open.change(|state, _| state.room.pupil_to_remove(&name))?;
                if !store.change_class(class, ClassChange::RemovePupil(name.key().to_owned())).await {
                    return Err(Refusal::Unavailable);
                }
                open.change(|state, now| state.room.remove_pupil(&name, now));
                Ok(Response::PupilRemoved(name))
            }
            ClassRequest::Rekey => {
                let key = secret_code(KEY_LENGTH);
                store.replace_key(class, listing.key, KeyHash::of(&key)).await.map_err(unavailable)?;
                open.relist(|state| state.listing.key = KeyHash::of(&key));
                info!(room = open.number, %class, "class key replaced");
                Ok(Response::Rekeyed(key))
            }
            ClassRequest::Recode => {
                let code = replace_code(store, class, &self.snapshot().code).await?;
                open.relist(|state| state.listing.code = KeyHash::of(&code));
                open.change(|state, _| state.room.set_code(&code));
                info!(room = open.number, %class, "class code replaced");
                Ok(Response::Recoded(code))
            }
            ClassRequest::Disband => {
                if !store.disband(class).await {
                    return Err(Refusal::Unavailable);
                }
                open.change(|state, _| state.room.close(Removal::Disbanded));
                info!(room = open.number, %class, "class erased");
                Ok(Response::Done)
            }
        }
    }
}

async fn replace_code(store: &Store, class: ClassId, old: &str) -> Result<String, Refusal> {
    loop {
        let code = secret_code(CLASS_CODE_LENGTH);
        match store.replace_code(class, old, &code).await {
            Err(StoreError::CodeInUse) => {}
            replaced => return replaced.map(|()| code).map_err(unavailable),
        }
    }
}

fn unavailable(_: StoreError) -> Refusal {
    Refusal::Unavailable
}

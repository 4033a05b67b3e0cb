//! What a member asks of a class that needs an answer from the store.
//!
//! A change that must be stored to be true, such as a new key, reaches the open room in the store's `on_commit`.
//! So the room and the database agree, even if the teacher has gone or was told that the answer is late.
//!
//! When the database is slow, such a change ends in one of two ways:
//!
//! - Its commit has not begun by the store's deadline. It is withdrawn, and refused as `Unavailable`.
//! - Its commit has begun, and gets no answer. The teacher gets the usual response, marked as unconfirmed, and
//!   the room keeps its old key or code until the commit is confirmed.

use std::sync::Arc;

use tracing::{Span, info};

use super::open_room::OpenRoom;
use super::registry::{CLASS_CODE_LENGTH, KEY_LENGTH, secret_code};
use super::seat::Seat;
use crate::records::{ClassId, KeyHash, is_code};
use crate::rooms::{ClassRequest, Name, Refusal, Removal, Request, Response};
use crate::store::StoreError;

/// The answer to a request, and whether the database has confirmed the change that it tells of.
pub struct ClassAnswer {
    pub response: Response,
    pub is_confirmed: bool,
}

impl Seat {
    /// Cancel safe: the store withdraws a change that nobody awaits, unless it is already committing it.
    pub async fn ask_class(&mut self, request: ClassRequest) -> Result<ClassAnswer, Refusal> {
        let class = self.open.class.ok_or(Refusal::NotAClass)?;
        let open = Arc::clone(&self.open);
        let (response, stored) = match request {
            ClassRequest::Practice(topic) => (self.start_practice(class, topic).await?, Ok(())),
            _ if !open.read(|state| state.room.is_host(self.member)) => return Err(Refusal::NotHost),
            ClassRequest::Progress => (progress(&open, class).await?, Ok(())),
            ClassRequest::PupilWords(name) => (pupil_words(&open, class, &name).await?, Ok(())),
            ClassRequest::Report(typed) => {
                let list = open.read(|state| state.room.secrets());
                (report(&open, class, typed.filter(|typed| !list.means_every_topic(typed))).await?, Ok(()))
            }
            ClassRequest::RemovePupil(name) => {
                let name = open.read(|state| state.room.pupil_to_remove(&name))?;
                (Response::PupilRemoved(name.clone()), remove_pupil(&open, class, name).await)
            }
            ClassRequest::OfferKey => (Response::KeyOffered(secret_code(KEY_LENGTH)), Ok(())),
            ClassRequest::Rekey(given) => {
                let key = given.map_or_else(|| secret_code(KEY_LENGTH), |key| key.to_ascii_uppercase());
                if !is_code(&key, KEY_LENGTH) || open.is_another_listed_under(KeyHash::of(&key)) {
                    return Err(Refusal::BadKey);
                }
                let stored = replace_key(&open, class, KeyHash::of(&key)).await;
                if stored == Err(StoreError::CodeInUse) {
                    return Err(Refusal::BadKey);
                }
                (Response::Rekeyed(key), stored)
            }
            ClassRequest::Recode => loop {
                let code = secret_code(CLASS_CODE_LENGTH);
                let stored = replace_code(&open, class, &self.snapshot().code, code.clone()).await;
                if stored != Err(StoreError::CodeInUse) {
                    break (Response::Recoded(code), stored);
                }
            },
            ClassRequest::Disband => (Response::Done, disband(&open, class).await),
        };
        match stored {
            Ok(()) => Ok(ClassAnswer { response, is_confirmed: true }),
            Err(StoreError::Unconfirmed) => Ok(ClassAnswer { response, is_confirmed: false }),
            Err(_) => Err(Refusal::Unavailable),
        }
    }

    async fn start_practice(&mut self, class: ClassId, topic: Box<str>) -> Result<Response, Refusal> {
        let pupil =
            self.open.read(|state| state.room.name_of(self.member).cloned()).ok_or(Refusal::NoSuchMember)?;
        let store = &self.open.directory.store;
        // Without the store, practice goes on in any order.
        let mut solved = Box::default();
        if !store.statistics().is_failing {
            *solved = store.solved_words(class, pupil.key()).await.unwrap_or_default();
        }
        self.ask(Request::Practice { topic, solved }).0
    }
}

async fn report(open: &OpenRoom, class: ClassId, typed: Option<Box<str>>) -> Result<Response, Refusal> {
    let report_on = async |topic: Option<&str>| {
        open.directory.store.report(class, topic).await.map(Box::new).map_err(|_| Refusal::Unavailable)
    };
    let Some(typed) = typed else { return Ok(Response::Report(report_on(None).await?, None)) };
    let listed = open.read(|state| state.room.topic_named(&typed)).ok();
    // A topic that has left the list may still have results, and must not be taken for a similar one that is in it.
    if listed.as_ref().is_some_and(|listed| listed.to_lowercase() != typed.to_lowercase()) {
        let report = report_on(Some(&typed)).await?;
        if !report.words.rows.is_empty() {
            return Ok(Response::Report(report, Some(typed.into())));
        }
    }
    let topic = listed.unwrap_or_else(|| typed.into());
    Ok(Response::Report(report_on(Some(&topic)).await?, Some(topic)))
}

async fn progress(open: &OpenRoom, class: ClassId) -> Result<Response, Refusal> {
    let list = open.read(|state| state.room.secrets());
    let gradebook = open.directory.store.gradebook(class, list).await.map_err(|_| Refusal::Unavailable)?;
    Ok(Response::Progress(Box::new(gradebook)))
}

async fn pupil_words(open: &OpenRoom, class: ClassId, typed: &Name) -> Result<Response, Refusal> {
    let name = open.read(|state| state.room.pupil_named(typed))?;
    let words =
        open.directory.store.pupil_words(class, name.key()).await.map_err(|_| Refusal::Unavailable)?;
    Ok(Response::PupilWords(name, Box::new(words)))
}

async fn remove_pupil(open: &Arc<OpenRoom>, class: ClassId, name: Name) -> Result<(), StoreError> {
    let key = name.key().to_owned();
    let on_commit =
        follow_up(open, move |open| open.change(|state, now| state.room.remove_pupil(&name, now)));
    open.directory.store.remove_pupil(class, &key, on_commit).await
}

async fn replace_key(open: &Arc<OpenRoom>, class: ClassId, new: KeyHash) -> Result<(), StoreError> {
    let old = open.read(|state| state.listing.key);
    let on_commit = follow_up(open, move |open| {
        open.relist(|listing| listing.key = new);
        if new != old {
            open.change(|state, _| state.room.dismiss_projectors(Removal::Rekeyed));
        }
        info!(room = open.number, %class, "class key replaced");
    });
    open.directory.store.replace_key(class, (old, new), on_commit).await
}

async fn replace_code(
    open: &Arc<OpenRoom>,
    class: ClassId,
    old: &str,
    new: String,
) -> Result<(), StoreError> {
    let code = new.clone();
    let on_commit = follow_up(open, move |open| {
        open.relist(|listing| listing.code = KeyHash::of(&code));
        open.change(|state, _| state.room.set_code(&code));
        info!(room = open.number, %class, "class code replaced");
    });
    open.directory.store.replace_code(class, (old, &new), on_commit).await
}

async fn disband(open: &Arc<OpenRoom>, class: ClassId) -> Result<(), StoreError> {
    let on_commit = follow_up(open, move |open| {
        open.change(|state, _| state.room.close(Removal::Disbanded));
        info!(room = open.number, %class, "class erased");
    });
    open.directory.store.disband(class, on_commit).await
}

/// Packs `change` up to be run later, by another task, with its log events still in the teacher's span.
fn follow_up<F: FnOnce(&Arc<OpenRoom>) + Send + 'static>(
    open: &Arc<OpenRoom>,
    change: F,
) -> impl FnOnce() + use<F> {
    let (open, span) = (Arc::clone(open), Span::current());
    move || span.in_scope(|| change(&open))
}

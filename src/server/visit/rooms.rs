//! The effects that enter a room, open a projector, or ask the store something about a class.

use std::sync::Arc;

use tracing::info;

use super::Visit;
use crate::hall::{ClassAnswer, Found, Joiner, Seat};
use crate::limits::Need;
use crate::rooms::{ClassRequest, Refusal, Welcome};
use crate::server::link::Link;
use crate::session::{Answer, Enter, RoomChoice};

impl<L: Link> Visit<L> {
    pub(super) async fn enter(&mut self, enter: Box<Enter>) -> Answer {
        let (rooms, address) = (Arc::clone(&self.shared.rooms), Arc::clone(&self.admitted.address));
        let Enter { room, name } = *enter;
        let joiner = Joiner { id: self.shared.player_id(self.visitor.id), name, address: &address };
        let mut typed = None;
        let entered = match room {
            RoomChoice::NewRoom(deck) => rooms.open(deck, joiner).await,
            RoomChoice::NewClass => rooms.open_class(joiner).await,
            RoomChoice::PublicTable(_) if !self.shared.config.public_tables => Err(Refusal::NoPublicTables),
            RoomChoice::PublicTable(deck) => rooms.take_public_seat(&deck, &joiner),
            RoomChoice::Existing(code_or_key) => {
                typed = Some(code_or_key.to_ascii_uppercase());
                match self.find_room(&code_or_key).await {
                    Ok(found) => rooms.join(found, joiner).await,
                    Err(refusal) => Err(refusal),
                }
            }
        };
        self.excuse_wait();
        Answer::Entered(Box::new(entered.map(|(seat, welcome)| self.sit_down(seat, welcome, typed))))
    }

    /// Keeps the seat, and completes the welcome. `typed` is the code or key that the room was found by.
    fn sit_down(&mut self, mut seat: Seat, welcome: Welcome, typed: Option<String>) -> Welcome {
        // A class's key lasts, and a teacher's screen may be on the wall, so that is never shown again.
        if seat.class().is_none() {
            let typed_key = typed.filter(|typed| **typed != *welcome.snapshot.code);
            seat.host_key = welcome.key.clone().or(typed_key).map(Box::from);
        }
        let is_public = welcome.snapshot.policy.is_public;
        info!(
            room = seat.room_number(),
            class = seat.class().map(display),
            public = is_public.then_some(true),
            members = welcome.snapshot.members.len(),
            "entered room"
        );
        self.visitor.seat = Some(Box::new(seat));
        Welcome { page: self.shared.page.for_links(self.link.origin()), ..welcome }
    }

    pub(super) async fn project(&mut self, key: Box<str>) -> Answer {
        let (rooms, address) = (Arc::clone(&self.shared.rooms), Arc::clone(&self.admitted.address));
        let joiner = Joiner { id: self.shared.player_id(self.visitor.id), name: None, address: &address };
        let opened = match self.find_room(&key).await {
            Ok(found) => rooms.project(found, joiner).await,
            Err(refusal) => Err(refusal),
        };
        self.excuse_wait();
        Answer::Projecting(Box::new(opened.map(|(seat, welcome)| {
            info!(room = seat.room_number(), class = seat.class().map(display), "opened a projector");
            self.visitor.seat = Some(Box::new(seat));
            Welcome { page: self.shared.page.for_links(self.link.origin()), ..welcome }
        })))
    }

    /// A wrong code or key delays the address's next try.
    async fn find_room(&mut self, code_or_key: &str) -> Result<Found, Refusal> {
        let turn = self.wait_for_turn(Need::Code).await;
        let found = turn.attempt(self.shared.rooms.find(code_or_key)).await;
        if matches!(found, Err(Refusal::NoSuchRoom)) {
            self.shared.telemetry.metrics.wrong_codes.inc();
        }
        found
    }

    /// An address asks the store one thing at a time, so that it cannot fill the store's queue.
    /// A report can be long, so it takes its turn with the address's downloads instead.
    pub(super) async fn ask_class(&mut self, request: ClassRequest) -> Option<Answer> {
        let need = if request.reads_results() { Need::Transfer } else { Need::Store };
        let _turn = self.wait_for_turn(need).await;
        self.excuse_wait();
        let seat = self.visitor.seat.as_mut()?;
        Some(match seat.ask_class(request).await {
            Ok(ClassAnswer { response, is_confirmed: false }) => {
                Answer::Unconfirmed(Box::new(Answer::Room(Ok(response), seat.snapshot())))
            }
            answer => Answer::Room(answer.map(|answer| answer.response), seat.snapshot()),
        })
    }
}

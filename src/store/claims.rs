//! Asking to serve a room, and asking who does.

use std::sync::Arc;
use std::time::Instant;

use super::Store;
use super::connections::Lane;
use super::directory::{self, RoomId};
use super::error::StoreError;
use super::leases::Lease;
use super::pending::Pending;
use super::schema::as_code;
use super::writer::Write;
use crate::records::KeyHash;

pub enum Claim {
    Mine(Lease),
    /// `None` if that instance advertises no address.
    Elsewhere {
        address: Option<String>,
    },
}

impl Store {
    /// `address` is this instance's `--advertise`. Claim a class before loading it. Claiming a room that this
    /// instance holds already gives another handle to the same lease.
    ///
    /// A friends' room exists only where it was opened, so its lease is no more than a signpost. With no
    /// `address` none is written, and if the database fails the room is still `Mine`.
    pub fn claim(&self, room: RoomId, address: Option<&str>) -> Pending<Claim> {
        let is_class = matches!(room, RoomId::Class(_));
        if !self.is_lasting() || (!is_class && address.is_none()) {
            return Pending::new(async { Ok(Claim::Mine(Lease::default())) });
        }
        // Held from now, so that a claim which is committed after its caller has gone is released again.
        let (name, asked) = (room.name(), Instant::now());
        let lease = self.leases.hold(name.clone(), is_class && address.is_some());
        let (backend, address) = (Arc::clone(self.worker.backend()), address.map(str::to_owned));
        let write = Write::new(move |db| {
            let (backend, room, address) = (Arc::clone(&backend), room.clone(), address.clone());
            Box::pin(async move { directory::claim(db, &backend, room, address).await })
        });
        let (claimed, leases) = (self.worker.write(write.idempotent()), Arc::clone(&self.leases));
        Pending::new(async move {
            match claimed.await {
                Ok(()) => leases.confirm(&name, asked),
                Err(StoreError::Elsewhere(address)) => return Ok(Claim::Elsewhere { address }),
                Err(error) if is_class => return Err(error),
                Err(_) => {}
            }
            Ok(Claim::Mine(lease))
        })
    }

    /// The address of another instance that serves the friends' room with this code or key, in any case.
    /// `address` is this instance's `--advertise`; with none, it is alone and nothing is read.
    pub fn find_room(&self, code_or_key: &str, address: Option<&str>) -> Pending<Option<String>> {
        let (Some(code), Some(address)) = (as_code(code_or_key), address.map(str::to_owned)) else {
            return Pending::new(async { Ok(None) });
        };
        let (backend, key) = (Arc::clone(self.worker.backend()), KeyHash::of(code_or_key));
        self.worker.read(Lane::Lookups, move |db| {
            Box::pin(async move { directory::find(db, &backend, (code, key), &address).await })
        })
    }
}

//! What every connection can reach.

use std::net::SocketAddr;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use super::config::Config;
use super::handover::Handing;
use super::metrics::Census;
use super::parking::Parking;
use super::telemetry::Telemetry;
use super::uploads::Uploads;
use super::urls::PageUrls;
use crate::hall::{Rooms, Searches};
use crate::library::Library;
use crate::rooms::PlayerId;
use crate::store::Store;

pub struct Shared {
    pub config: Config,
    pub seed: u64,
    pub library: Arc<Library>,
    pub store: Store,
    pub rooms: Arc<Rooms>,
    pub parking: Arc<Parking>,
    pub searches: Arc<Searches>,
    pub uploads: Uploads,
    pub admission: Admission,
    pub telemetry: Telemetry,
    pub page: PageUrls,
    /// Where terminals connect, as bound.
    pub text_addresses: Vec<SocketAddr>,
    /// Gives the log lines dropped since the start.
    pub dropped_log_lines: Box<dyn Fn() -> usize + Send + Sync>,
    pub handing: Handing,
    pub shutdown: CancellationToken,
    pub tasks: TaskTracker,
    /// It is asked only once, so that all agree even if the handover finds that no database can be made.
    was_lasting_at_stop: OnceLock<bool>,
    last_id: AtomicU64,
    /// Random, so that the members of a room saved by another process are not taken for visitors to this one.
    first_player_id: PlayerId,
}

impl Shared {
    pub fn new(config: Config, library: Arc<Library>, store: Store) -> Self {
        let shutdown = CancellationToken::new();
        let searches = Arc::new(Searches::for_this_machine());
        Self {
            seed: config.seed.unwrap_or_else(rand::random),
            rooms: Arc::new(Rooms::new(
                Arc::clone(&library),
                store.clone(),
                Arc::clone(&searches),
                config.advertise.clone(),
                shutdown.clone(),
            )),
            library,
            store,
            parking: Arc::default(),
            searches,
            uploads: Uploads::new(config.upload_reader.clone()),
            admission: Admission::new(&config),
            telemetry: Telemetry::default(),
            page: PageUrls::default(),
            text_addresses: Vec::new(),
            dropped_log_lines: Box::new(|| 0),
            handing: Handing::default(),
            shutdown,
            tasks: TaskTracker::new(),
            first_player_id: rand::random::<u64>() >> 16,
            was_lasting_at_stop: OnceLock::new(),
            last_id: AtomicU64::new(0),
            config,
        }
    }

    pub fn metrics_text(&self) -> String {
        let addresses = self.admission.addresses();
        self.telemetry.metrics.text(Census {
            rooms: self.rooms.count(),
            parked: addresses.parking_usage().used,
            pools: vec![addresses.parking_usage(), addresses.waiting_room_usage(), self.store.class_usage()],
            quota_refusals: addresses.quota_refusals(),
            dropped_log_lines: (self.dropped_log_lines)(),
            store: self.store.statistics(),
        })
    }

    /// What rooms know a visitor by, given the number of the connection that they first came on.
    pub fn player_id(&self, connection: u64) -> PlayerId {
        self.first_player_id + connection
    }

    /// Whether the server is stopping, and has a database that the next one could read.
    pub fn can_hand_over(&self) -> bool {
        self.shutdown.is_cancelled() && *self.was_lasting_at_stop.get_or_init(|| self.store.is_lasting())
    }

    /// Numbers the connections, from 1.
    pub fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Relaxed) + 1
    }
}

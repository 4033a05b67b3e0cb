//! What `--metrics` shows. A turn touches none of it, and no label holds a name, a code or an address.

use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::VERSION;
use super::link::Transport;
use crate::limits::Usage;
use crate::store::Statistics;

type Labels<const N: usize> = [(&'static str, &'static str); N];

const REFUSAL_REASONS: [&str; 9] = [
    "full",
    "address_full",
    "http_full",
    "proxy_header",
    "accept_failed",
    "uploads_busy",
    "upload_too_complex",
    "upload_panicked",
    "upload_reader_failed",
];

/// Counted as things happen.
pub struct Metrics {
    connections: Family<Labels<1>, Gauge>,
    games: Family<Labels<2>, Counter>,
    refused: Family<Labels<1>, Counter>,
    pub throttled: Counter,
    pub wrong_codes: Counter,
    pub search_waits: Histogram,
}

/// Read from elsewhere when the metrics are asked for.
pub struct Census {
    pub rooms: usize,
    pub parked: usize,
    pub pools: Vec<Usage>,
    /// By the quota's name.
    pub quota_refusals: Vec<(&'static str, u64)>,
    pub dropped_log_lines: usize,
    pub store: Statistics,
}

impl Default for Metrics {
    fn default() -> Self {
        let metrics = Self {
            connections: Family::default(),
            games: Family::default(),
            refused: Family::default(),
            throttled: Counter::default(),
            wrong_codes: Counter::default(),
            // From a millisecond to 16 seconds.
            search_waits: Histogram::new(exponential_buckets(0.001, 4.0, 8)),
        };
        // A family with no series is not shown at all, and a dashboard would rather see a zero.
        for transport in [Transport::Telnet, Transport::WebSocket] {
            metrics.connections(transport);
        }
        metrics.games("hangman", "won");
        // An alert on a rate would miss the refusal with which its series began.
        for reason in REFUSAL_REASONS {
            metrics.refused(reason);
        }
        metrics
    }
}

impl Metrics {
    pub fn connections(&self, transport: Transport) -> Gauge {
        self.connections.get_or_create_owned(&[("link", transport.name())])
    }

    pub fn games(&self, game: &'static str, outcome: &'static str) -> Counter {
        self.games.get_or_create_owned(&[("game", game), ("outcome", outcome)])
    }

    pub fn refused(&self, reason: &'static str) -> Counter {
        self.refused.get_or_create_owned(&[("reason", reason)])
    }

    /// In the text format that Prometheus reads.
    pub fn text(&self, census: Census) -> String {
        let Census { rooms, parked, pools, quota_refusals, dropped_log_lines, store } = census;
        let gauge = |count: usize| ConstGauge::new(count as i64);
        let mut all = Registry::with_prefix("wordhall");
        let build: Family<Labels<1>, Gauge> = Family::default();
        build.get_or_create(&[("version", VERSION)]).set(1);
        all.register("build_info", "Always 1, with the version as a label", build);
        all.register("connections", "Players connected", self.connections.clone());
        all.register("rooms", "Rooms and classes in memory", gauge(rooms));
        all.register("parked_visits", "Visits waiting to be resumed", gauge(parked));
        all.register("games", "Games ended", self.games.clone());
        all.register("refused", "Connections and uploads refused", self.refused.clone());
        all.register("throttled", "Lines after which a connection had to wait", self.throttled.clone());
        all.register("wrong_codes", "Codes and keys that led nowhere", self.wrong_codes.clone());
        all.register("search_wait_seconds", "Time that searches spent queueing", self.search_waits.clone());
        all.register("store_commits", "Batches of writes committed", ConstCounter::new(store.commits));
        let commit_seconds = ConstCounter::new(store.commit_time.as_secs_f64());
        all.register("store_commit_seconds", "Time that those commits took", commit_seconds);
        all.register(
            "store_failures",
            "Reads and writes that failed or were too slow",
            ConstCounter::new(store.failures),
        );
        all.register("store_failing", "1 while the database is failing", gauge(store.is_failing.into()));
        all.register(
            "dropped_log_lines",
            "Log lines that found the queue full",
            ConstCounter::new(dropped_log_lines as u64),
        );
        register_limits(&mut all, &pools, &quota_refusals);
        let mut text = String::new();
        // Writing to a String cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &all);
        text
    }
}

fn register_limits(all: &mut Registry, pools: &[Usage], quota_refusals: &[(&'static str, u64)]) {
    let [used, capacity]: [Family<Labels<1>, Gauge>; 2] = Default::default();
    let [shortages, refusals]: [Family<Labels<1>, Counter>; 2] = Default::default();
    for pool in pools {
        let label = [("pool", pool.name)];
        used.get_or_create(&label).set(pool.used as i64);
        capacity.get_or_create(&label).set(pool.capacity as i64);
        shortages.get_or_create(&label).inc_by(pool.shortages);
    }
    for &(quota, count) in quota_refusals {
        refusals.get_or_create(&[("quota", quota)]).inc_by(count);
    }
    all.register("pool_used", "Places taken in a pool that all addresses share", used);
    all.register("pool_capacity", "Places in that pool", capacity);
    all.register("pool_shortages", "Refusals and evictions for want of room in that pool", shortages);
    all.register("quota_refusals", "Times that an address had used up a daily quota", refusals);
}

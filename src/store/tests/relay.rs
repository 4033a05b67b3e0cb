//! A network between the store and PostgreSQL that a test can break.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sqlx::any::AnyConnectOptions;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::support::TestDatabase;
use crate::store::{Database, Store};

#[derive(Clone, Copy, PartialEq)]
pub enum Network {
    Up,
    /// Connections are closed.
    Down,
    /// Connections stay open, and carry nothing.
    Silent,
    /// Each request takes 30 ms to arrive.
    Distant,
    /// A connection is closed in place of its `COMMIT`.
    LosingCommits,
    /// A connection is closed in place of the answer to its `COMMIT`.
    LosingAnswersToCommits,
}

pub struct Relay {
    pub store: Store,
    network: watch::Sender<Network>,
    requests: Arc<AtomicUsize>,
}

impl Relay {
    pub async fn to(test: &TestDatabase) -> Self {
        let mut url = AnyConnectOptions::from_str(&test.url()).unwrap().database_url;
        let server = ("127.0.0.1", url.port().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));
        let (network, state) = watch::channel(Network::Up);
        let requests = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&requests);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(
                    client,
                    TcpStream::connect(server).await.unwrap(),
                    state.clone(),
                    counter.clone(),
                ));
            }
        });
        let open = tokio::task::spawn_blocking(|| Store::open(Database::Url(url.into())).unwrap());
        Self { store: open.await.unwrap(), network, requests }
    }

    pub fn round_trips(&self) -> usize {
        self.requests.load(Relaxed)
    }

    pub fn set(&self, network: Network) {
        self.network.send_replace(network);
    }
}

async fn carry(
    mut client: TcpStream,
    mut server: TcpStream,
    mut state: watch::Receiver<Network>,
    requests: Arc<AtomicUsize>,
) -> Option<()> {
    let (mut request, mut reply) = (vec![0; 1 << 20], vec![0; 1 << 20]);
    let is_commit = |bytes: &[u8]| bytes.windows(6).any(|word| word == b"COMMIT");
    client.set_nodelay(true).ok()?;
    server.set_nodelay(true).ok()?;
    loop {
        let network = *state.borrow_and_update();
        if network == Network::Down {
            return None;
        }
        tokio::select! {
            biased;
            changed = state.changed() => changed.ok()?,
            read = client.read(&mut request), if network != Network::Silent => {
                let request = &request[..read.ok().filter(|&length| length > 0)?];
                requests.fetch_add(1, Relaxed);
                if network == Network::Distant {
                    tokio::time::sleep(Duration::from_millis(30)).await;
                } else if network == Network::LosingCommits && is_commit(request) {
                    return None;
                }
                server.write_all(request).await.ok()?;
            }
            read = server.read(&mut reply), if network != Network::Silent => {
                let reply = &reply[..read.ok().filter(|&length| length > 0)?];
                if network == Network::LosingAnswersToCommits && is_commit(reply) {
                    return None;
                }
                client.write_all(reply).await.ok()?;
            }
        }
    }
}

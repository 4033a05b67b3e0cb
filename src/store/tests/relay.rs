//! A network between the store and PostgreSQL that a test can break.

use std::str::FromStr;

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
    /// A connection is closed in place of the answer to its `COMMIT`.
    LosingCommits,
}

pub struct Relay {
    pub store: Store,
    network: watch::Sender<Network>,
}

impl Relay {
    pub async fn to(test: &TestDatabase) -> Self {
        let mut url = AnyConnectOptions::from_str(&test.url()).unwrap().database_url;
        let server = ("127.0.0.1", url.port().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));
        let (network, state) = watch::channel(Network::Up);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, TcpStream::connect(server).await.unwrap(), state.clone()));
            }
        });
        let open = tokio::task::spawn_blocking(|| Store::open(Database::Url(url.into())).unwrap());
        Self { store: open.await.unwrap(), network }
    }

    pub fn set(&self, network: Network) {
        self.network.send_replace(network);
    }
}

async fn carry(
    mut client: TcpStream,
    mut server: TcpStream,
    mut state: watch::Receiver<Network>,
) -> Option<()> {
    let (mut request, mut reply) = ([0; 4096], [0; 4096]);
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
                let length = read.ok().filter(|&length| length > 0)?;
                server.write_all(&request[..length]).await.ok()?;
            }
            read = server.read(&mut reply), if network != Network::Silent => {
                let reply = &reply[..read.ok().filter(|&length| length > 0)?];
                if network == Network::LosingCommits && reply.windows(6).any(|bytes| bytes == b"COMMIT") {
                    return None;
                }
                client.write_all(reply).await.ok()?;
            }
        }
    }
}

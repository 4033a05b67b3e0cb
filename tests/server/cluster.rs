//! Two instances on a PostgreSQL database of their own, behind HAProxy with the configuration that the docs show.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use socket2::{Domain, Type};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

use crate::browser::{Socket, block};
use crate::running::{Owned, PATIENCE, Running, WORDHALL, say};

pub struct Cluster {
    pub instances: [Running; 2],
    /// Each instance's own public text address.
    pub advertised: [SocketAddr; 2],
    pub text: SocketAddr,
    pub page: SocketAddr,
    _folder: TempDir,
    _haproxy: Owned,
}

impl Cluster {
    pub async fn start() -> Self {
        // On a loopback address of its own, no other test can take these ports before HAProxy does.
        let host = Ipv4Addr::new(127, 1, rand::random(), rand::random_range(1..255));
        let [text, one, two, page] =
            [(); 4].map(|()| TcpListener::bind((host, 0)).unwrap()).map(|held| held.local_addr().unwrap());
        let database = new_database().await;
        let mut instances = [one, two].map(|own| {
            let mut command = Command::new(WORDHALL);
            command.env("RUST_LOG", "trace").env("WORDHALL_TRUSTED_PROXY", "127.0.0.1");
            let flags = ["--web", "127.0.0.1:0", "--database", &database, "--advertise", &own.to_string()];
            Running::through(&mut command, &flags)
        });

        let folder = tempfile::tempdir().unwrap();
        let configuration = documented_configuration(&[
            ("0.0.0.0:4000", text.to_string()),
            ("0.0.0.0:4001", one.to_string()),
            ("0.0.0.0:4002", two.to_string()),
            ("0.0.0.0:4080", page.to_string()),
            ("4001", one.port().to_string()),
            ("4002", two.port().to_string()),
            ("words.example.org:4001", one.to_string()),
            ("words.example.org:4002", two.to_string()),
            ("127.0.0.1:5001", instances[0].address.to_string()),
            ("127.0.0.1:5002", instances[1].address.to_string()),
            ("127.0.0.1:5081", instances[0].page_address().to_string()),
            ("127.0.0.1:5082", instances[1].page_address().to_string()),
        ]);
        let path = folder.path().join("haproxy.cfg");
        std::fs::write(&path, configuration).unwrap();
        let _haproxy = Owned(Command::new("haproxy").args(["-q", "-db", "-f"]).arg(path).spawn().unwrap());

        // The page's port is bound last.
        let deadline = Instant::now() + PATIENCE;
        while TcpStream::connect(page).is_err() {
            assert!(Instant::now() < deadline, "HAProxy did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        Self { instances, advertised: [one, two], text, page, _folder: folder, _haproxy }
    }

    /// A text player at that instance's own port.
    pub fn visitor(&self, instance: usize) -> TcpStream {
        visitor_from(9, self.advertised[instance])
    }

    /// A page that names that instance.
    pub async fn browser(&self, instance: usize) -> Socket {
        let path = format!("/ws?{}", self.query(instance));
        let mut socket = Socket::open(self.page, &path, "", &[]).await.unwrap();
        block(&socket.next().await, "welcome");
        socket
    }

    /// As a browser encodes it.
    pub fn query(&self, instance: usize) -> String {
        format!("instance={}", self.advertised[instance]).replace(':', "%3A")
    }
}

/// Connects from 127.0.0.`host`, so that the player's address is not the proxy's.
pub fn connect_from(host: u8, address: SocketAddr) -> TcpStream {
    let socket = socket2::Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.connect(&address.into()).unwrap();
    socket.into()
}

/// Also reads the greeting.
pub fn visitor_from(host: u8, address: SocketAddr) -> TcpStream {
    let mut stream = connect_from(host, address);
    assert!(say(&mut stream, "").contains("Welcome"));
    stream
}

/// With each word that the docs show replaced by the actual one.
fn documented_configuration(replacements: &[(&str, String)]) -> String {
    let (_, rest) = include_str!("../../docs/operating.md").split_once("```haproxy\n").unwrap();
    let (shown, _) = rest.split_once("```").unwrap();
    let mut configuration = String::new();
    for line in shown.lines() {
        for word in line.split(' ') {
            let replacement = replacements.iter().find(|(shown, _)| *shown == word);
            configuration += replacement.map_or(word, |(_, actual)| actual);
            configuration.push(' ');
        }
        configuration.push('\n');
    }
    assert!(!configuration.contains("0.0.0.0"), "the docs bind a new port:\n{configuration}");
    configuration
}

pub async fn new_database() -> String {
    let url = std::env::var("TEST_POSTGRES_URL").expect("run this under .ci/with-postgres");
    let name = format!("test_{}", rand::random::<u64>());
    let mut connection = PgConnection::connect(&url).await.unwrap();
    connection.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
    format!("{}/{name}", url.rsplit_once('/').unwrap().0)
}

//! A server inside the test, whose clock moves only when the test says so.
//! Use it under `#[tokio::test(start_paused = true)]`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::{Once, mpsc};
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use wordhall::{Config, Library, Listen, Server};

/// After this much real time the clock is let go, so that a stuck test fails.
const PATIENCE: Duration = Duration::from_secs(60);
const FOR_EVER: Duration = Duration::from_secs(1_000_000);

thread_local! {
    /// Each test runs its server on its own thread.
    static LOG: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

struct ThreadLog;

impl Write for ThreadLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOG.with_borrow_mut(|log| Write::write(log, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn log_text() -> String {
    LOG.with_borrow(|log| String::from_utf8(log.clone()).unwrap())
}

/// The value at `pointer` in each event with this message.
pub fn logged(message: &str, pointer: &str) -> Vec<Value> {
    let events: Vec<Value> = log_text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let wanted = events.iter().filter(|event| event["fields"]["message"] == message);
    wanted.map(|event| event.pointer(pointer).cloned().unwrap_or_default()).collect()
}

/// Lets every task that can run do so.
pub async fn settle() {
    for _ in 0..50 {
        tokio::task::yield_now().await;
    }
}

pub async fn pass(milliseconds: u64) {
    settle().await;
    tokio::time::advance(Duration::from_millis(milliseconds)).await;
    settle().await;
}

/// Returns the seconds that it took. The kernel takes bytes from a stalled writer in its own, real
/// time, so the moment at which a write deadline starts cannot be fixed.
pub async fn pass_until_logged(message: &str, count: usize) -> u64 {
    for seconds in 1..=600 {
        pass(1000).await;
        if logged(message, "").len() >= count {
            return seconds;
        }
    }
    panic!("{message} was never logged");
}

/// Moves the clock on until `future` is done. The store answers in real time, so a delay that follows
/// its answer may start at any moment. Its two seconds of patience take thousands of these steps.
pub async fn passing_time<T>(future: impl Future<Output = T>) -> T {
    let pass_slowly = async {
        for step in 0.. {
            tokio::task::spawn_blocking(std::thread::yield_now).await.unwrap();
            pass(u64::from(step % 4 == 0)).await;
        }
    };
    tokio::select! {
        output = future => output,
        () = pass_slowly => unreachable!(),
    }
}

pub struct Hall {
    pub address: SocketAddr,
    pub page: SocketAddr,
    pub metrics: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    pub task: JoinHandle<()>,
    _clock_stopper: mpsc::Sender<()>,
}

impl Hall {
    /// With `otter` as the only word.
    pub fn start(configure: impl FnOnce(&mut Config)) -> Self {
        Self::with_words("otter: Floats on its back", configure)
    }

    pub fn with_words(words: &str, configure: impl FnOnce(&mut Config)) -> Self {
        static SUBSCRIBER: Once = Once::new();
        SUBSCRIBER.call_once(|| {
            tracing_subscriber::fmt()
                .json()
                .with_env_filter("wordhall=trace")
                .with_writer(|| ThreadLog)
                .init();
        });
        LOG.take();
        // Paused time skips ahead whenever the runtime waits, even for a socket, unless a blocking task is running.
        let (_clock_stopper, stopped) = mpsc::channel();
        tokio::task::spawn_blocking(move || stopped.recv_timeout(PATIENCE));

        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(words.as_bytes()).unwrap();
        let library = Library::embedded().with_words(file.path(), |_| {}).unwrap();
        let library = library.with_puzzles(file.path(), |_| {}).unwrap();
        let mut config = Config::default();
        configure(&mut config);
        let mut server = Server::bind(&[Listen::Port(0)], config, library.into()).unwrap();
        server.bind_page(&[Listen::Port(0)]).unwrap();
        server.bind_metrics(&[Listen::Port(0)]).unwrap();
        let (page, metrics) = (server.page_addresses()[0], server.metrics_addresses()[0]);
        let (address, (stop, stopping)) = (server.addresses()[0], oneshot::channel());
        let task = tokio::spawn(server.run(async { stopping.await.unwrap_or_default() }));
        Self { address, page, metrics, stop: Some(stop), task, _clock_stopper }
    }

    pub fn shut_down(&mut self) {
        self.stop.take();
    }

    pub async fn connect(&self) -> Client {
        let stream = TcpStream::connect(self.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Client(stream)
    }

    /// Connects, and reads the greeting.
    pub async fn player(&self) -> Client {
        let mut client = self.connect().await;
        assert!(client.reply().await.contains("Welcome"));
        client
    }
}

pub struct Client(pub TcpStream);

impl Client {
    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).await.unwrap();
    }

    pub async fn say(&mut self, line: &str) -> String {
        self.send(format!("{line}\n")).await;
        self.reply().await
    }

    /// For a wrong code or key, whose answer comes only after a delay.
    pub async fn say_wrongly(&mut self, line: &str) -> String {
        passing_time(self.say(line)).await
    }

    /// Whatever has been pushed. A telnet negotiation, which the session never sees, marks the end:
    /// it is answered only after any news, even news that had to wait for the store.
    pub async fn pushes(&mut self) -> String {
        let _ = self.0.write_all(b"\xff\xfd\x01").await;
        self.read_until(|bytes| bytes.ends_with(b"\xff\xfc\x01")).await.replace("\u{fffd}\u{fffd}\x01", "")
    }

    /// Up to a prompt, the end of a JSON object, or the end of the connection.
    pub async fn reply(&mut self) -> String {
        self.read_until(|bytes| bytes.ends_with(b"> ") || bytes.ends_with(b"}\r\n")).await
    }

    pub async fn rest(&mut self) -> String {
        self.read_until(|_| false).await
    }

    pub async fn read_until(&mut self, is_whole: impl Fn(&[u8]) -> bool) -> String {
        let mut bytes = Vec::new();
        let read = async { while !is_whole(&bytes) && self.0.read_buf(&mut bytes).await.unwrap_or(0) > 0 {} };
        tokio::time::timeout(FOR_EVER, read).await.expect("no reply");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Whatever has arrived, which may be nothing.
    pub async fn unread(&mut self) -> String {
        settle().await;
        let mut bytes = Vec::new();
        while self.0.try_read_buf(&mut bytes).unwrap_or(0) > 0 {}
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The rest of the line that has `label`.
pub fn after<'a>(label: &str, text: &'a str) -> &'a str {
    text.split_once(label).unwrap_or_else(|| panic!("no {label:?} in {text:?}")).1.lines().next().unwrap()
}

//! The `wordhall` binary as a child process, and blocking clients for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

pub const WORDHALL: &str = env!("CARGO_BIN_EXE_wordhall");
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Ends its process when dropped.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Running {
    pub process: Owned,
    pub address: SocketAddr,
    /// Nothing reads it unless the test does.
    pub log: Option<BufReader<ChildStderr>>,
}

impl Running {
    /// With `otter` as the only word.
    pub fn start(flags: &[&str]) -> Self {
        Self::through(Command::new(WORDHALL).env_remove("RUST_LOG"), flags)
    }

    /// No test may touch the user's own data folder, so there is no database unless a flag names one.
    pub fn through(command: &mut Command, flags: &[&str]) -> Self {
        Self::spawn(command.env("WORDHALL_DATABASE", "none"), "otter", flags)
    }

    /// `command` must move the default somewhere safe.
    pub fn with_default_database(command: &mut Command) -> Self {
        Self::spawn(command.env_remove("RUST_LOG").env_remove("WORDHALL_DATABASE"), "otter", &[])
    }

    /// `list` is the text of its word list.
    pub fn with_list(list: &str, flags: &[&str]) -> Self {
        Self::spawn(
            Command::new(WORDHALL).env_remove("RUST_LOG").env("WORDHALL_DATABASE", "none"),
            list,
            flags,
        )
    }

    /// For a test that goes on to change the file.
    pub fn with_list_file(list: &Path) -> Self {
        Self::spawn_with_file(Command::new(WORDHALL).env_remove("RUST_LOG"), list, &["--database", "none"])
    }

    fn spawn(command: &mut Command, list: &str, flags: &[&str]) -> Self {
        let mut words = tempfile::NamedTempFile::new().unwrap();
        words.write_all(list.as_bytes()).unwrap();
        Self::spawn_with_file(command, words.path(), flags)
    }

    fn spawn_with_file(command: &mut Command, list: &Path, flags: &[&str]) -> Self {
        command.args(["--listen", "127.0.0.1:0", "--words"]).arg(list).args(flags);
        let mut process = Owned(command.stderr(Stdio::piped()).spawn().unwrap());
        let log = Some(BufReader::new(process.0.stderr.take().unwrap()));
        let mut running = Self { process, address: ([0; 4], 0).into(), log };
        running.address = address_in(&running.log_line_with("listening"));
        running
    }

    pub fn log_line_with(&mut self, text: &str) -> String {
        let mut lines = self.log.as_mut().unwrap().lines().map(Result::unwrap);
        lines.find(|line| line.contains(text)).unwrap_or_else(|| panic!("{text} was never logged"))
    }

    /// Call it once, for a server that was given `--web 127.0.0.1:0`.
    pub fn page_address(&mut self) -> SocketAddr {
        self.log_line_with("serving page").split_once("url=http://").unwrap().1.parse().unwrap()
    }

    /// Stops the server, and gives the part of its log that has not been read.
    pub fn stop_and_read_log(&mut self) -> String {
        self.signal(&["TERM"]);
        std::io::read_to_string(self.log.take().unwrap()).unwrap()
    }

    pub fn signal(&self, names: &[&str]) {
        let kill: String =
            names.iter().map(|name| format!("kill -{name} {};", self.process.0.id())).collect();
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.process.0.wait().unwrap().code()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Connects, and reads the greeting.
    pub fn visitor(&self) -> TcpStream {
        let mut stream = self.connect();
        say(&mut stream, "");
        stream
    }

    /// Connects, and starts a game of hangman.
    pub fn player(&self) -> TcpStream {
        let mut stream = self.visitor();
        assert!(say(&mut stream, "1\n").ends_with("hangman> "));
        stream
    }
}

/// The loopback address in a line of the log, whether that is text or JSON.
pub fn address_in(line: &str) -> SocketAddr {
    let port = line.split_once("127.0.0.1:").unwrap().1.split(|c: char| !c.is_ascii_digit()).next();
    ([127, 0, 0, 1], port.unwrap().parse().unwrap()).into()
}

/// Sends `text`, and reads to the next prompt or the end.
pub fn say(stream: &mut TcpStream, text: &str) -> String {
    stream.write_all(text.as_bytes()).unwrap();
    let (mut reply, mut buffer) = (String::new(), [0; 4096]);
    while !reply.ends_with("> ") {
        let Ok(count @ 1..) = stream.read(&mut buffer) else { break };
        reply += &String::from_utf8_lossy(&buffer[..count]);
    }
    reply
}

/// Reads to the first prompt after `awaited`, past any other replies and pushes.
pub fn hear(stream: &mut TcpStream, awaited: &str) -> String {
    let mut heard = String::new();
    while !heard.contains(awaited) {
        let more = say(stream, "");
        assert!(!more.is_empty(), "no {awaited:?} in {heard:?}");
        heard += &more;
    }
    heard
}

/// Sends a line, and then does as [`hear`] does.
pub fn ask(stream: &mut TcpStream, line: &str, awaited: &str) -> String {
    stream.write_all(format!("{line}\n").as_bytes()).unwrap();
    hear(stream, awaited)
}

/// Reads up to the end of `awaited`, and no further.
pub fn read_past(source: &mut impl Read, awaited: &str) {
    let mut seen = Vec::new();
    while !seen.ends_with(awaited.as_bytes()) {
        let mut byte = [0];
        let read = source.read_exact(&mut byte);
        assert!(read.is_ok(), "no {awaited:?} in {:?}", String::from_utf8_lossy(&seen));
        seen.extend(byte);
    }
}

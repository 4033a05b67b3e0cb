//! A server in a process of its own, logging to a file, and what `/proc` says about it.

use std::ffi::OsString;
use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::floor;

pub const NO_LIMITS: [&str; 3] = ["--max-connections=0", "--max-per-address=0", "--rate-limit=0"];

/// The program to measure. `WORDHALL` may name another build, such as a download.
fn program() -> OsString {
    std::env::var_os("WORDHALL").unwrap_or_else(|| env!("CARGO_BIN_EXE_wordhall").into())
}

pub struct Process {
    child: Child,
    log: NamedTempFile,
    pub address: SocketAddr,
}

impl Process {
    pub fn wordhall(cores: &str, flags: &[&str]) -> Self {
        Self::start(
            on_cores(cores)
                .env("WORDHALL_DATABASE", "none")
                .arg(program())
                .arg("--listen=127.0.0.1:0")
                .args(flags),
        )
    }

    /// A server with no limits and a fixed seed. Callgrind writes `counts` at [`Self::shut_down`].
    pub fn under_callgrind(cores: &str, counts: &Path) -> Self {
        Self::start(
            on_cores(cores)
                .args(["valgrind", "--tool=callgrind", &format!("--callgrind-out-file={}", counts.display())])
                .arg(program())
                .args(["--listen=127.0.0.1:0", "--database=none", "--seed=1"])
                .args(NO_LIMITS),
        )
    }

    /// Stops it with SIGTERM, where dropping it would kill it, and waits for it to exit.
    pub fn shut_down(mut self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap().success()
        );
        self.child.wait().unwrap();
    }

    pub fn floor(cores: &str, reply_bytes: usize) -> Self {
        Self::start(
            on_cores(cores)
                .arg(std::env::current_exe().unwrap())
                .env(floor::REPLY_BYTES, reply_bytes.to_string()),
        )
    }

    fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let child = command.env_remove("RUST_LOG").stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut process = Self { child, log, address: ([0; 4], 0).into() };
        process.address = process.logged_address("listening address=");
        process
    }

    /// Waits for the log to give an address after `label`.
    pub fn logged_address(&self, label: &str) -> SocketAddr {
        let deadline = Instant::now() + Duration::from_secs(60);
        while Instant::now() < deadline {
            let text = fs::read_to_string(self.log.path()).unwrap();
            let address = text.split_once(label).and_then(|(_, rest)| rest.split_once([' ', '\n']));
            if let Some((address, _)) = address {
                return address.parse().unwrap();
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        panic!("the server did not start");
    }

    /// Sends SIGTERM, and waits for the process to end.
    pub fn stop(mut self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap().success()
        );
        assert!(self.child.wait().unwrap().success());
    }

    pub fn peak_resident_bytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        first_number(status.split_once("VmHWM:").unwrap().1) * 1024
    }

    /// User and system time, over all threads.
    pub fn cpu_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let statistics =
            threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        Duration::from_nanos(statistics.map(|line| first_number(&line)).sum())
    }

    pub fn resident_bytes(&self) -> u64 {
        let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.child.id())).unwrap();
        first_number(rollup.split_once("Rss:").unwrap().1) * 1024
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn on_cores(cores: &str) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", cores]);
    command
}

/// Moves the main thread, and so the threads that it starts from now on.
pub fn pin_self(cores: &str) {
    let pinned = Command::new("taskset").args(["-cp", cores, &std::process::id().to_string()]).output();
    assert!(pinned.unwrap().status.success(), "cannot run on cores {cores}");
}

fn first_number(text: &str) -> u64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}

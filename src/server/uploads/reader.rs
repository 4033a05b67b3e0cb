//! The reader process, which limits itself, reads one upload and exits.
//!
//! Its stdin is one line of JSON, the `Choices`, followed by the file. Its stdout is the three digits of an
//! HTTP status, followed by the JSON of the reply. Keep both as they are: except on Linux, a server whose
//! program has been upgraded starts the new version as its reader.

use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};
use std::{process, thread};

use memory_stats::memory_stats;

use super::reading::{self, Process};

/// The hidden subcommand of `wordhall` that calls [`run_reader`].
pub const READER_SUBCOMMAND: &str = "read-upload";

/// The exit code of a reader that has stopped itself at a limit.
pub const OVER_LIMIT: i32 = 3;

const MAX_RESIDENT_BYTES: usize = 48 << 20;

/// The server kills a reader sooner than this. It ends one whose server has itself been killed.
const MAX_LIFETIME: Duration = Duration::from_secs(3);

const WATCH_PERIOD: Duration = Duration::from_millis(2);

/// The main function of the reader process.
pub fn run_reader() -> io::Result<()> {
    #[cfg(unix)]
    set_resource_limits()?;
    thread::Builder::new().spawn(exit_when_over_limit)?;

    let mut stdin = io::stdin().lock();
    let (mut first_line, mut file) = (String::new(), Vec::new());
    stdin.read_line(&mut first_line)?;
    stdin.read_to_end(&mut file)?;

    let reading = reading::read(&file, &serde_json::from_str(&first_line)?, Process::Child);
    let mut stdout = io::stdout().lock();
    write!(stdout, "{}{}", reading.status.as_str(), reading.json)?;
    stdout.flush()
}

/// Watches this process's memory and age. This works on macOS and Windows too, where `setrlimit` cannot
/// limit memory.
fn exit_when_over_limit() {
    let started = Instant::now();
    loop {
        let is_too_large = memory_stats().is_some_and(|memory| memory.physical_mem > MAX_RESIDENT_BYTES);
        if is_too_large || started.elapsed() > MAX_LIFETIME {
            process::exit(OVER_LIMIT);
        }
        thread::sleep(WATCH_PERIOD);
    }
}

/// Sets the limits that the kernel enforces, which hold even if the watching thread runs late.
#[cfg(unix)]
fn set_resource_limits() -> io::Result<()> {
    use rlimit::Resource;

    const MAX_HEAP_BYTES: u64 = 64 << 20;
    const MAX_CPU_SECONDS: u64 = 1;

    // A limit that is lower already is kept, since raising it may not be allowed.
    let lower = |resource: Resource, limit: u64| {
        let limit = limit.min(resource.get_soft()?);
        resource.set(limit, limit)
    };
    // Reaching a limit is expected, and must not leave a core file with a class's words in it.
    lower(Resource::CORE, 0)?;
    lower(Resource::CPU, MAX_CPU_SECONDS)?;
    // Only Linux counts all of the heap as data.
    if cfg!(target_os = "linux") {
        lower(Resource::DATA, MAX_HEAP_BYTES)?;
    }
    Ok(())
}

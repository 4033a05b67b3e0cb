//! The log, written so that a slow, full or closed stderr never holds up a game.

use std::fmt;
use std::io::{self, BufWriter, Stderr, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::Writer;

use super::arguments::LogFormat;
use super::wants_color;

/// Lines that may wait for the writer before new ones are dropped. A full server's shutdown logs
/// two for each player at once.
const QUEUE_LINES: usize = 24_576;

const BATCH_BYTES: usize = 64 * 1024;
const BATCH_TIME: Duration = Duration::from_millis(5);

/// How long the last lines may take at exit.
const FLUSH_DEADLINE: Duration = Duration::from_secs(1);

/// Dropping it writes the last lines.
pub struct Log {
    guard: Option<WorkerGuard>,
    dropped: ErrorCounter,
}

impl Log {
    pub fn start(format: LogFormat) -> Self {
        let output = Batched(BufWriter::with_capacity(BATCH_BYTES, io::stderr()));
        let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(QUEUE_LINES).finish(output);
        let dropped = writer.error_counter();
        let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
        let subscriber = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(writer)
            .with_timer(write_time as fn(&mut Writer<'_>) -> fmt::Result)
            .with_target(false)
            .log_internal_errors(false);
        match format {
            LogFormat::Text => subscriber.with_ansi(wants_color(&io::stderr())).init(),
            LogFormat::Json => subscriber.json().with_span_list(false).init(),
        }
        // The default hook writes straight to stderr, and a panic's message can quote a secret.
        std::panic::set_hook(Box::new(|panic| {
            tracing::error!(location = panic.location().map(ToString::to_string), "panicked");
        }));
        Self { guard: Some(guard), dropped }
    }

    pub fn counter_of_dropped_lines(&self) -> impl Fn() -> usize + Send + Sync + use<> {
        let dropped = self.dropped.clone();
        move || dropped.dropped_lines()
    }
}

impl Drop for Log {
    /// The guard's own drop can block for ever on a full pipe, so another thread waits for it.
    fn drop(&mut self) {
        let (guard, (done, finished)) = (self.guard.take(), mpsc::channel::<()>());
        if thread::Builder::new().spawn(move || drop((guard, done))).is_ok() {
            let _ = finished.recv_timeout(FLUSH_DEADLINE);
        }
    }
}

/// The same text as the default timer's, for less work.
fn write_time(writer: &mut Writer<'_>) -> fmt::Result {
    write!(writer, "{:.6}", jiff::Timestamp::now())
}

/// Rests after each flush. Lines gather meanwhile, and none of them has to wake the writer.
struct Batched(BufWriter<Stderr>);

impl Write for Batched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A log that cannot be written is no reason to stop, and there is nowhere to report it.
        Ok(self.0.write(bytes).unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        let _ = self.0.flush();
        thread::sleep(BATCH_TIME);
        Ok(())
    }
}

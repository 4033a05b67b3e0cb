//! The log, written so that a slow, full or closed stderr never holds up a game.

use std::fmt;
use std::io::{self, BufWriter, Stderr, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::prelude::*;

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
    /// `usual_level` holds unless `RUST_LOG` names another.
    pub fn start(format: LogFormat, usual_level: LevelFilter) -> Self {
        let output = Batched(BufWriter::with_capacity(BATCH_BYTES, io::stderr()));
        let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(QUEUE_LINES).finish(output);
        let dropped = writer.error_counter();
        let setting = std::env::var_os("RUST_LOG").unwrap_or_default();
        let setting = setting.to_string_lossy();
        let (filter, ignored) = read_filter(&setting, usual_level);
        // Other crates have not promised to keep keys, names and passwords out of their events.
        let only_ours = filter_fn(|metadata| is_ours(metadata.target()));
        let subscriber = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(writer)
            .with_timer(write_time as fn(&mut Writer<'_>) -> fmt::Result)
            .with_target(false)
            .log_internal_errors(false);
        match format {
            LogFormat::Text if wants_color(&io::stderr()) => {
                subscriber.with_ansi(true).finish().with(only_ours).init()
            }
            LogFormat::Text => {
                let fields = debug_fn(write_plain_field).delimited(" ");
                subscriber.with_ansi(false).fmt_fields(fields).finish().with(only_ours).init()
            }
            LogFormat::Json => subscriber.json().with_span_list(false).finish().with(only_ours).init(),
        }
        for directive in ignored {
            tracing::warn!(directive, "ignoring part of RUST_LOG; give a level, or wordhall=LEVEL");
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

/// Starts from `usual_level`, so that a setting meant for another program cannot silence the log. Also gives the
/// directives that were ignored: those that are malformed, or that name neither a level nor a target of ours.
fn read_filter(setting: &str, usual_level: LevelFilter) -> (EnvFilter, Vec<&str>) {
    let mut filter = EnvFilter::new(usual_level.to_string());
    let mut ignored = Vec::new();
    for text in setting.split(',').map(str::trim).filter(|text| !text.is_empty()) {
        let target = text.split(['[', '=']).next().unwrap_or_default();
        let concerns_us = text.parse::<LevelFilter>().is_ok() || text.starts_with('[') || is_ours(target);
        match text.parse() {
            Ok(directive) if concerns_us => filter = filter.add_directive(directive),
            _ => ignored.push(text),
        }
    }
    (filter, ignored)
}

fn is_ours(target: &str) -> bool {
    target == "wordhall" || target.starts_with("wordhall::")
}

/// The same text as the default timer's, for less work.
fn write_time(writer: &mut Writer<'_>) -> fmt::Result {
    write!(writer, "{:.6}", jiff::Timestamp::now())
}

/// The same text as the default formatter's with no colour, for less work. That one also escapes the
/// message, but ours are all fixed text.
fn write_plain_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        writer.write_str(field.name())?;
        writer.write_char('=')?;
    }
    write!(writer, "{value:?}")
}

/// A writer that sleeps briefly after each flush. Lines queue up meanwhile, so most cost no wake-up and no write.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The most detailed level at which an event from this file is logged.
    fn level(filter: EnvFilter) -> &'static str {
        tracing::subscriber::with_default(tracing_subscriber::registry().with(filter), || {
            let levels = [
                ("debug", tracing::enabled!(tracing::Level::DEBUG)),
                ("info", tracing::enabled!(tracing::Level::INFO)),
                ("warn", tracing::enabled!(tracing::Level::WARN)),
            ];
            levels.into_iter().find(|&(_, is_enabled)| is_enabled).map_or("off", |(name, _)| name)
        })
    }

    #[test]
    fn the_log_stays_at_info_unless_a_level_or_our_target_is_named() {
        let expectations: [(&str, &str, &[&str]); 12] = [
            ("", "info", &[]),
            ("debug", "debug", &[]),
            ("WARN,", "warn", &[]),
            ("off", "off", &[]),
            ("wordhall=warn", "warn", &[]),
            ("error, wordhall::cli=debug", "debug", &[]),
            ("wordhall::server=off", "info", &[]),
            ("[session{id=7}]=debug", "info", &[]),
            ("hyper=debug", "info", &["hyper=debug"]),
            ("verbose", "info", &["verbose"]),
            ("wordhall=loud,=,[", "info", &["wordhall=loud", "=", "["]),
            ("sqlx=off,debug", "debug", &["sqlx=off"]),
        ];
        for (setting, expected_level, expected_ignored) in expectations {
            let (filter, ignored) = read_filter(setting, LevelFilter::INFO);
            assert_eq!((level(filter), &ignored[..]), (expected_level, expected_ignored), "{setting}");
        }
    }
}

//! `wordhall serve`: the process around the server.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::runtime::{Builder, Runtime};
use tracing::level_filters::LevelFilter;
use tracing::warn;

use super::arguments::ServeArguments;
use super::logging::Log;
use super::output::Failure;
use super::reload::Watcher;
use super::signals::Signals;
use crate::server::Server;
use crate::store::Store;

/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub fn run(arguments: ServeArguments) -> Result<ExitCode, Failure> {
    run_with(&arguments, LevelFilter::INFO, async |_| {})
}

/// Serves until a signal comes. `on_ready` is called within the runtime, once nothing more can stop the start.
pub fn run_with(
    arguments: &ServeArguments,
    usual_log_level: LevelFilter,
    on_ready: impl AsyncFnOnce(&Server),
) -> Result<ExitCode, Failure> {
    let log = Log::start(arguments.log_format, usual_log_level);
    let watcher = Watcher::new(&arguments.game.list);
    let library = Arc::new(arguments.game.library(|problem| warn!(problem, "word list"))?);
    let store = Store::open(arguments.database.database())?;
    let config = arguments.config();
    let (max_connections, open_files) = (config.max_connections, rlimit::increase_nofile_limit(u64::MAX));

    let runtime = runtime()?;
    let served = runtime.block_on(async {
        let mut server = Server::bind_with_store(&arguments.listen(), config, Arc::clone(&library), store)?;
        match server.bind_page(&arguments.web()) {
            Err(error) if arguments.has_default_page() => {
                warn!(problem = error.to_string(), "not serving the page")
            }
            bound => bound?,
        }
        server.bind_metrics(&arguments.metrics)?;
        server.count_dropped_log_lines(log.counter_of_dropped_lines());
        let _watching = watcher.map(|watcher| watcher.start(library)).transpose()?;
        if let Some(open_files) = open_files.ok().filter(|&limit| limit <= max_connections as u64) {
            warn!(open_files, max_connections, "the open-file limit is too low; raise it with ulimit -n");
        }
        let mut signals = Signals::new()?;
        let shutdown = async {
            signals.stop().await;
            tokio::spawn(async move {
                signals.hurry().await;
                std::process::exit(INTERRUPTED);
            });
        };
        on_ready(&server).await;
        server.run(shutdown).await;
        Ok(ExitCode::SUCCESS)
    });
    // The runtime keeps running during the log's last flush, so that a second signal can cut it short.
    let _ = runtime.block_on(runtime.spawn_blocking(move || drop(log)));
    runtime.shutdown_background();
    served
}

/// On one core, work stealing gains nothing, so the cheaper single-threaded scheduler is used.
fn runtime() -> io::Result<Runtime> {
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }
        .enable_all()
        .build()
}

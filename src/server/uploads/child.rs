//! Runs the reader process for one upload, and interprets how it ended.

use std::io;
use std::path::Path;
use std::process::Stdio;

use axum::http::StatusCode;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use super::error::UploadError;
use super::reader::{OVER_LIMIT, READER_SUBCOMMAND};
use super::reading::{Choices, MAX_LIST_BYTES, Reading};

/// What a program may need in order to start. The rest of the environment, which may hold the database's
/// password, is not passed on.
const INHERITED_VARIABLES: [&str; 2] = ["LD_LIBRARY_PATH", "SystemRoot"];

/// The exit code of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// Has `program` read the file. Dropping this future kills the process.
pub async fn read_in_child(program: &Path, file: Vec<u8>, choices: &Choices) -> Result<Reading, UploadError> {
    let first_line = serde_json::to_string(choices).map_err(io::Error::from)? + "\n";
    let mut command = command(program);
    // Starting a process blocks the thread until the program has been loaded.
    let mut child = tokio::task::spawn_blocking(move || command.spawn()).await.map_err(io::Error::from)??;
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let mut stdout = child.stdout.take().expect("stdout is piped").take(MAX_LIST_BYTES as u64 + 1);

    // The child reads all of its input before it writes. If it dies first, its exit status tells why.
    let _ = stdin.write_all(first_line.as_bytes()).await;
    let _ = stdin.write_all(&file).await;
    let _ = stdin.flush().await;
    drop((stdin, file));
    let mut output = Vec::new();
    stdout.read_to_end(&mut output).await?;
    if output.len() > MAX_LIST_BYTES {
        return Err(UploadError::TooComplex);
    }

    let status = child.wait().await?;
    match status.code() {
        Some(0) => Ok(parse_output(output).ok_or_else(|| io::Error::other("its output was not understood"))?),
        // The kernel's limits end a process by a signal, so it has no code. On Windows, a crash has a
        // negative one.
        Some(OVER_LIMIT | ..0) | None => Err(UploadError::TooComplex),
        Some(PANICKED) => Err(UploadError::Unreadable),
        Some(_) => Err(io::Error::other(status.to_string()).into()),
    }
}

fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(READER_SUBCOMMAND).env_clear().kill_on_drop(true);
    for name in INHERITED_VARIABLES {
        if let Some(value) = std::env::var_os(name) {
            command.env(name, value);
        }
    }
    // A panic's message could quote the list, which must stay out of the log.
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // In a process group of its own, the child gets none of the signals that a terminal sends the server.
    #[cfg(unix)]
    command.arg0("wordhall").process_group(0);
    command
}

fn parse_output(output: Vec<u8>) -> Option<Reading> {
    let status = StatusCode::from_bytes(output.get(..3)?).ok()?;
    let mut json = String::from_utf8(output).ok()?;
    json.drain(..3);
    json.shrink_to_fit();
    Some(Reading { status, json })
}

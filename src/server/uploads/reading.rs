//! Turns an uploaded file into the reply to its upload. This runs in the reader process, if there is one.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::lists::{self, Advice, Cause, Options, PreviewRow, Rejection};
use crate::words::Secret;

pub const MAX_FILE_BYTES: usize = 2 << 20;
const MAX_ENTRIES: usize = 5000;

/// What a workbook may unpack to in the reader process. An `.ods` takes about 500 bytes for each entry.
const MAX_UNPACKED_IN_CHILD: usize = 8 << 20;

/// What a workbook may unpack to in the server's own process.
const MAX_UNPACKED_IN_SERVER: usize = 2 << 20;

/// The teacher's choice of columns and separator, as the query has them.
#[derive(Default, Deserialize, Serialize)]
pub struct Choices {
    pub columns: Option<String>,
    pub separator: Option<String>,
}

/// Where a file is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Process {
    Child,
    Server,
}

/// The outcome of reading a file, as the HTTP reply that reports it.
pub struct Reading {
    pub status: StatusCode,
    pub json: String,
}

#[derive(Deserialize, Serialize)]
struct List {
    entries: Vec<Entry>,
    warnings: Vec<String>,
    rows: Vec<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    word: String,
    hint: String,
    topic: String,
    also: Vec<String>,
}

pub fn read(file: &[u8], choices: &Choices, process: Process) -> Reading {
    let options = match options(choices, process) {
        Ok(options) => options,
        Err(error) => return Reading::error(StatusCode::BAD_REQUEST, &error),
    };
    let (secrets, report) = match lists::read_bytes(file, &options) {
        Ok(list) => list,
        Err(refusal) => return Reading::refused(refusal),
    };
    let entry = |secret: &Secret| Entry {
        word: secret.word().to_owned(),
        hint: secret.hint().to_owned(),
        topic: secret.topic().to_owned(),
        also: secret.also().map(str::to_owned).collect(),
    };
    let list = List {
        entries: secrets.iter().map(entry).collect(),
        warnings: report.warnings.iter().map(ToString::to_string).collect(),
        rows: cells(report.rows),
    };
    let json = serde_json::to_string(&list).expect("strings and lists are always valid JSON");
    Reading { status: StatusCode::OK, json }
}

fn options(choices: &Choices, process: Process) -> Result<Options, String> {
    let columns = choices.columns.as_deref().map(str::parse).transpose();
    let separator = choices.separator.as_deref().map(str::parse).transpose();
    Ok(Options {
        columns: columns.map_err(|problem| format!("In columns: {problem}."))?,
        separator: separator.map_err(|problem| format!("In separator: {problem}."))?,
        max_bytes: MAX_FILE_BYTES,
        max_unpacked_bytes: match process {
            Process::Child => MAX_UNPACKED_IN_CHILD,
            Process::Server => MAX_UNPACKED_IN_SERVER,
        },
        max_entries: MAX_ENTRIES,
        restricts_workbooks: process == Process::Server,
    })
}

fn cells(rows: Box<[PreviewRow]>) -> Vec<Vec<String>> {
    rows.into_iter().map(|row| row.cells).collect()
}

impl Reading {
    fn error(status: StatusCode, error: &str) -> Self {
        Self { status, json: json!({ "error": error, "rows": [] }).to_string() }
    }

    /// The reply has the file's first rows, and any `columns` or `separator` that might make it readable.
    fn refused(refusal: Rejection) -> Self {
        let status = match refusal.cause {
            Cause::TooLarge(_)
            | Cause::TooLargeUnpacked(_)
            | Cause::TooComplex
            | Cause::TooManyEntries(_)
            | Cause::FarCell { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let remedy = if refusal.is_about_layout() { " Choose its columns." } else { "" };
        let error = format!("The file {refusal}.{remedy}");
        let mut body =
            json!({ "error": error, "rows": cells(refusal.rows), "columns": null, "separator": null });
        // The likeliest advice comes first, so it is written last.
        for advice in refusal.advice.iter().rev() {
            match advice {
                Advice::Columns(choice) => body["columns"] = choice.to_string().into(),
                Advice::Separator(text) => body["separator"] = text.to_string().into(),
            }
        }
        Self { status, json: body.to_string() }
    }

    /// The entries of a list that was read, or `None` if the reply holds no usable list.
    ///
    /// They are checked again here, so that the server never depends on what another process wrote.
    pub fn entries(&self) -> Option<Vec<Secret>> {
        let list: List = serde_json::from_str(&self.json).ok()?;
        let secret = |entry: &Entry| {
            let secret = Secret::new(&entry.word, &entry.hint, &entry.topic).ok()?;
            Some(secret.with_also(entry.also.iter().map(String::as_str)))
        };
        let secrets: Vec<Secret> = list.entries.iter().filter_map(secret).collect();
        (1..=MAX_ENTRIES).contains(&secrets.len()).then_some(secrets)
    }
}

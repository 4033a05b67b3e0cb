//! Turns an uploaded file into the reply to its upload. This runs in the reader process, if there is one.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::lists::{self, Advice, Cause, Entry, Options, PreviewRow, Rejection};
use crate::words::Secret;

pub const MAX_FILE_BYTES: usize = 2 << 20;
const MAX_ENTRIES: usize = 5000;

/// The limit on a reply, and so on a list as this server writes it. That may be much larger than the file that it came
/// from: UTF-8 takes up to three bytes for one, and a heading's topic is repeated in every row.
pub const MAX_LIST_BYTES: usize = 8 << 20;

/// What a workbook may unpack to in the reader process. An `.ods` takes about 500 bytes for each entry.
const MAX_UNPACKED_IN_CHILD: usize = 8 << 20;

/// What a workbook may unpack to in the server's own process.
const MAX_UNPACKED_IN_SERVER: usize = 2 << 20;

/// How the teacher wants the file to be read, as the query has it.
#[derive(Default, Deserialize, Serialize)]
pub struct Choices {
    pub columns: Option<String>,
    pub separator: Option<String>,
    pub sheet: Option<String>,
    /// Whether the body is a [`List`], to be taken exactly as it is.
    #[serde(default)]
    pub is_json: bool,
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

/// A whole list, as `format=json` has it in a request and in a reply.
#[derive(Deserialize, Serialize)]
pub struct List {
    entries: Vec<Entry>,
}

/// The reply to a list that was read.
#[derive(Default, Serialize)]
struct Accepted {
    entries: Vec<Entry>,
    warnings: Vec<String>,
    rows: Vec<Vec<String>>,
    columns: Option<String>,
    sheets: Vec<String>,
}

impl List {
    pub fn json_of(secrets: &[Secret]) -> String {
        to_json(&Self { entries: secrets.iter().map(Entry::from).collect() })
    }
}

/// How large `file` may be. Whatever this server gives out must fit when it is put back.
pub fn max_bytes_of(file: &[u8], is_json: bool) -> usize {
    if is_json || lists::is_download(file) { MAX_LIST_BYTES } else { MAX_FILE_BYTES }
}

pub fn read(file: &[u8], choices: &Choices, process: Process) -> Reading {
    if choices.is_json {
        return read_json(file);
    }
    let options = match options(choices, process) {
        Ok(options) => Options { max_bytes: max_bytes_of(file, false), ..options },
        Err(error) => return Reading::error(StatusCode::BAD_REQUEST, &error),
    };
    match lists::read_bytes(file, &options) {
        Ok((secrets, report)) => Reading::accepted(&Accepted {
            entries: into_entries(secrets),
            warnings: report.warnings_with_names().collect(),
            rows: cells(report.rows),
            columns: Some(report.columns.to_string()),
            sheets: report.sheets,
        }),
        Err(refusal) => Reading::refused(refusal),
    }
}

/// Takes every entry, or else none and says what is wrong with each.
fn read_json(body: &[u8]) -> Reading {
    let Ok(List { entries }) = serde_json::from_slice(body) else {
        let error = r#"The body must be JSON such as {"entries":[{"word":"otter"}]}."#;
        return Reading::error(StatusCode::BAD_REQUEST, error);
    };
    if entries.is_empty() {
        return Reading::error(StatusCode::UNPROCESSABLE_ENTITY, "A list needs at least one word.");
    }
    if entries.len() > MAX_ENTRIES {
        let error = format!("The list {}.", Cause::TooManyEntries(MAX_ENTRIES));
        return Reading::error(StatusCode::PAYLOAD_TOO_LARGE, &error);
    }
    match lists::check_entries(entries) {
        Ok(secrets) => Reading::accepted(&Accepted { entries: into_entries(secrets), ..Accepted::default() }),
        Err(problems) => {
            let problems: Vec<_> = problems
                .iter()
                .map(|(entry, problem)| json!({ "entry": entry, "error": problem.to_string() }))
                .collect();
            let body = json!({ "error": "Some rows need mending first.", "rows": [], "problems": problems });
            Reading { status: StatusCode::UNPROCESSABLE_ENTITY, json: body.to_string() }
        }
    }
}

/// Each secret is freed as it is copied, since the reader's memory is limited.
fn into_entries(secrets: Vec<Secret>) -> Vec<Entry> {
    secrets.into_iter().map(|secret| Entry::from(&secret)).collect()
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and lists are always valid JSON")
}

fn options(choices: &Choices, process: Process) -> Result<Options, String> {
    let columns = choices.columns.as_deref().map(str::parse).transpose();
    let separator = choices.separator.as_deref().map(str::parse).transpose();
    Ok(Options {
        columns: columns.map_err(|problem| format!("In columns: {problem}."))?,
        separator: separator.map_err(|problem| format!("In separator: {problem}."))?,
        sheet: choices.sheet.clone(),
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
    fn accepted(reply: &Accepted) -> Self {
        Self { status: StatusCode::OK, json: to_json(reply) }
    }

    fn error(status: StatusCode, error: &str) -> Self {
        Self { status, json: json!({ "error": error, "rows": [] }).to_string() }
    }

    /// The reply has the file's first rows, and any `columns`, `separator` or `sheet` that might make it readable.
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
        let sheet = refusal.only_sheet().map(|number| number.to_string());
        let mut body = json!({
            "error": error,
            "rows": cells(refusal.rows),
            "columns": null,
            "separator": null,
            "sheet": sheet,
            "sheets": refusal.sheets,
        });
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
        let secrets: Vec<Secret> = list.entries.iter().filter_map(|entry| entry.to_secret().ok()).collect();
        (1..=MAX_ENTRIES).contains(&secrets.len()).then_some(secrets)
    }
}

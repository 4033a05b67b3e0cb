//! The routes under `/class`: a class's list and its results, for whoever has the host key.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;
use tracing::info;

use super::client::Client;
use crate::hall::Lane;
use crate::lists::{self, Advice, Cause, Options, PreviewRow};
use crate::records::ClassId;
use crate::rooms::Refusal;
use crate::server::shared::Shared;
use crate::store::StoreError;
use crate::words::Secret;

const MAX_BYTES: usize = 2 << 20;
const MAX_ENTRIES: usize = 5000;

/// A larger upload is read this far and thrown away, so that the browser lives to see the refusal.
const MAX_DISCARDED: usize = 32 << 20;

const QUEUE_DEADLINE: Duration = Duration::from_secs(9);
const BODY_DEADLINE: Duration = Duration::from_secs(20);

const JSON: &str = "application/json";
const CSV: &str = "text/csv; charset=utf-8";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A request that has shown a class's key, and has one of its address's few turns at a transfer.
struct Teacher {
    class: ClassId,
    key: String,
    turn: OwnedSemaphorePermit,
}

/// A refusal, as JSON with at least `error` and `rows`.
pub struct Failure(StatusCode, Value);

pub async fn put_words(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Failure> {
    let teacher = authorise(&shared, &client, &headers).await?;
    let bytes = timeout(BODY_DEADLINE, read_body(body)).await;
    let bytes = bytes
        .map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The file took too long to arrive."))??;
    let options = options(&query)?;
    let read = shared
        .searches
        .run(Lane::Advice, &client.address, &mut || false, move || read_list(&bytes, &options))
        .await;
    let (entries, reply) =
        read.map_err(|_| Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "The file could not be read."))??;
    if query.get("preview").is_none_or(|preview| ["0", "false"].contains(&preview.as_str())) {
        let words = entries.len();
        // The key may have been replaced while the file was on its way.
        class_of_key(&shared, &teacher.key).await?;
        shared.rooms.set_class_list(teacher.class, entries, Arc::clone(&client.address)).await?;
        info!(class = %teacher.class, words, "class list saved");
    }
    Ok(([(header::CONTENT_TYPE, JSON)], teacher.send(stream::iter([Ok(reply)]))).into_response())
}

pub async fn get_words(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let teacher = authorise(&shared, &client, &headers).await?;
    let list = shared.store.load_class(teacher.class).await?.and_then(|class| class.list).unwrap_or_default();
    let csv = shared
        .searches
        .run(Lane::Advice, &client.address, &mut || false, move || lists::write_csv(&list))
        .await;
    let csv = csv.map_err(|_| StoreError::Unavailable)?;
    Ok((attachment("words.csv"), teacher.send(stream::iter([Ok(csv)]))).into_response())
}

/// A page is fetched only when the client has taken the last. A failure part-way breaks the
/// connection, so that half an export cannot pass for a whole one.
pub async fn get_results(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let teacher = authorise(&shared, &client, &headers).await?;
    let mut export = shared.store.export(teacher.class);
    let first = format!("{BYTE_ORDER_MARK}{}", export.next_page().await?.unwrap_or_default());
    let rest = stream::try_unfold(export, |mut export| async move {
        Ok(export.next_page().await?.map(|page| (page, export)))
    });
    Ok((attachment("results.csv"), teacher.send(stream::iter([Ok(first)]).chain(rest))).into_response())
}

/// A wrong key costs what a wrong room code does.
async fn authorise(shared: &Shared, client: &Client, headers: &HeaderMap) -> Result<Teacher, Failure> {
    let busy = |_| {
        Failure::new(StatusCode::TOO_MANY_REQUESTS, "The server is busy with your address. Try again soon.")
    };
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let (_, key) =
        credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or_else(unauthorised)?;

    let guessing =
        timeout(QUEUE_DEADLINE, client.address.turn_to_guess(&mut || false)).await.map_err(busy)?;
    let class = guessing.attempt(class_of_key(shared, key)).await;
    if matches!(class, Err(Failure(StatusCode::UNAUTHORIZED, _))) {
        shared.reports.metrics.wrong_codes.inc();
    }
    let class = class?;
    let turn = timeout(QUEUE_DEADLINE, client.address.turn_to_transfer()).await.map_err(busy)?;
    Ok(Teacher { class, key: key.to_owned(), turn })
}

async fn class_of_key(shared: &Shared, key: &str) -> Result<ClassId, Failure> {
    match shared.store.find_class(key.trim()).await? {
        Some(class) if class.is_host => Ok(class.id),
        _ => Err(unauthorised()),
    }
}

fn unauthorised() -> Failure {
    Failure::new(StatusCode::UNAUTHORIZED, "That is not a class's host key.")
}

impl Teacher {
    /// The turn lasts until the body has been taken, which bounds what an address can leave unread.
    fn send(self, parts: impl futures::Stream<Item = Result<String, StoreError>> + Send + 'static) -> Body {
        let turn = self.turn;
        Body::from_stream(parts.map(move |part| {
            let _held = &turn;
            part.map(Bytes::from)
        }))
    }
}

async fn read_body(body: Body) -> Result<Vec<u8>, Failure> {
    let (mut chunks, mut bytes, mut size) = (body.into_data_stream(), Vec::new(), 0);
    while size <= MAX_DISCARDED
        && let Some(chunk) = chunks.next().await
    {
        let chunk =
            chunk.map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "The file did not arrive whole."))?;
        size += chunk.len();
        if size <= MAX_BYTES {
            bytes.extend_from_slice(&chunk);
        }
    }
    if size > MAX_BYTES {
        return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "The file is over 2 MiB."));
    }
    Ok(bytes)
}

fn options(query: &HashMap<String, String>) -> Result<Options, Failure> {
    let given = |name: &str| query.get(name).filter(|value| !value.is_empty());
    let bad = |name: &str, problem: &dyn std::fmt::Display| {
        Failure::new(StatusCode::BAD_REQUEST, &format!("In {name}: {problem}."))
    };
    Ok(Options {
        columns: given("columns")
            .map(|text| text.parse())
            .transpose()
            .map_err(|problem| bad("columns", &problem))?,
        separator: given("separator")
            .map(|text| text.parse())
            .transpose()
            .map_err(|problem| bad("separator", &problem))?,
        max_bytes: MAX_BYTES,
        max_entries: MAX_ENTRIES,
    })
}

/// The entries, and the JSON that shows them.
fn read_list(bytes: &[u8], options: &Options) -> Result<(Vec<Secret>, String), Failure> {
    let (entries, report) =
        lists::read_bytes(bytes, options).map_err(|refusal| Failure::of_list(&refusal))?;
    let entry = |secret: &Secret| {
        let also: Vec<&str> = secret.also().collect();
        json!({ "word": secret.word(), "hint": secret.hint(), "topic": secret.topic(), "also": also })
    };
    let reply = json!({
        "entries": entries.iter().map(entry).collect::<Value>(),
        "warnings": report.warnings.iter().map(ToString::to_string).collect::<Value>(),
        "rows": cells(&report.rows),
    });
    Ok((entries, reply.to_string()))
}

fn cells(rows: &[PreviewRow]) -> Value {
    rows.iter().map(|row| json!(row.cells)).collect()
}

fn attachment(name: &str) -> [(header::HeaderName, String); 2] {
    [
        (header::CONTENT_TYPE, CSV.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ]
}

impl Failure {
    fn new(status: StatusCode, error: &str) -> Self {
        Self(status, json!({ "error": error, "rows": [] }))
    }

    /// With the file's first rows, and any `columns` or `separator` that might read it.
    fn of_list(refusal: &lists::Refusal) -> Self {
        let status = match refusal.cause {
            Cause::TooLarge { .. }
            | Cause::TooLargeUnpacked { .. }
            | Cause::TooManyEntries { .. }
            | Cause::FarCell { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let remedy = if refusal.is_about_layout() { " Choose its columns." } else { "" };
        let error = format!("The file {refusal}.{remedy}");
        let mut body =
            json!({ "error": error, "rows": cells(&refusal.rows), "columns": null, "separator": null });
        for advice in refusal.advice.iter().rev() {
            match advice {
                Advice::Columns(choice) => body["columns"] = choice.to_string().into(),
                Advice::Separator(text) => body["separator"] = text.to_string().into(),
            }
        }
        Self(status, body)
    }
}

impl From<StoreError> for Failure {
    fn from(_: StoreError) -> Self {
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "The server cannot reach its records just now. Try again in a moment.",
        )
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Elsewhere(address) => {
                let error = "The class is open on another instance. Send the list there.";
                let mut failure = Self::new(StatusCode::CONFLICT, error);
                failure.1["address"] = address.into();
                failure
            }
            Refusal::TooManyLists => Self::new(
                StatusCode::TOO_MANY_REQUESTS,
                "Too many classes with long lists are open from here. Try again when one has closed.",
            ),
            _ => StoreError::Unavailable.into(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = (self.0, [(header::CONTENT_TYPE, JSON)], self.1.to_string()).into_response();
        if self.0 == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, header::HeaderValue::from_static("Bearer"));
        }
        response
    }
}
